#include "generator/field_tests.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "model/fair_trial.h"
#include "model/field/field_outages.h"
#include "model/field/itinerary.h"
#include "model/written_suite.h"

namespace notspot {
namespace {

constexpr std::size_t most_field_steps = 1'000'000;

// The shortest ways from the start to each step, or from each step to an end.
struct WayTree {
  std::vector<std::optional<TransitionId>> towards_root;
  std::vector<StepId> nearest_first;
};

WayTree grow_ways(const Process& process, const std::vector<StepId>& roots,
                  StepId Transition::*inner, StepId Transition::*outer) {
  std::vector<std::vector<TransitionId>> at(process.steps.size());
  for (TransitionId id = 0; id < process.transitions.size(); ++id)
    at[process.transitions[id].*inner].push_back(id);
  WayTree tree{std::vector<std::optional<TransitionId>>(process.steps.size()), roots};
  std::vector<bool> seen(process.steps.size());
  for (const StepId root : roots) seen[root] = true;
  for (std::size_t i = 0; i < tree.nearest_first.size(); ++i) {
    for (const TransitionId id : at[tree.nearest_first[i]]) {
      const StepId step = process.transitions[id].*outer;
      if (seen[step]) continue;
      seen[step] = true;
      tree.towards_root[step] = id;
      tree.nearest_first.push_back(step);
    }
  }
  return tree;
}

class CoveringPaths {
 public:
  explicit CoveringPaths(const Scenario& scenario)
      : scenario_{scenario},
        process_{scenario.process},
        from_start_{grow_ways(process_, {process_.start}, &Transition::from, &Transition::to)},
        to_end_{grow_ways(process_, process_.ends, &Transition::to, &Transition::from)},
        visited_(process_.steps.size()),
        taken_(process_.transitions.size()) {}

  // The farthest steps come first, since the ways to them cover the most.
  std::vector<Path> find(const Zones& zones, bool every_transition) && {
    std::vector<StepId> order = from_start_.nearest_first;
    std::ranges::reverse(order);
    for (const StepId step : order)
      if (zones.live_step[step] && !visited_[step]) add(step, std::nullopt);
    for (TransitionId id = 0; every_transition && id < taken_.size(); ++id)
      if (zones.live_transition[id] && !taken_[id]) add(process_.transitions[id].from, id);
    return std::move(paths_);
  }

 private:
  void add(StepId through, std::optional<TransitionId> then) {
    Path path{{process_.start}};
    std::vector<TransitionId>& ways = path.transitions;
    for (auto way = from_start_.towards_root[through]; way;
         way = from_start_.towards_root[process_.transitions[*way].from])
      ways.push_back(*way);
    std::ranges::reverse(ways);
    for (auto way = then ? then : to_end_.towards_root[through]; way;
         way = to_end_.towards_root[process_.transitions[*way].to])
      ways.push_back(*way);
    for (const TransitionId id : ways) {
      taken_[id] = true;
      path.steps.push_back(process_.transitions[id].to);
    }
    for (const StepId step : path.steps) visited_[step] = true;
    length_ += path.steps.size();
    if (length_ > most_field_steps) {
      throw InputError{
          {scenario_.source.file},
          fmt::format("the test cases are over the limit of {} steps", most_field_steps),
          "give some steps an 'outage', so that only their zones need covering"};
    }
    paths_.push_back(std::move(path));
  }

  const Scenario& scenario_;
  const Process& process_;
  WayTree from_start_;
  WayTree to_end_;
  std::vector<bool> visited_;
  std::vector<bool> taken_;
  std::vector<Path> paths_;
  std::size_t length_ = 0;
};

std::vector<Path> covering_paths(const Scenario& scenario, const Zones& zones) {
  if (!zones.walkable->guarded) return CoveringPaths{scenario}.find(zones, has_geometry(scenario));
  Scenario baseline = scenario;
  set_criteria(baseline,
               {has_geometry(scenario) ? Criterion::each_transition : Criterion::each_step});
  return paths_of(generate_suite(baseline, zones).tests);
}

}  // namespace

std::vector<TestCase> field_tests(const Scenario& scenario, const Zones& zones) {
  std::vector<TestCase> tests;
  std::vector<StepId> all_steps(scenario.process.steps.size());
  std::iota(all_steps.begin(), all_steps.end(), 0);
  if (!has_field_outages(scenario) && !is_disrupted(scenario, all_steps)) return tests;
  for (Path& path : covering_paths(scenario, zones)) {
    const std::string id = fmt::format("T{}", tests.size() + 1);
    Trial trial{id, {id, std::move(path)}};
    // Shadows lie elsewhere in each run.
    if (scenario.site.radio.shadowing ||
        !make_schedule(scenario, zones, trial, 0).field_outages.empty() ||
        is_disrupted(scenario, trial.test.path.steps))
      tests.push_back(std::move(trial.test));
  }
  return tests;
}

Suite suite_to_run(const Scenario& scenario, const Zones& zones, Seed seed) {
  if (const auto written = written_suite_of(scenario)) {
    Suite suite;
    for (const Trial& trial : written->trials())
      if (suite.tests.empty() || suite.tests.back().id != trial.test.id)
        suite.tests.push_back(trial.test);
    return suite;
  }
  Suite suite = generate_suite(scenario, zones, {.seed = seed});
  if (zones.zones.empty() && needs_crossings(criteria_of(scenario)))
    suite.tests = field_tests(scenario, zones);
  return suite;
}

}  // namespace notspot
