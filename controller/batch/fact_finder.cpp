#include "controller/batch/fact_finder.h"

#include <algorithm>
#include <fstream>
#include <set>

#include "base/lists.h"
#include "history/history_file.h"
#include "model/path_parts.h"
#include "model/schedule.h"
#include "model/written_suite.h"

namespace notspot {
namespace {

// The steps and outages of a history.
struct Outline {
  struct Visited {
    std::string step;
    std::string device;
    Interval time;
  };

  std::vector<Visited> visits;
  std::map<std::string, std::vector<Interval>> outages;  // By device, in time order.

  Duration down_during(const Visited& visit) const {
    const auto device = outages.find(visit.device);
    if (device == outages.end()) return {};
    const std::vector<Interval>& all = device->second;
    Duration down{};
    for (auto outage = std::ranges::upper_bound(all, visit.time.begin, {}, &Interval::end);
         outage != all.end() && outage->begin < visit.time.end; ++outage)
      down += std::min(outage->end, visit.time.end) - std::max(outage->begin, visit.time.begin);
    return down;
  }
};

// Most lines are readings, and parsing them all would cost a good part of a trial.
std::string outline_lines(const std::filesystem::path& history, Seed& digest) {
  constexpr std::string_view marker = R"("event":")";
  std::ifstream stream{history, std::ios::binary};
  std::string kept;
  for (std::string line; std::getline(stream, line) && !stream.eof();) {
    digest = derive_seed(digest, line);
    const std::size_t at = line.find(marker);
    if (at == std::string::npos) continue;
    const std::string_view kind = std::string_view{line}.substr(at + marker.size());
    if (kind.starts_with("step\"") || kind.starts_with("link-")) kept.append(line).push_back('\n');
  }
  return kept;
}

Outline outline_of(const History& history, Duration end) {
  Outline outline;
  for (const Event& event : history) {
    if (event.kind == events::step) {
      const double length = parse_number(event.field("duration").value_or("")).value_or(0);
      outline.visits.push_back({std::string{event.field("name").value_or("")},
                                event.device,
                                {event.t, event.t + from_seconds(length)}});
    } else if (event.kind == events::link_down || event.kind == events::link_up) {
      std::vector<Interval>& outages = outline.outages[event.device];
      const bool is_down = !outages.empty() && outages.back().end > event.t;
      if (event.kind == events::link_down && !is_down) outages.push_back({event.t, end});
      if (event.kind == events::link_up && is_down) outages.back().end = event.t;
    }
  }
  return outline;
}

// How far the history follows the path.
std::size_t steps_shown(const Outline& outline, const Process& process, const Path& path) {
  std::size_t count = 0;
  while (count < std::min(outline.visits.size(), path.steps.size()) &&
         outline.visits[count].step == process.steps[path.steps[count]].name)
    ++count;
  return count;
}

std::vector<Exposure> exposures_in(const Outline& outline, const Scenario& scenario,
                                   const Path& path, const std::vector<Crossing>& crossings) {
  std::vector<LinkPlan> plans(path.steps.size(), scenario.outages == OutageMode::zones
                                                     ? LinkPlan::left_up
                                                     : LinkPlan::sampled);
  if (scenario.outages == OutageMode::zones || scenario.outages == OutageMode::both)
    for (const Crossing& crossing : crossings)
      for (std::size_t i = crossing.first; i <= crossing.last; ++i) plans[i] = LinkPlan::cut;

  const Process& process = scenario.process;
  std::map<std::pair<StepId, LinkPlan>, Exposure> sums;
  for (std::size_t i = 0, shown = steps_shown(outline, process, path); i < shown; ++i) {
    const Step& step = process.steps[path.steps[i]];
    const double modelled = modelled_outage(process, path, i);
    const double down = to_seconds(outline.down_during(outline.visits[i]));
    if (!scenario.devices[step.device].link || (modelled == 0 && down == 0)) continue;
    const double time = to_seconds(outline.visits[i].time.length());
    sums[{path.steps[i], plans[i]}].add({path.steps[i], plans[i], 1, time, modelled * time, down});
  }
  return mapped(sums, [](const auto& sum) { return sum.second; });
}

}  // namespace

