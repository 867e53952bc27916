#include "importers/omissions.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "importers/endpoints.h"
#include "importers/labels.h"

namespace notspot {
namespace {

std::string idle_guard_of(const Diagram& diagram, const DiagramEdge& edge) {
  const bool is_labelled =
      edge.guard.empty() &&
      (diagram.nodes[edge.from].role == NodeRole::choice || reads_like_guard(edge.label));
  return is_labelled ? edge.label : edge.guard;
}

void warn_of_edge(Diagram& diagram, const DiagramEdge& edge,
                  const std::vector<std::string>& names) {
  const auto warn = [&](const std::string& caveat) {
    diagram.warn(edge.where, fmt::format("'{}' -> '{}'{} {}", names[edge.from], names[edge.to],
                                         edge.name.empty() ? "" : " (" + edge.name + ")", caveat));
  };
  if (const std::string guard = idle_guard_of(diagram, edge); !guard.empty())
    warn(fmt::format("has the guard '{}', which is kept as a label and not evaluated", guard));
  if (!edge.action.empty())
    warn(fmt::format("has the action '{}', which is kept as a label and not run", edge.action));
  if (edge.settings.duration) warn("has a duration, which was left out: only steps take time");
  for (const std::string& caveat : edge.caveats) warn(caveat);
}

void warn_of_pages(Diagram& diagram, const FlatGraph& flat) {
  std::set<std::size_t> sheets;
  for (const NodeId id : flat.steps) sheets.insert(diagram.nodes[id].sheet);
  std::vector<std::string> pages;
  for (const std::size_t sheet : sheets)
    if (sheet < diagram.pages.size() && !diagram.pages[sheet].name.empty())
      pages.push_back(diagram.pages[sheet].name);
  if (pages.size() < 2) return;
  diagram.warn({diagram.nodes.front().where.file},
               fmt::format("the pages {} were imported side by side", quoted_names(pages, 20)),
               "import just one with --page");
}

}  // namespace

void warn_of_omissions(Diagram& diagram, const FlatGraph& flat,
                       const std::vector<std::string>& names) {
  const std::size_t count = diagram.nodes.size();
  std::vector<std::size_t> ways_in(count), ways_out(count);
  for (const DiagramEdge& edge : diagram.edges) {
    ++ways_out[edge.from];
    ++ways_in[edge.to];
    warn_of_edge(diagram, edge, names);
  }
  std::map<std::string, std::size_t> copies;
  for (const DiagramNode& node : diagram.nodes) ++copies[node.shared];
  for (NodeId id = 0; id < count; ++id) {
    const DiagramNode& node = diagram.nodes[id];
    const auto warn = [&](const std::string& caveat) {
      diagram.warn(node.where, fmt::format("'{}' {}", names[id], caveat));
    };
    if (node.role == NodeRole::fork && ways_out[id] > 1)
      warn(fmt::format("forks into {} parallel branches; a path follows only one", ways_out[id]));
    if (node.role == NodeRole::fork && ways_in[id] > 1)
      warn(fmt::format("joins {} parallel branches; a path waits for none", ways_in[id]));
    if (!node.shared.empty() && copies[node.shared] == 1)
      warn(
          fmt::format("is shared as '{}' with a model that was not imported with it", node.shared));
    if (node.settings.duration && flat.merged_into[id] == id &&
        !std::binary_search(flat.steps.begin(), flat.steps.end(), id))
      warn("has a duration, which was left out: give it to the steps within");
    for (const std::string& action : {node.setup, node.action})
      if (!action.empty()) warn(fmt::format("has the action '{}', which is not run", action));
    for (const std::string& caveat : node.caveats) warn(caveat);
  }
  std::stable_sort(diagram.warnings.begin(), diagram.warnings.end(), [](auto& a, auto& b) {
    return std::tie(a.where.file, a.where.line, a.where.column) <
           std::tie(b.where.file, b.where.line, b.where.column);
  });
  warn_of_pages(diagram, flat);
}

std::vector<std::string> list_unmodelled(const Diagram& diagram,
                                         const std::vector<std::string>& names) {
  const auto is_parallel = [](const auto& element) {
    return std::ranges::any_of(element.caveats, [](const std::string& caveat) {
      return caveat.find(mark_of_parallel_branches) != caveat.npos;
    });
  };
  std::vector<std::size_t> ways_out(diagram.nodes.size());
  std::vector<std::string> guarded, parallel;
  for (const DiagramEdge& edge : diagram.edges) {
    const std::string arrow = names[edge.from] + " -> " + names[edge.to];
    ++ways_out[edge.from];
    if (!idle_guard_of(diagram, edge).empty()) guarded.push_back(arrow);
    if (is_parallel(edge)) parallel.push_back(arrow);
  }
  for (NodeId id = 0; id < diagram.nodes.size(); ++id) {
    const DiagramNode& node = diagram.nodes[id];
    if (is_parallel(node) || (node.role == NodeRole::fork && ways_out[id] > 1))
      parallel.push_back(names[id]);
  }
  constexpr std::size_t most_named = 4;
  std::vector<std::string> omissions;
  if (!guarded.empty()) omissions.push_back("the guards of " + quoted_names(guarded, most_named));
  if (!parallel.empty())
    omissions.push_back("that branches run in parallel at " + quoted_names(parallel, most_named));
  return omissions;
}

}  // namespace notspot
