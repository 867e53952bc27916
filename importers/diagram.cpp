#include "importers/diagram.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace notspot {

void check_nesting(std::size_t depth, const Location& where) {
  if (depth > deepest_nesting)
    throw InputError{where, fmt::format("this is nested more than {} deep", deepest_nesting)};
}

void check_edge_count(std::size_t count, const Location& where) {
  if (count > most_diagram_edges) {
    throw InputError{
        where, fmt::format("the diagram is over the limit of {} transitions", most_diagram_edges)};
  }
}

NodeId Diagram::add(DiagramNode node) {
  if (nodes.size() == most_diagram_nodes) {
    throw InputError{node.where,
                     fmt::format("the diagram is over the limit of {} steps", most_diagram_nodes)};
  }
  nodes.push_back(std::move(node));
  return nodes.size() - 1;
}

void Diagram::add(DiagramEdge edge) {
  check_edge_count(edges.size() + 1, edge.where);
  count_copy(edge.label.size(), edge.where);
  edges.push_back(std::move(edge));
}

void Diagram::count_copy(std::size_t bytes, const Location& where) {
  constexpr std::size_t most_copied_text = std::size_t{256} << 20;
  copied_text += bytes;
  if (copied_text <= most_copied_text) return;
  throw InputError{
      where, fmt::format("labels and defaults expand to over {} MiB", most_copied_text >> 20)};
}

void Diagram::warn(Location where, std::string message, std::string hint) {
  warnings.push_back({std::move(where), std::move(message), std::move(hint)});
}

void Diagram::absorb(Diagram other) {
  const NodeId first = nodes.size();
  std::size_t sheets = pages.size();
  for (const DiagramNode& node : nodes) sheets = std::max(sheets, node.sheet + 1);
  if (name.empty()) name = std::move(other.name);
  pages.resize(sheets);
  pages.insert(pages.end(), other.pages.begin(), other.pages.end());
  for (DiagramNode& node : other.nodes) {
    if (node.parent) *node.parent += first;
    node.sheet += sheets;
    add(std::move(node));
  }
  for (DiagramEdge& edge : other.edges) {
    edge.from += first;
    edge.to += first;
    add(std::move(edge));
  }
  warnings.insert(warnings.end(), other.warnings.begin(), other.warnings.end());
}

void add_page(Diagram& whole, Diagram page) {
  page.pages = {{page.name.empty() ? std::to_string(whole.pages.size() + 1) : page.name,
                 std::exchange(page.warnings, {})}};
  whole.absorb(std::move(page));
}

void Diagram::remove(const std::vector<bool>& dropped) {
  std::vector<NodeId> new_id(nodes.size());
  std::vector<DiagramNode> kept;
  for (NodeId id = 0; id < nodes.size(); ++id) {
    new_id[id] = kept.size();
    if (!dropped[id]) kept.push_back(std::move(nodes[id]));
  }
  nodes = std::move(kept);
  for (DiagramNode& node : nodes)
    if (node.parent) node.parent = new_id[*node.parent];
  std::erase_if(edges, [&](const DiagramEdge& e) { return dropped[e.from] || dropped[e.to]; });
  for (DiagramEdge& edge : edges) {
    edge.from = new_id[edge.from];
    edge.to = new_id[edge.to];
  }
}

}  // namespace notspot
