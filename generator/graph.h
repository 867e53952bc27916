// A directed graph with costs, and the searches that every algorithm makes in it.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace notspot::generator {

using Node = std::size_t;
using ArcId = std::size_t;
using Cost = std::int64_t;
using Walk = std::vector<ArcId>;

struct Arc {
  Node from = 0;
  Node to = 0;
  Cost cost = 0;           // Never negative.
  std::size_t length = 0;  // In steps.
};

enum class Direction { forward, backward };

class Graph {
 public:
  Graph() = default;
  Graph(std::size_t nodes, std::vector<Arc> arcs);

  std::size_t node_count() const { return nodes_; }
  const std::vector<Arc>& arcs() const { return arcs_; }
  const Arc& arc(ArcId arc) const { return arcs_[arc]; }
  std::span<const ArcId> arcs_from(Node node) const { return out_.at(node); }
  std::span<const ArcId> arcs_into(Node node) const { return in_.at(node); }

  Cost cost_of(const Walk& walk) const;
  std::size_t length_of(const Walk& walk) const;

 private:
  struct Index {
    std::vector<std::size_t> first;
    std::vector<ArcId> arcs;
    std::span<const ArcId> at(Node node) const {
      return {arcs.data() + first[node], first[node + 1] - first[node]};
    }
  };
  Index index_by(Node Arc::*end) const;

  std::size_t nodes_ = 0;
  std::vector<Arc> arcs_;
  Index out_;
  Index in_;
};

// Dijkstra's search, for use again and again: each costs only what it touches. Of two equally
// cheap ways it takes the one with fewer steps.
class ShortestPaths {
 public:
  enum class Next { expand, skip, stop };
  using Visitor = std::function<Next(Node)>;

  explicit ShortestPaths(const Graph& graph, Direction direction = Direction::forward);

  // Shows `visit` each node, nearest first. Returns the work done.
  std::size_t search(const std::vector<Node>& roots, const Visitor& visit = {});

  bool reached(Node node) const { return labels_[node].search == searches_; }
  Cost cost(Node node) const { return labels_[node].cost; }
  std::size_t length(Node node) const { return labels_[node].length; }
  // Appends the way between the roots and `node`, in the order in which it is walked.
  void append_way(Node node, Walk& walk) const;

 private:
  static constexpr ArcId no_arc = SIZE_MAX;
  struct Label {
    Cost cost = 0;
    std::size_t length = 0;
    ArcId via = no_arc;
    std::size_t search = 0;
  };

  const Graph* graph_;
  bool forward_;
  std::vector<Label> labels_;
  std::size_t searches_ = 1;
};

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size);

  // The smallest member of the set.
  std::size_t find(std::size_t member);
  // Whether they were apart.
  bool join(std::size_t a, std::size_t b);

 private:
  std::vector<std::size_t> parent_;
};

}  // namespace notspot::generator
