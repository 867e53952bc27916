#include "generator/exact/connect.h"

#include <algorithm>
#include <map>

namespace notspot::generator {
namespace {

// After this many rounds no arc is given up again, so each round halves the number of pieces.
constexpr std::size_t free_rounds = 5;
constexpr std::size_t neighbours_compared = 4;

// The parts of a flow that hold one of the wanted nodes, each known by its first node.
class Pieces {
 public:
  Pieces(const Core& core, const Flow& flow, const std::vector<Node>& wanted)
      : sets_{core.group_sets()} {
    for (ArcId id = 0; id < flow.size(); ++id)
      if (flow[id] > 0) sets_.join(core.graph().arc(id).from, core.graph().arc(id).to);
    for (const Node node : wanted) members_[sets_.find(node)];
    for (Node node = 0; node < core.graph().node_count(); ++node)
      if (holds(node)) members_[sets_.find(node)].push_back(node);
  }

  bool holds(Node node) { return members_.contains(sets_.find(node)); }
  Node piece_of(Node node) { return sets_.find(node); }
  const std::map<Node, std::vector<Node>>& members() const { return members_; }

 private:
  DisjointSets sets_;
  std::map<Node, std::vector<Node>> members_;
};

// The nearest node of each of the nearest other pieces.
std::vector<Node> nearest_pieces(ShortestPaths& paths, Pieces& pieces,
                                 const std::vector<Node>& members, Budget& budget) {
  std::vector<Node> nearest;
  budget.spend(paths.search(members, [&](Node node) {
    const Node piece = pieces.piece_of(node);
    if (piece == members.front() || !pieces.holds(node)) return ShortestPaths::Next::expand;
    if (std::ranges::none_of(nearest, [&](Node known) { return pieces.piece_of(known) == piece; }))
      nearest.push_back(node);
    return nearest.size() < neighbours_compared ? ShortestPaths::Next::skip
                                                : ShortestPaths::Next::stop;
  }));
  return nearest;
}

// Adds a node of each choice that no piece holds: one that the flow passes, or else the nearest.
// Returns whether there was such a choice.
bool want_choices(const Core& core, const Flow& flow, Pieces& pieces, std::vector<Node>& wanted,
                  Budget& budget) {
  const auto is_met = [&](const std::vector<Node>& choice) {
    return std::ranges::any_of(choice, [&](Node node) { return pieces.holds(node); });
  };
  if (std::ranges::all_of(core.choices(), is_met)) return false;
  const Graph& graph = core.graph();
  std::vector<Node> held;
  for (const auto& [piece, members] : pieces.members())
    held.insert(held.end(), members.begin(), members.end());
  ShortestPaths there{graph};
  ShortestPaths back{graph, Direction::backward};
  budget.spend(there.search(held) + back.search(held));
  const auto remoteness = [&](Node node) {
    return std::pair{
        std::ranges::none_of(graph.arcs_from(node), [&](ArcId id) { return flow[id] > 0; }),
        there.cost(node) + back.cost(node)};
  };
  for (const std::vector<Node>& choice : core.choices())
    if (!is_met(choice)) wanted.push_back(std::ranges::min(choice, {}, remoteness));
  return true;
}

void force_links(const Core& core, const CheapestFlow& cheapest, Pieces& pieces,
                 std::vector<FlowArc>& arcs, Budget& budget) {
  std::vector<Arc> priced = core.graph().arcs();
  for (ArcId id = 0; id < priced.size(); ++id) priced[id].cost = cheapest.reduced_costs[id];
  const Graph graph{core.graph().node_count(), std::move(priced)};
  ShortestPaths onward{graph};
  ShortestPaths back{graph, Direction::backward};

  struct Link {
    Cost cost;
    Node from;
    Node to;
    Walk way;
  };
  std::vector<Link> links;
  for (const auto& [piece, members] : pieces.members()) {
    const std::vector<Node> ahead = nearest_pieces(onward, pieces, members, budget);
    const std::vector<Node> behind = nearest_pieces(back, pieces, members, budget);
    const auto round_trip = [&](Node there) {
      for (const Node node : behind)
        if (pieces.piece_of(node) == pieces.piece_of(there))
          return onward.cost(there) + back.cost(node);
      return onward.cost(there) + back.cost(behind.back()) + 1;
    };
    const Node best = std::ranges::min(ahead, {}, round_trip);
    links.push_back({round_trip(best), piece, pieces.piece_of(best), {}});
    onward.append_way(best, links.back().way);
  }

  std::ranges::stable_sort(links, {}, &Link::cost);
  DisjointSets linked{graph.node_count()};
  for (const Link& link : links)
    if (linked.join(link.from, link.to))
      for (const ArcId id : link.way) arcs[id].least = std::max<Amount>(arcs[id].least, 1);
}

}  // namespace

Connected connect_groups(const Core& core, Budget& budget, const Flow& least) {
  std::vector<FlowArc> arcs = flow_arcs(core.graph());
  for (ArcId id = 0; id < least.size(); ++id) arcs[id].least = least[id];

  Connected result;
  std::vector<Node> wanted = core.groups();
  for (std::size_t round = 0;; ++round) {
    CheapestFlow cheapest = cheapest_flow(arcs, core.supply());
    budget.spend(cheapest.work);
    if (round == 0) result.first_cost = core.cost_of(cheapest.flow);
    Pieces pieces{core, cheapest.flow, wanted};
    if (want_choices(core, cheapest.flow, pieces, wanted, budget))
      pieces = Pieces{core, cheapest.flow, wanted};
    if (pieces.members().size() == 1) {
      result.flow = std::move(cheapest.flow);
      for (ArcId id = 0; id < arcs.size(); ++id)
        if (!pieces.holds(arcs[id].from)) result.flow[id] = 0;
      return result;
    }
    if (round >= free_rounds || budget.spent())
      for (ArcId id = 0; id < arcs.size(); ++id)
        arcs[id].least = std::min<Amount>(cheapest.flow[id], 1);
    force_links(core, cheapest, pieces, arcs, budget);
  }
}

}  // namespace notspot::generator
