#include "generator/exact/core.h"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "base/lists.h"

namespace notspot::generator {

class Core::Reducer {
 public:
  Reducer(Core& core, const Network& network, Amount least_tests)
      : core_{core},
        pieces_{core.pieces_},
        nodes_(network.graph().node_count()),
        groups_{nodes_.size()} {
    for (const Arc& arc : network.graph().arcs()) pieces_.push_back({arc});
    for (ArcId id = 0; id < network.first_pair_arc(); ++id) offer(id);
    take(Network::first_arc, least_tests);
    for (const ArcId id : network.required()) take(id, 1);
    for (const Walk& choice : network.choices()) {
      choices_.push_back(mapped(choice, [&](ArcId id) { return network.graph().arc(id).from; }));
      for (const Node node : choices_.back()) nodes_[node].in_choice = true;
    }
  }

  void reduce() {
    for (Node node = 0; node < nodes_.size(); ++node) wake(node);
    while (!awake_.empty()) {
      const Node node = awake_.front();
      awake_.pop_front();
      State& state = nodes_[node];
      state.awake = false;
      if (state.supply > 0 && state.out.size() == 1) take(state.out.begin()->second, state.supply);
      if (state.supply < 0 && state.in.size() == 1) take(state.in.begin()->second, -state.supply);
      if (may_bypass(node)) bypass(node);
    }
  }

  void write_core() {
    std::vector<Node> number(nodes_.size(), no_group);
    std::vector<Node> group_node(nodes_.size(), no_group);
    for (Node node = 0; node < nodes_.size(); ++node) {
      if (nodes_[node].bypassed) continue;
      number[node] = core_.supply_.size();
      core_.supply_.push_back(nodes_[node].supply);
      Node& group = group_node[groups_.find(node)];
      if (nodes_[node].on_suite && group == no_group) group = number[node];
      core_.group_of_.push_back(group);
    }
    std::copy_if(group_node.begin(), group_node.end(), std::back_inserter(core_.groups_),
                 [](Node group) { return group != no_group; });
    for (const std::vector<Node>& choice : choices_)
      if (std::ranges::none_of(choice, [&](Node node) { return nodes_[node].on_suite; }))
        core_.choices_.push_back(mapped(choice, [&](Node node) { return number[node]; }));
    std::vector<Arc> arcs;
    for (Node node = 0; node < nodes_.size(); ++node) {
      for (const auto& [to, piece] : nodes_[node].out) {
        arcs.push_back({number[node], number[to], pieces_[piece].arc.cost});
        core_.piece_of_arc_.push_back(piece);
      }
    }
    core_.graph_ = Graph{core_.supply_.size(), std::move(arcs)};
  }

 private:
  using Neighbours = std::map<Node, ArcId>;  // The cheapest piece to or from each.
  struct State {
    Neighbours in;
    Neighbours out;
    Amount supply = 0;
    bool on_suite = false;
    bool in_choice = false;
    bool bypassed = false;
    bool awake = false;
  };

  void wake(Node node) {
    if (nodes_[node].awake || nodes_[node].bypassed) return;
    nodes_[node].awake = true;
    awake_.push_back(node);
  }

  // Whether the piece is of use: no loop, and cheaper than any beside it.
  bool offer(ArcId piece) {
    const Arc& arc = pieces_[piece].arc;
    if (arc.from == arc.to) return false;
    const auto [known, is_new] = nodes_[arc.from].out.try_emplace(arc.to, piece);
    if (!is_new && pieces_[known->second].arc.cost <= arc.cost) return false;
    known->second = piece;
    nodes_[arc.to].in[arc.from] = piece;
    return true;
  }

  void take(ArcId piece, Amount times) {
    const Arc& arc = pieces_[piece].arc;
    pieces_[piece].taken += times;
    core_.fixed_cost_ += times * arc.cost;
    nodes_[arc.from].supply -= times;
    nodes_[arc.to].supply += times;
    nodes_[arc.from].on_suite = nodes_[arc.to].on_suite = true;
    groups_.join(arc.from, arc.to);
    wake(arc.from);
    wake(arc.to);
  }

  bool may_bypass(Node node) {
    const State& state = nodes_[node];
    const std::size_t in = state.in.size();
    const std::size_t out = state.out.size();
    if (state.in_choice || state.supply != 0 || in * out > in + out) return false;
    // A node of a group can go only if whatever passes it meets the group anyway.
    const auto only_group = [&](const Neighbours& neighbours) {
      return !neighbours.empty() && neighbours.size() <= 2 &&
             std::all_of(neighbours.begin(), neighbours.end(), [&](const auto& neighbour) {
               return groups_.find(neighbour.first) == groups_.find(node);
             });
    };
    return !state.on_suite || only_group(state.in) || only_group(state.out);
  }

  void bypass(Node node) {
    const State state = std::exchange(nodes_[node], {.bypassed = true});
    for (const auto& [from, first] : state.in) {
      nodes_[from].out.erase(node);
      wake(from);
      for (const auto& [to, second] : state.out) {
        const Cost cost = pieces_[first].arc.cost + pieces_[second].arc.cost;
        pieces_.push_back({{from, to, cost}, first, second});
        if (!offer(pieces_.size() - 1)) pieces_.pop_back();
      }
    }
    for (const auto& neighbour : state.out) {
      nodes_[neighbour.first].in.erase(node);
      wake(neighbour.first);
    }
  }

  Core& core_;
  std::vector<Piece>& pieces_;
  std::vector<State> nodes_;
  DisjointSets groups_;
  std::deque<Node> awake_;
  std::vector<std::vector<Node>> choices_;
};

Core::Core(const Network& network, Amount least_tests)
    : network_arcs_{network.graph().arcs().size()},
      most_flow_{least_tests + std::ssize(network.required()) + std::ssize(network.choices())} {
  Reducer reducer{*this, network, least_tests};
  reducer.reduce();
  reducer.write_core();
}

Cost Core::cost_of(const Flow& flow) const {
  Cost cost = fixed_cost_;
  for (ArcId arc = 0; arc < flow.size(); ++arc) cost += flow[arc] * graph_.arc(arc).cost;
  return cost;
}

Flow Core::expand(const Flow& flow) const {
  Flow uses(pieces_.size());
  for (ArcId arc = 0; arc < flow.size(); ++arc) uses[piece_of_arc_[arc]] = flow[arc];
  for (ArcId piece = pieces_.size(); piece-- > 0;) {
    uses[piece] += pieces_[piece].taken;
    if (piece < network_arcs_) continue;
    uses[pieces_[piece].first] += uses[piece];
    uses[pieces_[piece].second] += uses[piece];
  }
  uses.resize(network_arcs_);
  return uses;
}

DisjointSets Core::group_sets() const {
  DisjointSets sets{graph_.node_count()};
  for (Node node = 0; node < graph_.node_count(); ++node)
    if (group_of_[node] != no_group) sets.join(node, group_of_[node]);
  return sets;
}

}  // namespace notspot::generator
