#include "generator/generate.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <numeric>
#include <set>
#include <stdexcept>

#include "base/lists.h"
#include "generator/completion.h"
#include "generator/goal_walks.h"
#include "generator/random_walk.h"

namespace notspot {
namespace {

using generator::Answer;
using generator::Budget;
using generator::Cost;
using generator::Task;
using generator::Work;

// What a search may spend grows with the model, up to a few seconds' worth.
constexpr Work work_per_element = 4e6;
constexpr Work most_work = 4e9;
constexpr Work share_of_heuristics = 0.1;  // Where they run after the exact search.
constexpr Cost widest_duration_ratio = 1'000'000'000;

struct StepCosts {
  std::vector<Cost> in_units;
  std::int64_t unit = 1;  // The greatest that divides them all, so that bounds round up further.
};

StepCosts step_costs(const Process& process, SuiteCost kind) {
  StepCosts costs{std::vector<Cost>(process.steps.size(), 1)};
  if (kind == SuiteCost::steps) return costs;
  std::int64_t unit = 0;
  for (const Step& step : process.steps) unit = std::gcd(unit, step.duration.count());
  costs.unit = std::max<std::int64_t>(unit, 1);
  for (StepId id = 0; id < process.steps.size(); ++id) {
    const Step& step = process.steps[id];
    costs.in_units[id] = step.duration.count() / costs.unit;
    if (costs.in_units[id] > widest_duration_ratio) {
      throw InputError{step.where,
                       "to minimise the duration, no step may last over a billion times " +
                           duration_token(Duration{costs.unit}) + ", which divides all durations",
                       "round the durations, or minimise the steps"};
    }
  }
  return costs;
}

// 12 for "T12", and zero for an id of another form.
std::size_t number_in(std::string_view id) {
  std::uint32_t number = 0;
  if (id.starts_with('T')) std::from_chars(id.data() + 1, id.data() + id.size(), number);
  return number;
}

Answer run_algorithm(Algorithm algorithm, const Task& task, Budget& budget) {
  switch (algorithm) {
    case Algorithm::spc: return generator::shortest_path_composition(task, budget);
    case Algorithm::aco: return generator::ant_colony(task, budget);
    case Algorithm::epp: return generator::enforced_prime_paths(task, budget);
    case Algorithm::exact: return generator::exact_search(task, budget);
    case Algorithm::portfolio: break;
  }
  throw std::logic_error{"a portfolio cannot hold another"};
}

class Portfolio {
 public:
  Portfolio(const Scenario& scenario, const Zones& zones, const GenerateOptions& options)
      : settings_{scenario.generator},
        options_{options},
        costs_{step_costs(scenario.process, settings_.cost)},
        goals_{zones, criteria_of(scenario)},
        task_{.process = scenario.process,
              .zones = zones,
              .criterion = goals_.criteria().front(),
              .goals = goals_.goals(),
              .step_costs = costs_.in_units,
              .max_length = settings_.max_length.value_or(generator::any_length),
              .aco = settings_.aco,
              .seed = options.seed},
        suite_{.criterion = scenario.criterion,
               .threshold = zones.threshold,
               .algorithm = std::string{to_string(settings_.algorithm)},
               .tests = options.keep,
               .cost = settings_.cost,
               .kept = options.keep.size(),
               .more_criteria = scenario.more_criteria} {
    if (settings_.algorithm == Algorithm::portfolio) algorithms_ = settings_.portfolio;
  }

  Suite run() && {
    const std::vector<Path> kept = paths_of(options_.keep);
    if (task_.zones.walkable->guarded || goals_.criteria().size() > 1 ||
        !is_about_borders(task_.criterion))
      use_goal_graph(kept);
    for (const generator::UnfitGoal& unfit : generator::remove_unfit_goals(task_))
      suite_.too_long.push_back({goals_.describe(task_.process, unfit.goal), unfit.steps_needed});
    const Task whole = task_;
    task_.goals = goals_missed(task_, kept);
    kept_cost_ = cost_of(kept);

    if (algorithms_.front() != Algorithm::exact) bound_ = generator::quick_lower_bound(task_);
    for (const Algorithm algorithm : algorithms_) suite_.attempts.push_back(attempt(algorithm));
    // The bound so far is one on what is added. The suite's own is one on starting afresh.
    suite_.lower_bound = in_reported_units(kept.empty() ? bound_ : bound_afresh(whole));
    suite_.total_cost = in_reported_units(kept_cost_ + best_cost_);
    name_and_add(std::move(best_));
    return std::move(suite_);
  }

  Suite walk_at_random(std::size_t budget) && {
    suite_.walk_steps = budget;
    const std::size_t left = budget - std::min(budget, count_steps(options_.keep));
    name_and_add(
        generator::random_walks(*task_.zones.walkable, left, task_.max_length, task_.seed));
    suite_.total_cost = in_reported_units(cost_of(paths_of(suite_.tests)));
    return std::move(suite_);
  }

 private:
  void use_goal_graph(const std::vector<Path>& kept) {
    task_.graph = generator::make_goal_graph(task_.zones, goals_);
    suite_.bound_reached_on = task_.zones.walkable->bound_reached_on;
    std::vector<Goal> unseen;
    task_.goals.clear();
    for (std::size_t i = 0; i < goals_.goals().size(); ++i)
      (task_.graph->links_of_goal[i].empty() ? unseen : task_.goals).push_back(goals_.goals()[i]);
    for (const Goal& goal : goals_.missed(unseen, kept))
      suite_.undecided.push_back(goals_.describe(task_.process, goal));
  }

  bool told_to_stop() {
    if (!suite_.interrupted && options_.should_stop) suite_.interrupted = options_.should_stop();
    return suite_.interrupted;
  }