SuiteFacts suite_facts(const Scenario& scenario, const Zones& zones, const Suite& suite) {
  if (const auto written = written_suite_of(scenario)) {
    const std::size_t items = written->coverage_items().size();
    return {.goals = items, .planned = items, .tests = suite.tests};
  }
  const bool in_seconds = scenario.generator.cost == SuiteCost::duration;
  const auto in_unit = [&](std::int64_t cost) {
    return in_seconds ? to_seconds(Duration{cost}) : static_cast<double>(cost);
  };
  const GoalSet goal_set{zones, criteria_of(scenario)};
  const std::vector<Goal>& goals = goal_set.goals();
  return {.threshold = scenario.threshold,
          .criterion = to_string(criteria_of(scenario)),
          .algorithm = suite.algorithm,
          .total_steps = count_steps(suite.tests),
          .in_seconds = in_seconds,
          .cost = in_unit(suite.total_cost),
          .lower_bound = in_unit(suite.lower_bound),
          .goals = goals.size(),
          .planned = goals.size() - goal_set.missed(goals, paths_of(suite.tests)).size(),
          .tests = suite.tests};
}

Seed history_digest(const std::filesystem::path& history) {
  Seed digest = 0;
  outline_lines(history, digest);
  return digest;
}

FactFinder::FactFinder(const Scenario& scenario, const Zones& zones,
                       const std::vector<TestCase>& tests)
    : scenario_{scenario}, zones_{zones}, goals_{zones, criteria_of(scenario)} {
  if (const auto written = written_suite_of(scenario)) written_items_ = written->coverage_items();
  for (const TestCase& test : tests) test_by_id_.emplace(test.id, test_by_id_.size());
}

RunFacts FactFinder::facts_of(const Record& record, const Trial& trial,
                              const std::filesystem::path& history) const {
  RunFacts facts{.number = record.number,
                 .name = record.name,
                 .test = test_by_id_.at(trial.test.id),
                 .rule = record.rule,
                 .seed = record.seed,
                 .verdict = record.judgement.verdict,
                 .error = record.error,
                 .simulated = to_seconds(record.execution),
                 .measurements = record.judgement.measurements};
  for (const Finding& finding : record.judgement.findings)
    facts.checks.set(to_string(finding.check), finding.verdict);
  const std::string lines = outline_lines(history, facts.history_digest);
  for (std::size_t item = 0; item < written_items_.size(); ++item)
    if (std::ranges::count(record.covered, written_items_[item]) > 0)
      facts.executed.push_back(item);
  if (!ran_to_its_end(record) || lines.empty()) return facts;

  const Outline outline = outline_of(parse_history(lines, history), record.execution);
  Duration down{};
  for (const auto& [device, outages] : outline.outages)
    for (const Interval& outage : outages) down += outage.length();
  facts.down = to_seconds(down);

  const Path& path = trial.test.path;
  const std::vector<Crossing> crossings = crossings_of(path, zones_);
  facts.exposures = exposures_in(outline, scenario_, path, crossings);
  const std::size_t shown = steps_shown(outline, scenario_.process, path);
  std::set<std::size_t> executed;
  for (const Crossing& crossing : crossings) {
    if (crossing.last >= shown) break;
    bool lost_a_link = false;
    for (std::size_t i = crossing.first; i <= crossing.last; ++i)
      lost_a_link |= outline.down_during(outline.visits[i]) > Duration::zero();
    if (!lost_a_link) continue;
    for (const Goal& goal : goals_.met_by(path_between(path, crossing.first, crossing.last)))
      executed.insert(goals_.position_of(goal).value());
  }
  // A baseline asks only that the steps were gone through.
  if (shown > 0 && !needs_crossings(goals_.criteria()))
    for (const Goal& goal : goals_.met_by(path_between(path, 0, shown - 1)))
      if (goal.kind >= Goal::Kind::step) executed.insert(goals_.position_of(goal).value());
  facts.executed.assign(executed.begin(), executed.end());
  return facts;
}

}  // namespace notspot
