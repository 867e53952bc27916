#include "model/doubts.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/text/text.h"
#include "model/field/field_outages.h"
#include "model/field/recorded_link.h"
#include "model/placed_faults.h"

namespace notspot {
namespace {

using Doubts = std::vector<Diagnostic>;

constexpr double speed_of_sound = 343;  // Metres a second. No airliner is as fast.

void add_first_of(Doubts alike, Doubts& doubts) {
  if (alike.empty()) return;
  if (alike.size() > 1) alike[0].message += fmt::format(" (and {} more like it)", alike.size() - 1);
  doubts.push_back(std::move(alike[0]));
}

Doubts connected_steps_that_are_cut(const Scenario& scenario, const Zones& zones) {
  if (scenario.outages != OutageMode::zones && scenario.outages != OutageMode::both) return {};
  const Process& process = scenario.process;
  Doubts doubts;
  for (const Zone& zone : zones.zones) {
    for (const TransitionId id : zone.transitions) {
      const Transition& transition = process.transitions[id];
      std::vector<std::string> names;
      for (const StepId end : std::set{transition.from, transition.to})
        if (const Step& step = process.steps[end];
            step.states_outage && step.outage == 0 && scenario.devices[step.device].link)
          names.push_back("'" + step.name + "'");
      if (names.empty()) continue;
      doubts.push_back(
          {transition.where,
           fmt::format("the limited transition {} cuts the link for all of {}, despite 'outage: 0'",
                       describe_transition(process, id), joined(names, " and ")),
           "a crossing lasts from the beginning of its first step to the end of its last; for a "
           "drop between two steps, put a limited step between them"});
    }
  }
  return doubts;
}

// The most time that the step has in the variation that gives it least.
Duration least_time_for(const Scenario& scenario, const Zones& zones, StepId id) {
  const Duration modelled = scenario.process.steps[id].duration;
  if (!zones.zone_of_step[id] || scenario.vary.outage.empty()) return modelled;
  Duration least = Duration::max();
  for (const std::optional<Duration>& length : scenario.vary.outage)
    least = std::min(least, length.value_or(modelled));
  return least;
}

// Finds where a step's device can have been just before it.
class EarlierPlaces {
 public:
  EarlierPlaces(const Scenario& scenario, const Zones& zones)
      : scenario_{scenario},
        before_(scenario.process.steps.size()),
        seen_from_(before_.size(), before_.size()) {
    for (TransitionId id = 0; id < scenario.process.transitions.size(); ++id)
      if (const Transition& transition = scenario.process.transitions[id];
          zones.live_transition[id])
        before_[transition.to].push_back(transition.from);
  }

  double longest_way_to(StepId id) {
    const Process& process = scenario_.process;
    const Step& step = process.steps[id];
    double longest = 0;
    const auto consider = [&](const std::optional<Position>& from) {
      if (from) longest = std::max(longest, distance(*from, *step.at));
    };
    for (std::vector<StepId> open{id}; !open.empty() && work_ < most_work;) {
      const StepId later = open.back();
      open.pop_back();
      if (later == process.start) consider(scenario_.devices[step.device].at);
      for (const StepId earlier : before_[later]) {
        ++work_;
        if (std::exchange(seen_from_[earlier], id) == id) continue;
        if (const Step& other = process.steps[earlier]; other.device == step.device && other.at)
          consider(other.at);
        else
          open.push_back(earlier);
      }
    }
    return longest;
  }

 private:
  // A warning is not worth quadratic time on a huge model.
  static constexpr std::size_t most_work = 20'000'000;

  const Scenario& scenario_;
  std::vector<std::vector<StepId>> before_;
  std::vector<StepId> seen_from_;
  std::size_t work_ = 0;
};

Doubts impossible_moves(const Scenario& scenario, const Zones& zones) {
  Doubts doubts;
  EarlierPlaces places{scenario, zones};
  for (StepId id = 0; id < scenario.process.steps.size(); ++id) {
    const Step& step = scenario.process.steps[id];
    const Device& device = scenario.devices[step.device];
    if (!step.at || step.route || device.route || !zones.live_step[id]) continue;
    const double metres = places.longest_way_to(id);
    const Duration time = least_time_for(scenario, zones, id);
    if (metres <= speed_of_sound * to_seconds(time)) continue;
    const bool varied = time != step.duration;
    doubts.push_back(
        {step.where,
         fmt::format("'{}' moves {:.0f} m in {} in step '{}', an impossible speed{}",
                     declared_name(device), metres, format_duration(time), step.name,
                     time > Duration::zero()
                         ? fmt::format(" of {:.0f} m/s", metres / to_seconds(time))
                         : ""),
         varied ? "'vary.outage' shortens the steps of a crossing, and leaves their places"
                : "'at' is in metres, and is reached by the step's end; check it and 'duration'"});
  }
  return doubts;
}

Doubts nothing_in_reach(const Process& process, const Zones& zones) {
  if (!all_limited_parts_out_of_reach(zones)) return {};
  const Unreachable& parts = zones.unreachable;
  const auto names = part_names(process, parts.limited_steps, parts.limited_transitions);
  return {
      {parts.limited_steps.empty() ? process.transitions[parts.limited_transitions[0]].where
                                   : process.steps[parts.limited_steps[0]].where,
       "every limited part is out of reach, so no crossing can be tested: " + abridged(names, 10),
       "no path from the start to an end goes there; check 'start', 'ends', 'transitions' and any "
       "guards"}};
}

bool can_be_met(const FaultPlace& place, const Scenario& scenario, const Zones& zones) {
  if (!place.entry && !place.exit)
    return zones.live_step[*place.step] &&
           (zones.zone_of_step[*place.step] || scenario.outages != OutageMode::zones ||
            has_field_outages(scenario));
  const std::optional<std::size_t> zone =
      zones.zone_of_step[place.entry ? *place.entry : *place.exit];
  return zone && (!place.step || zones.zone_of_step[*place.step] == zone) &&
         std::ranges::any_of(zones.zones[*zone].pairs, [&](const BorderPair& pair) {
           return place.entry.value_or(pair.entry) == pair.entry &&
                  place.exit.value_or(pair.exit) == pair.exit;
         });
}

Doubts idle_faults(const Scenario& scenario, const Zones& zones) {
  Doubts doubts;
  for (const PlacedFault& fault : scenario.app.placed_faults)
    if (!can_be_met(fault.place, scenario, zones))
      doubts.push_back({fault.name.where,
                        fmt::format("no crossing meets the place of the defect {}",
                                    describe_fault(scenario.process, fault)),
                        "'notspot zones' lists the zones' steps, entries, exits and pairs"});
  return doubts;
}

}  // namespace

bool all_limited_parts_out_of_reach(const Zones& zones) {
  return zones.zones.empty() && !(zones.unreachable.limited_steps.empty() &&
                                  zones.unreachable.limited_transitions.empty());
}

std::vector<Diagnostic> doubts_about(const Scenario& scenario, const Zones& zones) {
  Doubts doubts = nothing_in_reach(scenario.process, zones);
  add_first_of(connected_steps_that_are_cut(scenario, zones), doubts);
  add_first_of(impossible_moves(scenario, zones), doubts);
  add_first_of(idle_faults(scenario, zones), doubts);
  // The members of a fleet share their trace.
  std::set<const RecordedLink*> traces;
  for (const Device& device : scenario.devices) {
    const RecordedLink* trace = device.link ? device.link->trace.get() : nullptr;
    if (trace && traces.insert(trace).second)
      doubts.insert(doubts.end(), trace->warnings.begin(), trace->warnings.end());
  }
  return doubts;
}

}  // namespace notspot
