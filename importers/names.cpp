#include "importers/names.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "importers/labels.h"

namespace notspot {
namespace {

// A paragraph in a box is cut after a word.
std::string cut_to_name(std::string text) {
  constexpr std::size_t longest = 120;
  if (text.size() <= longest) return text;
  std::size_t cut = text.rfind(' ', longest);
  if (cut == std::string::npos || cut < longest / 2) cut = longest;
  while ((text[cut] & 0xc0) == 0x80) --cut;
  text.resize(cut);
  return text + "…";
}

std::string own_name(const DiagramNode& node) {
  if (!node.label.empty()) return cut_to_name(node.label);
  if (!node.kind.empty()) return node.kind;
  const std::string id = one_line(node.id);
  return id.empty() ? "step" : cut_to_name(id);
}

// By NodeId: "after X" or "before X", with the first in the alphabet of its labelled neighbours,
// so that the order of the file does not matter.
std::vector<std::string> whereabouts(const Diagram& diagram) {
  std::vector<std::string> places(diagram.nodes.size());
  const auto offer = [&](NodeId id, std::string_view word, NodeId neighbour) {
    const DiagramNode& other = diagram.nodes[neighbour];
    if (!diagram.nodes[id].label.empty() || (other.label.empty() && !other.kind.empty())) return;
    const std::string place = fmt::format("{} {}", word, own_name(other));
    if (places[id].empty() || place < places[id]) places[id] = place;
  };
  for (const DiagramEdge& edge : diagram.edges) {
    offer(edge.to, "after", edge.from);
    offer(edge.from, "before", edge.to);
  }
  return places;
}

}  // namespace

std::vector<std::string> made_unique(std::vector<std::string> names) {
  std::set<std::string> taken{names.begin(), names.end()};
  std::map<std::string, std::size_t> uses;
  for (std::string& name : names) {
    std::size_t& count = uses[name];
    if (++count == 1) continue;
    while (!taken.insert(fmt::format("{} ({})", name, count)).second) ++count;
    name = fmt::format("{} ({})", name, count);
  }
  return names;
}

std::vector<std::string> name_nodes(const Diagram& diagram, const FlatGraph& flat) {
  const std::vector<DiagramNode>& nodes = diagram.nodes;
  std::vector<std::string> names;
  names.reserve(nodes.size());
  for (NodeId id = 0; id < nodes.size(); ++id) {
    const bool inner = nodes[id].is_marker && flat.sub_process[id];
    names.push_back((inner ? own_name(nodes[*flat.sub_process[id]]) + " " : "") +
                    own_name(nodes[id]));
  }
  std::map<std::string, std::size_t> uses;
  for (const NodeId id : flat.steps) ++uses[names[id]];
  const std::vector<std::string> places = whereabouts(diagram);
  std::vector<std::string> steps;
  for (const NodeId id : flat.steps) {
    const bool vague = uses[names[id]] > 1 && !nodes[id].kind.empty() && !places[id].empty();
    steps.push_back(vague ? names[id] + " " + places[id] : names[id]);
  }
  steps = made_unique(std::move(steps));
  for (std::size_t step = 0; step < steps.size(); ++step) names[flat.steps[step]] = steps[step];
  for (NodeId id = 0; id < nodes.size(); ++id) names[id] = names[flat.merged_into[id]];
  return names;
}

}  // namespace notspot
