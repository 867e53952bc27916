#include "importers/formats/yed_labels.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/text/text.h"
#include "importers/labels.h"

namespace notspot {
namespace {

// Removes the first match, and returns its one group.
std::optional<std::string> cut_from(std::string& label, const RE2& pattern) {
  std::string found;
  if (!RE2::PartialMatch(label, pattern, &found)) return std::nullopt;
  RE2::Replace(&label, pattern, " ");
  return std::string{trimmed(found)};
}

// Returns whether the element is blocked.
bool cut_common_keywords(std::string& label, std::vector<std::string>& caveats) {
  static const RE2 comment{R"((?s)/\*.*?\*/|\s//[^\n]*)"};
  static const RE2 requirements{R"(\bREQTAG\s*[:=]([^\n]*))"};
  static const RE2 number{R"((?i)(?:^|\s)((?:weight|dependency)\s*=\s*[\d.]+)(?:\s|$))"};
  static const RE2 blocked{R"(\b(BLOCKED)\b)"};
  RE2::GlobalReplace(&label, comment, " ");
  const bool is_blocked = cut_from(label, blocked).has_value();
  if (const auto tags = cut_from(label, requirements))
    caveats.push_back(
        fmt::format("loses its requirements ({}): a scenario has no such key", *tags));
  for (int keyword = 0; keyword < 2; ++keyword)
    if (const auto setting = cut_from(label, number))
      caveats.push_back(fmt::format("loses its {}: a scenario has no such key", *setting));
  return is_blocked;
}

bool uses_graphwalker_syntax(const Diagram& diagram) {
  static const RE2 vertex{R"(^v_|\b(SHARED|INIT)\s*:|\bREQTAG\s*[:=]|\nBLOCKED\b)"};
  static const RE2 edge{R"((?s)^e_|/.*;\s*$|\nBLOCKED\b)"};
  return std::any_of(diagram.nodes.begin(), diagram.nodes.end(),
                     [](const DiagramNode& n) { return RE2::PartialMatch(n.label, vertex); }) ||
         std::any_of(diagram.edges.begin(), diagram.edges.end(),
                     [](const DiagramEdge& e) { return RE2::PartialMatch(e.label, edge); });
}

}  // namespace

void read_graphwalker_labels(Diagram& diagram) {
  static const RE2 shared{R"(\bSHARED\s*:\s*(\S+))"};
  static const RE2 init{R"((?s)\bINIT\s*:(.*))"};
  static const RE2 parts{R"((?s)([^\[/]*)(?:\[(.*?)\])?\s*(?:/(.*))?)"};
  if (!uses_graphwalker_syntax(diagram)) return;
  std::vector<bool> blocked;
  for (DiagramNode& node : diagram.nodes) {
    blocked.push_back(cut_common_keywords(node.label, node.caveats) && node.role != NodeRole::lane);
    node.shared = cut_from(node.label, shared).value_or(node.shared);
    take_settings(node.label, node.settings, node.where);
    node.setup = cut_from(node.label, init).value_or("");
    if (blocked.back()) {
      diagram.warn(node.where, fmt::format("'{}' is blocked, so it was left out with its edges",
                                           one_line(node.label)));
    }
  }
  for (const DiagramNode& node : diagram.nodes)
    if (node.parent) blocked[*node.parent] = false;
  std::vector<DiagramEdge> kept;
  for (DiagramEdge& edge : diagram.edges) {
    take_settings(edge.label, edge.settings, edge.where);
    const bool is_blocked = cut_common_keywords(edge.label, edge.caveats);
    if (RE2::FullMatch(edge.label, parts, &edge.name, &edge.guard, &edge.action))
      edge.label.clear();
    edge.scripted = true;
    if (is_blocked) {
      diagram.warn(edge.where, fmt::format("the edge '{}' is blocked, so it was left out",
                                           one_line(edge.name)));
    } else {
      kept.push_back(std::move(edge));
    }
  }
  diagram.edges = std::move(kept);
  diagram.remove(blocked);
}

}  // namespace notspot
