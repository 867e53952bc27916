#include "generator/random_walk.h"

#include <algorithm>

#include "base/lists.h"
#include "generator/graph.h"

namespace notspot::generator {
namespace {

// By state: the fewest further steps to an end.
std::vector<std::size_t> steps_to_end(const StateSpace& space) {
  const Graph graph{space.steps.size(), mapped(space.moves, [](const StateSpace::Move& move) {
                      return Arc{move.from, move.to, 1, 1};
                    })};
  ShortestPaths paths{graph, Direction::backward};
  paths.search(space.ends);
  std::vector<std::size_t> steps(space.steps.size());
  for (StateId state = 0; state < steps.size(); ++state) steps[state] = paths.length(state);
  return steps;
}

}  // namespace

std::size_t shortest_test_length(const StateSpace& space) {
  return space.steps.empty() ? 0 : 1 + steps_to_end(space)[space.start];
}

std::vector<Path> random_walks(const StateSpace& space, std::size_t budget, std::size_t max_length,
                               Seed seed) {
  if (space.steps.empty()) return {};
  const std::vector<std::size_t> to_end = steps_to_end(space);
  const auto moves_from = space.moves_by(&StateSpace::Move::from);
  Random random{derive_seed(seed, "random walk")};
  std::vector<Path> paths;
  for (; to_end[space.start] < std::min(budget, max_length); budget -= paths.back().steps.size()) {
    Path& path = paths.emplace_back(Path{{space.steps[space.start]}});
    for (StateId state = space.start;;) {
      std::vector<std::size_t> open = moves_from[state];
      std::erase_if(open, [&](std::size_t move) {
        return path.steps.size() + to_end[space.moves[move].to] >= std::min(budget, max_length);
      });
      const std::size_t pick = random.below(open.size() + (to_end[state] == 0 ? 1 : 0));
      if (pick == open.size()) break;
      state = space.moves[open[pick]].to;
      path.transitions.push_back(space.moves[open[pick]].transition);
      path.steps.push_back(space.steps[state]);
    }
  }
  return paths;
}

}  // namespace notspot::generator
