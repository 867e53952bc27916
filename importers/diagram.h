// A diagram as its file has it, in terms that all formats share. Nothing is merged or flattened.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "base/text/units.h"

namespace notspot {

using NodeId = std::size_t;

// In a drawing; y grows downwards.
struct DiagramPoint {
  double x = 0;
  double y = 0;
};

// What a diagram can say about an element besides its name.
struct ElementSettings {
  std::optional<double> outage;
  std::optional<Duration> duration;
};

enum class NodeRole {
  step,     // With nodes inside, a sub-process or a composite state.
  choice,   // The labels of its ways out are guards.
  fork,     // Splits or joins parallel branches.
  initial,  // Of the innermost sub-process around it, or else of the whole diagram.
  final,
  abort,  // Ends its sub-process without completing it.
  lane,   // Becomes a device.
  group,  // Only holds nodes.
};

// A caveat of a node or an edge has these words where parallel branches became alternatives.
inline constexpr const char* mark_of_parallel_branches = "a path follows";

struct DiagramNode {
  std::string id;     // As the file calls it.
  std::string label;  // Plain text. Without one, the node is named after its kind, or else its id.
  std::string kind;   // Such as "end" or "gateway".
  NodeRole role = NodeRole::step;
  std::optional<NodeId> parent;
  bool is_marker = false;  // Like [*], no step of its own where a path only passes through it.
  bool is_start = false;   // The file names it as the start.
  bool is_end = false;
  std::string shared;  // Nodes with the same key are one step.
  std::optional<DiagramPoint> centre;
  std::size_t sheet = 0;  // Each page or model has coordinates of its own.
  ElementSettings settings;
  std::vector<std::string> caveats;  // Each becomes a warning, after the step's name.
  Location where;
  // Events that never reach the states around it, besides those of its labelled edges. "*" stands
  // for all, and "net.*" for "net" and "net.lost".
  std::vector<std::string> handled_events;
  // GraphWalker's JavaScript: what runs before the start, and what runs as the node is entered.
  std::string setup;
  std::string action;
  std::string set;  // What has been translated of the action.
};

struct DiagramEdge {
  NodeId from = 0;
  NodeId to = 0;
  std::string name;  // Becomes the transition's id.
  std::string label;
  std::string guard;
  std::string action;
  // Leaves a sub-process from any of its steps, and not only once it has completed.
  bool interrupts = false;
  ElementSettings settings;
  std::vector<std::string> caveats;
  Location where;
  std::vector<std::string> events;  // Of one that interrupts. By default those of its label.
  bool scripted = false;            // Its guard and action are GraphWalker's JavaScript.
  std::string when;                 // What has been translated of them.
  std::string set;
};

struct DiagramPage {
  std::string name;
  std::vector<Diagnostic> warnings;  // They count only if the page is imported.
};

struct Diagram {
  std::string name;
  std::vector<DiagramNode> nodes;
  std::vector<DiagramEdge> edges;
  std::vector<DiagramPage> pages;  // By sheet, where the sheets have names.
  std::vector<Diagnostic> warnings;
  std::size_t copied_text = 0;  // Bytes.

  // Both throw InputError past the limit on a diagram's size.
  NodeId add(DiagramNode node);
  void add(DiagramEdge edge);
  // For text that the file gives once for many elements. Throws InputError past the limit.
  void count_copy(std::size_t bytes, const Location& where);
  void warn(Location where, std::string message, std::string hint = {});
  // Takes in another file's diagram.
  void absorb(Diagram other);
  // Drops nodes, which must hold no others that stay, with their edges.
  void remove(const std::vector<bool>& dropped);
};

// Adds one of a file's several diagrams.
void add_page(Diagram& whole, Diagram page);

inline constexpr std::size_t most_diagram_nodes = 250'000;
inline constexpr std::size_t most_diagram_edges = 1'000'000;
inline constexpr std::size_t deepest_nesting = 100;

// Each throws InputError past its limit.
void check_nesting(std::size_t depth, const Location& where);
void check_edge_count(std::size_t count, const Location& where);

}  // namespace notspot
