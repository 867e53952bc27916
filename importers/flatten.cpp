#include "importers/flatten.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text/text.h"
#include "importers/priority.h"

namespace notspot {
namespace {

std::string whole_label(const DiagramEdge& edge) {
  std::string label = edge.label;
  if (!edge.guard.empty()) label += " [" + edge.guard + "]";
  if (!edge.action.empty()) label += " / " + edge.action;
  return std::string{trimmed(label)};
}

FlatEdge in_sequence(const FlatEdge& first, const FlatEdge& second) {
  const bool both = !first.label.empty() && !second.label.empty();
  return {first.from, second.to, first.name.empty() ? second.name : first.name,
          first.label + (both ? "; " : "") + second.label, std::max(first.outage, second.outage)};
}

class Flattener {
 public:
  explicit Flattener(Diagram& diagram)
      : diagram_{diagram},
        nodes_{diagram.nodes},
        priority_{diagram},
        children_(nodes_.size()),
        depth_(nodes_.size()),
        entered_within_(nodes_.size()),
        left_within_(nodes_.size()) {
    flat_.sub_process.resize(nodes_.size());
    for (NodeId id = 0; id < nodes_.size(); ++id) place(id);
    for (const DiagramEdge& edge : diagram.edges) note_scope(edge);
  }

  FlatGraph run() {
    for (const DiagramEdge& edge : diagram_.edges) expand(edge);
    merge_shared();
    const std::vector<bool> dissolved = dissolve_markers();
    for (NodeId id = 0; id < nodes_.size(); ++id)
      if (is_step(id) && flat_.merged_into[id] == id && !dissolved[id]) flat_.steps.push_back(id);
    return std::move(flat_);
  }

 private:
  enum Passage { entry, completion, interruption };

  bool is_frame(NodeId id) const {
    return nodes_[id].role == NodeRole::lane || nodes_[id].role == NodeRole::group;
  }
  // A lane with nothing in it is a step if an arrow touches it, as a black-box pool is.
  bool is_step(NodeId id) const {
    return children_[id].empty() && (!is_frame(id) || entered_within_[id] || left_within_[id]);
  }

  void place(NodeId id) {
    DiagramNode& node = nodes_[id];
    if (node.parent) children_[*node.parent].push_back(id);
    for (auto above = node.parent; above; above = nodes_[*above].parent) {
      check_nesting(++depth_[id], node.where);
      if (nodes_[*above].role == NodeRole::lane) continue;
      if (!node.settings.outage) node.settings.outage = nodes_[*above].settings.outage;
      if (!flat_.sub_process[id] && !is_frame(*above)) flat_.sub_process[id] = above;
    }
  }

  // Records, for each node that the edge enters or leaves, how deep a node holds the whole edge.
  void note_scope(const DiagramEdge& edge) {
    std::vector<NodeId> left, entered;
    std::optional<NodeId> from = edge.from, to = edge.to;
    while (from != to) {
      const bool from_is_deeper = !to || (from && depth_[*from] >= depth_[*to]);
      std::optional<NodeId>& deeper = from_is_deeper ? from : to;
      (from_is_deeper ? left : entered).push_back(*deeper);
      deeper = nodes_[*deeper].parent;
    }
    const std::size_t scope = from ? depth_[*from] + 1 : 0;
    for (const NodeId id : left) left_within_[id] = std::max(left_within_[id].value_or(0), scope);
    for (const NodeId id : entered)
      entered_within_[id] = std::max(entered_within_[id].value_or(0), scope);
  }

  // What stands in a node, looking through lanes and groups.
  void gather_members(NodeId id, std::vector<NodeId>& members) const {
    for (const NodeId child : children_[id]) {
      if (is_frame(child) && !is_step(child))
        gather_members(child, members);
      else
        members.push_back(child);
    }
  }

  template <class Test>
  std::vector<NodeId> members_that(NodeId id, Test test) const {
    std::vector<NodeId> members;
    gather_members(id, members);
    std::erase_if(members, [&](NodeId member) { return !test(member); });
    return members;
  }

  std::vector<NodeId> first_members(NodeId id) {
    const auto unentered = [&](NodeId m) { return entered_within_[m].value_or(0) <= depth_[id]; };
    std::vector<NodeId> first = members_that(
        id, [&](NodeId m) { return nodes_[m].role == NodeRole::initial && unentered(m); });
    if (first.empty())
      first = members_that(id, [&](NodeId m) { return nodes_[m].role == NodeRole::initial; });
    if (first.size() > 1) {
      nodes_[id].caveats.push_back(fmt::format(
          "begins in {} places at once, and a path follows only one of them", first.size()));
    }
    if (first.empty()) first = members_that(id, unentered);
    if (!first.empty()) return first;
    nodes_[id].caveats.emplace_back("marks no start within it, so its first step was taken");
    first = members_that(id, [](NodeId) { return true; });
    first.resize(std::min<std::size_t>(first.size(), 1));
    return first;
  }

  std::vector<NodeId> last_members(NodeId id, bool interrupts) const {
    std::vector<NodeId> last;
    if (!interrupts)
      last = members_that(id, [&](NodeId m) { return nodes_[m].role == NodeRole::final; });
    if (!interrupts && last.empty()) {
      last = members_that(id, [&](NodeId m) {
        return left_within_[m].value_or(0) <= depth_[id] && nodes_[m].role != NodeRole::abort;
      });
    }
    if (!last.empty()) return last;
    // Nothing can interrupt an instant, such as a start event or a choice.
    last = members_that(id, [&](NodeId m) {
      return nodes_[m].role == NodeRole::step || is_frame(m) ||
             (nodes_[m].is_marker && nodes_[m].role == NodeRole::final);
    });
    return last.empty() ? members_that(id, [](NodeId) { return true; }) : last;
  }