  // A heuristic ends by itself, and is cut short only where the exact search has had its turn.
  Budget budget_for(Algorithm algorithm) {
    const auto size = static_cast<Work>(task_.graph ? task_.graph->nodes + task_.graph->links.size()
                                                    : task_.process.steps.size() +
                                                          task_.process.transitions.size());
    Work work = settings_.effort * std::min(size * work_per_element, most_work);
    if (algorithm != Algorithm::exact)
      work = exact_has_run_ ? work * share_of_heuristics : Budget::unlimited;
    return Budget{work, [this] { return told_to_stop(); }};
  }

  Attempt attempt(Algorithm algorithm) {
    if (suite_.found_by && (best_cost_ <= bound_ || told_to_stop())) return {algorithm};
    if (task_.graph && algorithm != Algorithm::exact && task_.likely_arcs.empty())
      task_.likely_arcs = generator::likely_arcs(task_);
    Budget budget = budget_for(algorithm);
    Answer answer = run_algorithm(algorithm, task_, budget);
    bound_ = std::max(bound_, answer.lower_bound);
    if (algorithm == Algorithm::exact)
      exact_has_run_ = true;
    else if (suite_.found_by && budget.spent())
      return {algorithm, Attempt::Status::stopped};

    generator::complete_paths(task_, answer.paths);
    const Cost cost = cost_of(answer.paths);
    Attempt result{algorithm, Attempt::Status::finished, suite_.kept + answer.paths.size(),
                   count_steps(options_.keep), in_reported_units(kept_cost_ + cost)};
    for (const Path& path : answer.paths) result.steps += path.steps.size();
    if (!suite_.found_by || cost < best_cost_) {
      suite_.found_by = algorithm;
      best_ = std::move(answer.paths);
      best_cost_ = cost;
    }
    return result;
  }

  Cost bound_afresh(const Task& whole) {
    if (!exact_has_run_) return generator::quick_lower_bound(whole);
    Budget budget = budget_for(Algorithm::exact);
    Budget part = budget.part(0.25);
    return generator::exact_search(whole, part).lower_bound;
  }

  Cost cost_of(const std::vector<Path>& paths) const {
    Cost cost = 0;
    for (const Path& path : paths)
      for (const StepId step : path.steps) cost += costs_.in_units[step];
    return cost;
  }

  std::int64_t in_reported_units(Cost cost) const {
    if (cost > std::numeric_limits<std::int64_t>::max() / costs_.unit)
      throw InputError{{}, "the suite's duration is too long to count", "minimise the steps"};
    return cost * costs_.unit;
  }

  // New tests are numbered after every earlier one, so that no name gets a second meaning.
  void name_and_add(std::vector<Path> paths) {
    std::set<std::string> taken{options_.retired_ids.begin(), options_.retired_ids.end()};
    for (const TestCase& test : suite_.tests) taken.insert(test.id);
    std::size_t number = taken.size();
    for (const std::string& id : taken) number = std::max(number, number_in(id));
    for (Path& path : paths) {
      std::string id;
      do id = "T" + std::to_string(++number);
      while (taken.contains(id));
      suite_.tests.push_back({id, std::move(path)});
    }
  }

  const GeneratorSettings& settings_;
  const GenerateOptions& options_;
  StepCosts costs_;
  GoalSet goals_;
  Task task_;
  Suite suite_;
  std::vector<Algorithm> algorithms_{settings_.algorithm};
  bool exact_has_run_ = false;
  Cost kept_cost_ = 0;
  std::vector<Path> best_;
  Cost best_cost_ = 0;
  Cost bound_ = 0;
};

// By default that of the suite with which it is most likely compared.
std::size_t walk_budget(const Scenario& scenario, const Zones& zones,
                        const GenerateOptions& options) {
  const std::size_t least = generator::shortest_test_length(*zones.walkable);
  if (const auto budget = scenario.generator.walk_steps) {
    if (*budget >= least) return *budget;
    throw InputError{{scenario.source.file},
                     fmt::format("a random walk of {} reaches no end", counted(*budget, "step")),
                     fmt::format("raise 'generator.walk-steps' to at least {}", least)};
  }
  Scenario rival = scenario;
  rival.criterion = zones.zones.empty() ? Criterion::each_transition : Criterion::all_border_pairs;
  rival.generator = {.max_length = scenario.generator.max_length,
                     .effort = scenario.generator.effort};
  const Suite suite = generate_suite(rival, zones, {.should_stop = options.should_stop});
  return std::max(least, count_steps(suite.tests));
}

}  // namespace

Suite generate_suite(const Scenario& scenario, const Zones& zones, const GenerateOptions& options) {
  Portfolio portfolio{scenario, zones, options};
  if (scenario.criterion != Criterion::random_walk) return std::move(portfolio).run();
  return std::move(portfolio).walk_at_random(walk_budget(scenario, zones, options));
}

Criteria criteria_of(const Suite& suite) {
  Criteria criteria = suite.more_criteria;
  criteria.insert(criteria.begin(), suite.criterion);
  return criteria;
}

std::size_t count_steps(const std::vector<TestCase>& tests) {
  std::size_t steps = 0;
  for (const TestCase& test : tests) steps += test.path.steps.size();
  return steps;
}

std::int64_t cost_of_tests(const Scenario& scenario, const std::vector<TestCase>& tests) {
  const bool in_steps = scenario.generator.cost == SuiteCost::steps;
  std::int64_t cost = 0;
  for (const TestCase& test : tests)
    for (const StepId step : test.path.steps)
      cost += in_steps ? 1 : scenario.process.steps[step].duration.count();
  return cost;
}

std::vector<Path> paths_of(const std::vector<TestCase>& tests) {
  return mapped(tests, &TestCase::path);
}

}  // namespace notspot
