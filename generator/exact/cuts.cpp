#include "generator/exact/cuts.h"

#include <algorithm>
#include <set>

#include "base/lists.h"

namespace notspot::generator {
namespace {

constexpr double no_flow = 1e-7;
constexpr double nearly_one = 0.98;  // Cuts that are closer to holding gain next to nothing.
constexpr std::size_t most_layers = 3;

// Arcs with a whole unit lie on no violated cut, so their ends count as one node. The flow that
// is left is small, and a maximum flow in it gives the weakest cut around a group.
class Separator {
 public:
  Separator(const Core& core, const std::vector<double>& flow, Budget& budget)
      : core_{core},
        graph_{core.graph()},
        budget_{budget},
        sets_{core.group_sets()},
        members_(graph_.node_count()),
        unused_(graph_.node_count(), true),
        mark_(graph_.node_count()),
        via_(graph_.node_count()) {
    for (ArcId id = 0; id < flow.size(); ++id)
      if (flow[id] >= nearly_one) sets_.join(graph_.arc(id).from, graph_.arc(id).to);
    std::vector<Arc> residual;
    for (ArcId id = 0; id < flow.size(); ++id) {
      if (flow[id] <= no_flow) continue;
      const Arc& arc = graph_.arc(id);
      unused_[arc.from] = unused_[arc.to] = false;
      const Node from = sets_.find(arc.from);
      const Node to = sets_.find(arc.to);
      if (from == to) continue;
      residual.insert(residual.end(), {{from, to}, {to, from}});
      capacity_.insert(capacity_.end(), {flow[id], 0});
    }
    residual_ = Graph{graph_.node_count(), std::move(residual)};
    for (Node node = 0; node < graph_.node_count(); ++node) {
      members_[sets_.find(node)].push_back(node);
      if (core.group_of(node) != Core::no_group) unused_[node] = false;
    }
    budget_.spend(60 * graph_.node_count() + 10 * flow.size());
  }

  std::vector<Cut> find() {
    const Node depot = sets_.find(core_.groups().front());
    std::vector<bool> tried(graph_.node_count());
    tried[depot] = true;
    for (const Node group : core_.groups()) {
      const Node source = sets_.find(group);
      if (tried[source] || budget_.spent()) continue;
      tried[source] = true;
      for (const Node set : cut_off({source}, depot)) tried[set] = true;
    }
    for (const std::vector<Node>& choice : core_.choices()) {
      std::vector<Node> sources = mapped(choice, [&](Node node) { return sets_.find(node); });
      sort_uniquely(sources);
      budget_.spend(20 * sources.size());
      if (!budget_.spent() && !std::ranges::binary_search(sources, depot)) cut_off(sources, depot);
    }
    return {cuts_.begin(), cuts_.end()};
  }

 private:
  // Adds the cuts around the sources' weak side, and returns its sets.
  std::vector<Node> cut_off(const std::vector<Node>& sources, Node depot) {
    std::vector<Node> sets = weak_side(sources, depot);
    if (sets.empty()) return sets;
    std::vector<Node> side;
    for (const Node set : sets) side.insert(side.end(), members_[set].begin(), members_[set].end());
    add_layers(side, Direction::forward);
    add_layers(side, Direction::backward);
    return sets;
  }

  // The sources' side of a cut with less than a unit, or nothing. The sources are ascending.
  std::vector<Node> weak_side(const std::vector<Node>& sources, Node sink) {
    const auto is_source = [&](Node node) { return std::ranges::binary_search(sources, node); };
    std::vector<double> room = capacity_;
    for (double sent = 0; sent < nearly_one;) {
      std::vector<Node> reached = sources;
      ++marks_;
      for (const Node source : sources) mark_[source] = marks_;
      for (std::size_t i = 0; i < reached.size() && mark_[sink] != marks_; ++i) {
        for (const ArcId id : residual_.arcs_from(reached[i])) {
          const Node to = residual_.arc(id).to;
          if (room[id] <= no_flow || mark_[to] == marks_) continue;
          mark_[to] = marks_;
          via_[to] = id;
          reached.push_back(to);
        }
      }
      budget_.spend(40 * reached.size() + room.size() / 4);
      if (mark_[sink] != marks_) return reached;
      double amount = 1;
      for (Node node = sink; !is_source(node); node = residual_.arc(via_[node]).from)
        amount = std::min(amount, room[via_[node]]);
      for (Node node = sink; !is_source(node); node = residual_.arc(via_[node]).from) {
        room[via_[node]] -= amount;
        room[via_[node] ^ 1] += amount;
      }
      sent += amount;
    }
    return {};
  }

  // The flow could satisfy one cut by a step out to an unused node and back. So the side also
  // grows by the unused nodes next to it, layer by layer, with a cut around each.
  void add_layers(std::vector<Node> side, Direction direction) {
    const bool forward = direction == Direction::forward;
    ++marks_;
    for (const Node node : side) mark_[node] = marks_;
    for (std::size_t layer = 0; layer < most_layers; ++layer) {
      Cut cut;
      for (const Node node : side)
        for (const ArcId id : forward ? graph_.arcs_from(node) : graph_.arcs_into(node))
          if (mark_[forward ? graph_.arc(id).to : graph_.arc(id).from] != marks_) cut.push_back(id);
      budget_.spend(20 * side.size() + 40 * cut.size());

      const std::size_t size = side.size();
      for (const ArcId id : cut) {
        const Node far = forward ? graph_.arc(id).to : graph_.arc(id).from;
        if (!unused_[far] || mark_[far] == marks_) continue;
        mark_[far] = marks_;
        side.push_back(far);
      }
      // As much enters a side as leaves it, so the first layer's two cuts say the same.
      std::sort(cut.begin(), cut.end());
      if (forward || layer > 0) cuts_.insert(std::move(cut));
      if (side.size() == size) return;
    }
  }

  const Core& core_;
  const Graph& graph_;
  Budget& budget_;
  DisjointSets sets_;
  std::vector<std::vector<Node>> members_;
  std::vector<bool> unused_;
  Graph residual_;  // Arcs 2k and 2k + 1 are each other's reverse.
  std::vector<double> capacity_;
  std::vector<std::size_t> mark_;
  std::size_t marks_ = 0;
  std::vector<ArcId> via_;
  std::set<Cut> cuts_;
};

}  // namespace

std::vector<Cut> violated_cuts(const Core& core, const std::vector<double>& flow, Budget& budget) {
  return Separator{core, flow, budget}.find();
}

}  // namespace notspot::generator
