#include "model/fair_trial.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "model/field/field_outages.h"
#include "model/time_limits.h"

namespace notspot {
namespace {

bool shapes_sampled_outages(const Scenario& scenario, const VariationPart& part) {
  constexpr std::array<std::string_view, 4> of_any_outage{"drop", "direction", "return",
                                                          "clock-step"};
  return scenario.outages != OutageMode::field && scenario.outages != OutageMode::zones &&
         std::ranges::count(of_any_outage, part.key) > 0;
}

void refuse_idle_variation(const Scenario& scenario, const Trial& trial, bool has_crossings) {
  const bool field = scenario.outages == OutageMode::field;
  if (has_crossings && !field) return;
  for (const VariationPart& part : variation_parts(trial.variation)) {
    if (has_crossings && (part.key == "outage" || part.key == "restart")) continue;
    if (shapes_sampled_outages(scenario, part)) continue;
    throw InputError{
        {scenario.source.file},
        fmt::format("'vary.{}' shapes the outages of zones, and trial {} has none", part.key,
                    trial.name),
        field ? "use 'outages: zones' to have both, or leave it out"
        : !has_field_outages(scenario)
            ? "give a step an 'outage', or leave it out"
            : "traces and geometry play as they are: give a step an 'outage', or leave it out"};
  }
}

// Measures the first `head` of each crossing, in logarithmic time.
class CrossingHeads {
 public:
  // The crossings are in order.
  CrossingHeads(const std::vector<Interval>& crossings, Duration head) {
    Duration sum{};
    for (const Interval& crossing : crossings) {
      heads_.push_back({crossing.begin, crossing.begin + std::min(head, crossing.length())});
      before_.push_back(sum);
      sum += heads_.back().length();
    }
  }

  Duration within(Interval stop) const { return until(stop.end) - until(stop.begin); }

 private:
  Duration until(Duration t) const {
    const auto begun = std::ranges::upper_bound(heads_, t, {}, &Interval::begin) - heads_.begin();
    if (begun == 0) return {};
    const Interval& latest = heads_[begun - 1];
    return before_[begun - 1] + std::min(t, latest.end) - latest.begin;
  }

  std::vector<Interval> heads_;
  std::vector<Duration> before_;
};

struct CrossingTimes {
  CrossingHeads until_notice;
  CrossingHeads whole;
};

// The notice of an outage is due at a crossing's beginning. Other deadlines run outside crossings.
void refuse_long_stop(const Scenario& scenario, const CrossingTimes& crossings,
                      const Restart& restart, Duration at) {
  if (restart.down == Duration::zero() || stops_back_end(scenario, restart)) return;
  const Expectations& expect = scenario.expect;
  const Interval stop{at, at + restart.down};
  for (const auto& [check, length, measurement, runs_in_a_stop] : time_limits) {
    if (!runs_in_a_stop) continue;
    const bool of_outage = check == Check::offline_notice;
    if (expect.off.contains(check) || (of_outage && !scenario.devices[restart.device].link))
      continue;
    const Duration exposed = of_outage ? crossings.until_notice.within(stop)
                                       : stop.length() - crossings.whole.within(stop);
    if (exposed < expect.*length) continue;
    throw InputError{{scenario.source.file},
                     fmt::format("'{}' would be stopped for {} in which {} counts time, and its "
                                 "limit is {}",
                                 restart.name, format_duration(exposed), to_string(check),
                                 format_duration(expect.*length)),
                     "shorten the restart's 'down', or raise that limit"};
  }
}

// Software may rightly go on using an answer for its time to live.
void refuse_lasting_names(const Scenario& scenario, const Step& step) {
  const NameSettings& names = scenario.programs.names;
  const Duration limit = scenario.expect.cache_delivered_within;
  if (step.actions.move.empty() || !names.dns || names.time_to_live < limit) return;
  const auto is_off = [&](Check check) { return scenario.expect.off.contains(check); };
  if (is_off(Check::consistent_data) && is_off(Check::cache_delivered) &&
      is_off(Check::cache_holds))
    return;
  throw InputError{step.where,
                   fmt::format("'{}' may lead to its old device for {}, and readings are due in {}",
                               step.actions.move.front().name, format_duration(names.time_to_live),
                               format_duration(limit)),
                   "shorten 'names.ttl', or raise 'expect.cache-delivered.within'"};
}

}  // namespace

std::vector<Variation> variations_without_crossing(const Scenario& scenario,
                                                   const std::vector<Variation>& variations) {
  std::vector<Variation> left;
  std::set<std::string> names;
  for (Variation variation : variations) {
    for (const VariationPart& part : variation_parts(variation))
      if (!shapes_sampled_outages(scenario, part)) variation = without_part(variation, part.key);
    if (names.insert(to_string(variation)).second) left.push_back(variation);
  }
  return left;
}

bool is_disrupted(const Scenario& scenario, const std::vector<StepId>& steps) {
  const auto has_nat = [](const Device& device) { return device.link && device.link->nat; };
  const auto disrupts = [&](StepId step) {
    return scenario.process.steps[step].actions.disrupts();
  };
  return std::ranges::any_of(scenario.devices, has_nat) || std::ranges::any_of(steps, disrupts);
}

bool stops_back_end(const Scenario& scenario, const Restart& restart) {
  return !restart.programs.empty() && !scenario.devices[restart.device].link;
}

void check_fairness(const Scenario& scenario, const Trial& trial,
                    const std::vector<Crossing>& crossings, const std::vector<Visit>& visits) {
  refuse_idle_variation(scenario, trial, !crossings.empty());
  std::vector<Interval> times;
  times.reserve(crossings.size());
  for (const Crossing& crossing : crossings)
    times.push_back({visits[crossing.first].time.begin, visits[crossing.last].time.end});
  const CrossingTimes measured{{times, scenario.expect.offline_notice_within},
                               {times, Duration::max()}};
  for (const Visit& visit : visits) {
    const Step& step = scenario.process.steps[visit.step];
    refuse_lasting_names(scenario, step);
    for (const Restart& restart : step.actions.restart)
      refuse_long_stop(scenario, measured, restart, visit.time.begin);
  }
  if (!trial.variation.restart) return;
  for (const Interval& time : times)
    refuse_long_stop(scenario, measured, *trial.variation.restart, (time.begin + time.end) / 2);
}

}  // namespace notspot
