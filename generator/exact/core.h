// What is left to decide once the required arcs are taken: which other arcs to walk, and how
// often, so that the walk can close (balance) and is all of one piece (connection).
#pragma once

#include <vector>

#include "generator/flow.h"
#include "generator/network.h"

namespace notspot::generator {

// The network with its forced arcs taken and its plain nodes bypassed. The optimum is the same.
class Core {
 public:
  static constexpr std::size_t no_group = SIZE_MAX;

  // For suites of at least `least_tests` test cases.
  explicit Core(const Network& network, Amount least_tests = 1);

  const Graph& graph() const { return graph_; }
  // How much more flow must leave each node than arrives.
  const std::vector<Amount>& supply() const { return supply_; }
  // The arcs already taken join nodes into groups, which the flow must join into one. A group is
  // known by one of its nodes.
  Node group_of(Node node) const { return group_of_[node]; }
  const std::vector<Node>& groups() const { return groups_; }  // The depot's is the first.
  // Sets of nodes, none of which is in a group. The flow must also join one node of each.
  const std::vector<std::vector<Node>>& choices() const { return choices_; }
  // Some cheapest flow has no more than this on any arc.
  Amount most_flow() const { return most_flow_; }

  [[deprecated("the search has no use for it")]] Cost fixed_cost() const { return fixed_cost_; }
  // Of the whole suite.
  Cost cost_of(const Flow& flow) const;
  // How often the suite takes each arc of the network.
  Flow expand(const Flow& flow) const;

  // The groups as sets of nodes.
  DisjointSets group_sets() const;

 private:
  class Reducer;

  // The network's arcs, then the arcs made of two earlier ones.
  struct Piece {
    Arc arc;
    ArcId first = 0;
    ArcId second = 0;
    Amount taken = 0;
  };

  std::size_t network_arcs_;
  std::vector<Piece> pieces_;
  std::vector<ArcId> piece_of_arc_;
  Graph graph_;
  std::vector<Amount> supply_;
  std::vector<Node> group_of_;
  std::vector<Node> groups_;
  std::vector<std::vector<Node>> choices_;
  Cost fixed_cost_ = 0;
  Amount most_flow_ = 0;
};

}  // namespace notspot::generator