  // The steps at which a path enters or leaves a node.
  const std::vector<NodeId>& steps_at(NodeId id, Passage passage) {
    const auto [known, fresh] = steps_at_.try_emplace({id, passage});
    std::vector<NodeId>& steps = known->second;
    if (fresh && children_[id].empty()) steps.push_back(id);
    if (!fresh || children_[id].empty()) return steps;
    for (const NodeId member :
         passage == entry ? first_members(id) : last_members(id, passage == interruption)) {
      const std::vector<NodeId>& inner = steps_at(member, passage);
      steps.insert(steps.end(), inner.begin(), inner.end());
    }
    return steps;
  }

  void expand(const DiagramEdge& edge) {
    const std::vector<NodeId>& sources =
        steps_at(edge.from, edge.interrupts ? interruption : completion);
    const std::vector<NodeId>& targets = steps_at(edge.to, entry);
    if (sources.empty() || targets.empty())
      diagram_.warn(edge.where, "an arrow was left out, since it ends at an empty frame");
    check_edge_count(flat_.edges.size() + sources.size() * targets.size(), edge.where);
    const std::string label = whole_label(edge);
    const std::vector<NodeId> open = priority_.open_to(edge, sources);
    if (open.empty() && !sources.empty()) {
      diagram_.warn(edge.where, fmt::format("the transition '{}' of '{}' was left out: the states "
                                            "within always take its event first",
                                            label, nodes_[edge.from].label));
    }
    for (const NodeId from : open)
      for (const NodeId to : targets)
        flat_.edges.push_back(
            {from, to, edge.name, label, edge.settings.outage, edge.when, edge.set});
  }

  void merge_shared() {
    std::map<std::string, NodeId> first_of;
    for (NodeId id = 0; id < nodes_.size(); ++id) {
      const DiagramNode& copy = nodes_[id];
      const bool shared = !copy.shared.empty() && is_step(id);
      flat_.merged_into.push_back(shared ? first_of.emplace(copy.shared, id).first->second : id);
      if (flat_.merged_into[id] != id) merge(nodes_[flat_.merged_into[id]], copy);
    }
    for (FlatEdge& edge : flat_.edges) {
      edge.from = flat_.merged_into[edge.from];
      edge.to = flat_.merged_into[edge.to];
    }
  }

  void merge(DiagramNode& kept, const DiagramNode& copy) {
    ElementSettings& settings = kept.settings;
    const auto conflict = [&](std::string_view what, const auto& a, const auto& b) {
      diagram_.warn(copy.where,
                    fmt::format("the shared state '{}' ({}) has conflicting {}s, {} and {}; the "
                                "greater was taken",
                                copy.shared, kept.label, what, a, b));
    };
    if (settings.outage && copy.settings.outage && settings.outage != copy.settings.outage)
      conflict("outage", *settings.outage, *copy.settings.outage);
    if (settings.duration && copy.settings.duration &&
        settings.duration != copy.settings.duration) {
      conflict("duration", duration_token(*settings.duration),
               duration_token(*copy.settings.duration));
    }
    settings.outage = std::max(settings.outage, copy.settings.outage);
    settings.duration = std::max(settings.duration, copy.settings.duration);
    kept.is_start = kept.is_start || copy.is_start;
    kept.is_end = kept.is_end || copy.is_end;
  }

  // Joins each way into an inner marker to each way out of it.
  std::vector<bool> dissolve_markers() {
    std::vector<FlatEdge>& edges = flat_.edges;
    std::vector<bool> dissolved(nodes_.size());
    std::vector<std::vector<std::size_t>> ways_in(nodes_.size()), ways_out(nodes_.size());
    const auto enlist = [&](std::size_t edge) {
      ways_out[edges[edge].from].push_back(edge);
      ways_in[edges[edge].to].push_back(edge);
    };
    for (std::size_t edge = 0; edge < edges.size(); ++edge) enlist(edge);
    const auto is_gone = [&](const FlatEdge& e) { return dissolved[e.from] || dissolved[e.to]; };
    for (NodeId id = 0; id < nodes_.size(); ++id) {
      if (!nodes_[id].is_marker || !flat_.sub_process[id]) continue;
      std::vector<std::size_t> in = ways_in[id], out = ways_out[id];
      for (auto* ways : {&in, &out})
        std::erase_if(*ways, [&](std::size_t edge) { return is_gone(edges[edge]); });
      const auto loops = [&](std::size_t edge) { return edges[edge].from == id; };
      if (in.empty() || out.empty() || std::any_of(in.begin(), in.end(), loops)) continue;
      check_edge_count(edges.size() + in.size() * out.size(), nodes_[id].where);
      for (const std::size_t first : in) {
        for (const std::size_t second : out) {
          edges.push_back(in_sequence(edges[first], edges[second]));
          enlist(edges.size() - 1);
        }
      }
      dissolved[id] = true;
    }
    std::erase_if(edges, is_gone);
    return dissolved;
  }

  Diagram& diagram_;
  std::vector<DiagramNode>& nodes_;
  EventPriority priority_;
  std::vector<std::vector<NodeId>> children_;
  std::vector<std::size_t> depth_;
  // Over the depth of a container, where an edge within that container enters or leaves the node.
  std::vector<std::optional<std::size_t>> entered_within_;
  std::vector<std::optional<std::size_t>> left_within_;
  std::map<std::pair<NodeId, Passage>, std::vector<NodeId>> steps_at_;
  FlatGraph flat_;
};

}  // namespace

FlatGraph flatten(Diagram& diagram) { return Flattener{diagram}.run(); }

}  // namespace notspot
