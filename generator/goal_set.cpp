#include "generator/goal_set.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/lists.h"
#include "base/text/text.h"
#include "generator/prime_paths.h"

namespace notspot {
namespace {

constexpr std::size_t most_transition_pairs = 1'000'000;

}  // namespace

GoalSet::GoalSet(const Zones& zones, Criteria criteria)
    : zones_{zones}, criteria_{std::move(criteria)} {
  // They have the same goals, and the first is the stricter.
  if (asks_for(Criterion::each_border_once)) std::erase(criteria_, Criterion::each_border_visited);
  for (const Criterion criterion : criteria_) add_goals(criterion);
  if (criteria_.size() > 1 || !is_about_borders(criteria_.front())) sort_uniquely(goals_);
}

bool GoalSet::asks_for(Criterion criterion) const {
  return std::ranges::count(criteria_, criterion) > 0;
}

void GoalSet::add_goals(Criterion criterion) {
  using enum Criterion;
  if (is_about_borders(criterion)) {
    std::vector<Goal> more = goals_of(zones_, criterion);
    more.insert(more.end(), goals_.begin(), goals_.end());
    goals_ = std::move(more);
  } else if (criterion == each_step) {
    for (StepId step = 0; step < zones_.live_step.size(); ++step)
      if (zones_.live_step[step]) goals_.push_back(numbered_goal(Goal::Kind::step, step));
  } else if (criterion == each_transition_pair) {
    add_transition_pairs();
  } else if (criterion == Criterion::prime_paths) {
    prime_paths_ = generator::feasible_prime_paths(*zones_.conceivable);
    for (std::size_t i = 0; i < prime_paths_.size(); ++i)
      goals_.push_back(numbered_goal(Goal::Kind::prime_path, i));
  } else {
    for (TransitionId id = 0; id < zones_.live_transition.size(); ++id)
      if (zones_.live_transition[id] &&
          (criterion != each_limited_transition || zones_.limited_transition[id]))
        goals_.push_back(numbered_goal(Goal::Kind::transition, id));
  }
}

// The textbook asks for each path of up to two transitions, so also for one that is in no pair.
void GoalSet::add_transition_pairs() {
  const StateSpace& space = *zones_.conceivable;
  const auto moves_from = space.moves_by(&StateSpace::Move::from);
  std::set<std::pair<TransitionId, TransitionId>> pairs;
  std::vector<bool> alone = zones_.live_transition;
  for (const StateSpace::Move& first : space.moves) {
    for (const std::size_t move : moves_from[first.to]) {
      const TransitionId second = space.moves[move].transition;
      pairs.emplace(first.transition, second);
      alone[first.transition] = alone[second] = false;
    }
    if (pairs.size() <= most_transition_pairs) continue;
    throw InputError{{},
                     fmt::format("the process is over the limit of {} pairs of transitions",
                                 most_transition_pairs),
                     "choose each-transition"};
  }
  transition_pairs_.assign(pairs.begin(), pairs.end());
  for (std::size_t i = 0; i < pairs.size(); ++i)
    goals_.push_back(numbered_goal(Goal::Kind::transition_pair, i));
  for (TransitionId id = 0; id < alone.size(); ++id)
    if (alone[id]) goals_.push_back(numbered_goal(Goal::Kind::transition, id));
}

std::optional<std::size_t> GoalSet::position_of(const Goal& goal) const {
  const auto found = std::lower_bound(goals_.begin(), goals_.end(), goal);
  if (found == goals_.end() || *found != goal) return std::nullopt;
  return found - goals_.begin();
}

Goal GoalSet::pair_of(TransitionId first, TransitionId second) const {
  const std::pair pair{first, second};
  auto found = std::ranges::lower_bound(transition_pairs_, pair);
  if (found != transition_pairs_.end() && *found != pair) found = transition_pairs_.end();
  return numbered_goal(Goal::Kind::transition_pair, found - transition_pairs_.begin());
}

// From each step on, the prime paths that still agree with the path are a range of the list.
void GoalSet::add_prime_paths_met(const Path& path, std::vector<Goal>& met) const {
  for (std::size_t first = 0; first < path.steps.size(); ++first) {
    auto low = prime_paths_.begin();
    auto high = prime_paths_.end();
    for (std::size_t i = 0; low != high && first + i < path.steps.size(); ++i) {
      const auto step_of = [&](const std::vector<StepId>& prime) { return prime[i]; };
      low = std::ranges::lower_bound(low, high, path.steps[first + i], {}, step_of);
      high = std::ranges::upper_bound(low, high, path.steps[first + i], {}, step_of);
      if (low == high || low->size() > i + 1) continue;
      met.push_back(numbered_goal(Goal::Kind::prime_path, low - prime_paths_.begin()));
      break;
    }
  }
}

std::vector<Goal> GoalSet::met_by(const Path& path) const {
  if (criteria_.size() == 1 && is_about_borders(criteria_.front()))
    return goals_met(zones_, criteria_.front(), path);
  std::vector<Goal> met;
  for (const Criterion criterion : criteria_)
    if (is_about_borders(criterion))
      for (const Goal& goal : goals_met(zones_, criterion, path)) met.push_back(goal);
  for (const StepId step : path.steps) met.push_back(numbered_goal(Goal::Kind::step, step));
  for (std::size_t i = 0; i < path.transitions.size(); ++i) {
    met.push_back(numbered_goal(Goal::Kind::transition, path.transitions[i]));
    if (i > 0) met.push_back(pair_of(path.transitions[i - 1], path.transitions[i]));
  }
  add_prime_paths_met(path, met);
  sort_uniquely(met);
  std::erase_if(met, [&](const Goal& goal) { return !position_of(goal); });
  return met;
}

std::vector<Goal> GoalSet::missed(const std::vector<Goal>& goals,
                                  const std::vector<Path>& paths) const {
  return goals_left(goals, paths, [&](const Path& path) { return met_by(path); });
}

CoverageItem GoalSet::describe(const Process& process, const Goal& goal) const {
  if (goal.kind == Goal::Kind::prime_path)
    return "path " + joined(step_names(process, prime_paths_[goal.number]), " -> ");
  if (goal.kind != Goal::Kind::transition_pair) return describe_goal(process, goal);
  const auto [first, second] = transition_pairs_[goal.number];
  const Transition& next = process.transitions[second];
  return fmt::format("transitions {} -> {}{}", describe_transition(process, first),
                     process.steps[next.to].name, next.id.empty() ? "" : " (" + next.id + ")");
}

std::vector<CoverageItem> GoalSet::items_covered(const Process& process, const Path& path) const {
  return mapped(met_by(path), [&](const Goal& goal) { return describe(process, goal); });
}

Coverage GoalSet::measure(const Process& process, const std::vector<Path>& paths) const {
  const std::vector<Goal> left = missed(goals_, paths);
  Coverage coverage;
  for (const Goal& goal : goals_) {
    const bool is_missed = std::binary_search(left.begin(), left.end(), goal);
    (is_missed ? coverage.missing : coverage.covered).push_back(describe(process, goal));
  }
  return coverage;
}

}  // namespace notspot
