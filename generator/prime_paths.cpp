#include "generator/prime_paths.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/lists.h"

namespace notspot::generator {
namespace {

constexpr std::size_t most_prime_paths = 20'000;
constexpr std::size_t most_prime_path_steps = 1'000'000;
constexpr std::size_t most_simple_paths = 20'000'000;

using StepLists = std::vector<std::vector<StepId>>;

class PrimePathSearch {
 public:
  explicit PrimePathSearch(const StateSpace& space)
      : next_(space.reached.size()), previous_(next_.size()), on_path_(next_.size()) {
    for (const StateSpace::Move& move : space.moves) {
      next_[space.steps[move.from]].push_back(space.steps[move.to]);
      previous_[space.steps[move.to]].push_back(space.steps[move.from]);
    }
    for (StepLists* lists : {&next_, &previous_})
      for (std::vector<StepId>& list : *lists) sort_uniquely(list);
  }

  // Tries every simple path from the step, depth first.
  void search_from(StepId first) {
    std::vector<std::size_t> tried;
    const auto enter = [&](StepId step) {
      path_.push_back(step);
      tried.push_back(0);
      on_path_[step] = true;
      if (++simple_paths_ > most_simple_paths) refuse(most_simple_paths, "simple paths");
      if (is_closed(next_[step], first) && is_closed(previous_[first], step)) keep(path_);
    };
    for (enter(first); !path_.empty();) {
      const std::vector<StepId>& next = next_[path_.back()];
      if (tried.back() == next.size()) {
        on_path_[path_.back()] = false;
        path_.pop_back();
        tried.pop_back();
      } else if (const StepId step = next[tried.back()++]; step == first) {
        keep(path_).push_back(first);
      } else if (!on_path_[step]) {
        enter(step);
      }
    }
  }

  StepLists found;

 private:
  // Whether no neighbour makes the path longer, or makes it a cycle.
  bool is_closed(const std::vector<StepId>& neighbours, StepId other_end) const {
    return std::ranges::all_of(neighbours,
                               [&](StepId step) { return on_path_[step] && step != other_end; });
  }

  std::vector<StepId>& keep(const std::vector<StepId>& path) {
    if (found.size() == most_prime_paths) refuse(most_prime_paths, "prime paths");
    steps_ += path.size();
    if (steps_ > most_prime_path_steps) refuse(most_prime_path_steps, "steps in prime paths");
    return found.emplace_back(path);
  }

  [[noreturn]] static void refuse(std::size_t limit, std::string_view what) {
    throw InputError{{},
                     fmt::format("the process is over the limit of {} {}", limit, what),
                     "each-transition-pair is the strongest baseline that has no such limit"};
  }

  StepLists next_;
  StepLists previous_;
  std::vector<bool> on_path_;
  std::vector<StepId> path_;
  std::size_t simple_paths_ = 0;
  std::size_t steps_ = 0;
};

void remove_unwalkable(StepLists& paths, const StateSpace& space) {
  const auto moves_from = space.moves_by(&StateSpace::Move::from);
  std::vector<std::vector<StateId>> states_of(space.reached.size());
  for (StateId state = 0; state < space.steps.size(); ++state)
    states_of[space.steps[state]].push_back(state);
  std::erase_if(paths, [&](const std::vector<StepId>& path) {
    std::vector<StateId> states = states_of[path.front()];
    for (std::size_t i = 1; i < path.size() && !states.empty(); ++i) {
      std::vector<StateId> next;
      for (const StateId state : states)
        for (const std::size_t move : moves_from[state])
          if (const StateId to = space.moves[move].to; space.steps[to] == path[i])
            next.push_back(to);
      sort_uniquely(next);
      states = std::move(next);
    }
    return states.empty();
  });
}

}  // namespace

std::vector<std::vector<StepId>> feasible_prime_paths(const StateSpace& space) {
  PrimePathSearch search{space};
  for (const StepId step : fold(space).steps) search.search_from(step);
  if (space.guarded) remove_unwalkable(search.found, space);
  std::sort(search.found.begin(), search.found.end());
  return std::move(search.found);
}

}  // namespace notspot::generator
