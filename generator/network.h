// The process as a graph in which every goal is one arc, and a suite is a closed walk.
//
// A step of a zone has five places. A walk that has arrived either leaves again, where the step is
// not limited, or enters a crossing, moves inside along limited transitions, and exits:
//
//     arrived -> entering -> inside ... inside -> exiting -> leaving
//
// The first and the last of those arcs stand for an entry and an exit. A pair has an arc of its own
// from its entry's `arrived` to its exit's `leaving`, along its shortest limited path. Any other
// step is one node. The depot leads to the start, and every end leads to the depot.
//
// Where borders need only be visited, a step of a zone is just `arrived -> leaving`.
//
// A task with a goal graph brings its own nodes and arcs, and a goal may then have several arcs.
#pragma once

#include <functional>
#include <vector>

#include "generator/task.h"

namespace notspot::generator {

class Network {
 public:
  enum class Place { arrived, entering, inside, exiting, leaving };

  static constexpr Node depot = 0;
  static constexpr ArcId first_arc = 0;  // From the depot to the start.

  explicit Network(const Task& task);
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;

  const Graph& graph() const { return graph_; }
  // The arc of each of the task's goals.
  const std::vector<ArcId>& goal_arcs() const { return goal_arcs_; }
  // Those of the goals that fit on their cheapest route, each once.
  const std::vector<ArcId>& required() const { return required_; }
  std::vector<bool> required_flags() const;  // By arc.
  bool fits(ArcId arc) const { return cheapest_route_length(arc) <= task_.max_length; }

  // With a goal graph: all arcs of each goal that has one that fits. At first one is required.
  const std::vector<Walk>& options() const { return options_; }
  bool has_options() const;
  // Besides the required arcs, one of each of these must be taken. Only a Core heeds them.
  const std::vector<Walk>& choices() const { return choices_; }
  void require(std::vector<ArcId> arcs);
  // Requires an arc only where its goal has no other.
  void leave_choices_open();

  // The arcs of pairs come last. Each only repeats a way along earlier arcs.
  ArcId first_pair_arc() const { return first_pair_arc_; }
  const ShortestPaths& from_depot() const { return from_depot_; }
  const ShortestPaths& to_depot() const { return to_depot_; }

  Node node(StepId step, Place place) const;
  StepId step_of(Node node) const { return step_of_[node]; }
  // Whether the arc takes a limited transition or arrives at a limited step. In a goal graph
  // every arc counts as such, since every route there is a test case.
  bool is_limited(ArcId arc) const;

  // A route leads from the depot to the depot, and does not pass it between.
  Walk cheapest_route(ArcId through) const;
  std::size_t cheapest_route_length(ArcId through) const;
  Path path_of(const Walk& route) const;

  // Shows `found` the far end of each shortest crossing from or to `border`, nearest first, as
  // the node `leaving` or `arrived`. `paths` gives the direction. Returns the work done.
  std::size_t search_crossings(ShortestPaths& paths, Node border,
                               const std::function<void(Node)>& found) const;

 private:
  ArcId add_arc(Node from, Node to, const std::vector<TransitionId>& transitions = {});
  void add_first_arc(Node start);
  void lay_out_process();
  void adopt(const GoalGraph& goal_graph);
  void choose_goal_arcs(const GoalGraph& goal_graph);
  void add_transitions();
  void add_zone(const Zone& zone);
  void add_goals();
  void add_pairs();

  const Process& process_;
  const Zones& zones_;
  const Task task_;
  std::vector<Node> first_node_;  // By StepId, with one more at the end.
  std::vector<StepId> step_of_;
  std::vector<Arc> arcs_;  // Only while it is built.
  std::vector<std::size_t> first_transition_{0};
  std::vector<TransitionId> transitions_;
  ArcId first_pair_arc_ = 0;
  std::vector<ArcId> goal_arcs_;
  std::vector<ArcId> required_;
  std::vector<Walk> options_;
  std::vector<Walk> choices_;
  Graph graph_;
  ShortestPaths from_depot_{graph_};
  ShortestPaths to_depot_{graph_};
};

}  // namespace notspot::generator
