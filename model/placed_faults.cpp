#include "model/placed_faults.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/lists.h"

namespace notspot {
namespace {

struct DownTime {
  Interval time;
  Duration lag{};  // Behind the process, for a member of a fleet.
};

// By device, in order, with those that overlap made one.
std::vector<std::vector<DownTime>> down_times(const Scenario& scenario, const Schedule& schedule) {
  std::vector<std::vector<DownTime>> all(scenario.devices.size());
  for (const PlannedOutage& outage : schedule.outages)
    all[outage.device].push_back(
        {outage.time,
         outage.crossing ? lag_of(scenario.devices[outage.device], outage.device) : Duration{}});
  for (const FieldOutage& outage : schedule.field_outages)
    all[outage.device].push_back({outage.time});
  for (std::vector<DownTime>& own : all) {
    std::ranges::stable_sort(own, {}, [](const DownTime& down) { return down.time.begin; });
    for (const DownTime& down : std::exchange(own, {})) {
      if (own.empty() || own.back().time.end < down.time.begin) own.push_back(down);
      own.back().time.end = std::max(own.back().time.end, down.time.end);
    }
  }
  return all;
}

// A visit that takes no time meets the outage that it lies in.
bool meets_any(const DownTime& down, const std::vector<Interval>& visits) {
  const Interval time{down.time.begin - down.lag, down.time.end - down.lag};
  for (auto visit = std::ranges::lower_bound(visits, time.begin, {}, &Interval::end);
       visit != visits.end() && visit->begin <= time.end; ++visit)
    if (visit->begin == visit->end || (visit->end > time.begin && visit->begin < time.end))
      return true;
  return false;
}

}  // namespace

std::vector<PlacedFault> faults_of(const AppSettings& app) {
  std::vector<PlacedFault> faults;
  std::set<std::pair<std::string, FaultPlace>> seen;
  const auto add = [&](const PlacedFault& fault) {
    if (seen.emplace(fault.name.value, fault.place).second) faults.push_back(fault);
  };
  for (const Located<std::string>& name : app.faults) add({name});
  for (const PlacedFault& fault : app.placed_faults) add(fault);
  return faults;
}

AppSettings with_faults(AppSettings app, const std::vector<PlacedFault>& faults) {
  app.faults.clear();
  app.placed_faults.clear();
  for (const PlacedFault& fault : faults) {
    if (fault.place.anywhere())
      app.faults.push_back(fault.name);
    else
      app.placed_faults.push_back(fault);
  }
  return app;
}

std::string describe_fault(const Process& process, const PlacedFault& fault) {
  const auto part = [&](const std::string& word, const std::optional<StepId>& step) {
    return step ? word + process.steps[*step].name : "";
  };
  return fault.name.value + part(" from ", fault.place.entry) + part(" to ", fault.place.exit) +
         part(" in ", fault.place.step);
}

std::vector<Stretch> stretches_at(const FaultPlace& place, const Path& path,
                                  const std::vector<Crossing>& crossings) {
  std::vector<Stretch> stretches;
  if (!place.entry && !place.exit) {
    stretches.push_back({0, path.steps.size() - 1});
  } else {
    for (const Crossing& crossing : crossings)
      if (place.entry.value_or(crossing.pair.entry) == crossing.pair.entry &&
          place.exit.value_or(crossing.pair.exit) == crossing.pair.exit)
        stretches.push_back({crossing.first, crossing.last});
  }
  if (!place.step) return stretches;
  std::vector<Stretch> visits;
  for (const Stretch& stretch : stretches)
    for (std::size_t i = stretch.first; i <= stretch.last; ++i)
      if (path.steps[i] == *place.step) visits.push_back({i, i});
  return visits;
}

std::vector<ActingTimes> acting_times(const Scenario& scenario, const Zones& zones,
                                      const Trial& trial, const Schedule& schedule,
                                      const std::vector<PlacedFault>& faults) {
  std::vector<ActingTimes> by_device(scenario.devices.size());
  if (faults.empty()) return by_device;
  const std::vector<Crossing> crossings = crossings_of(trial.test.path, zones);
  std::map<std::string, std::set<std::size_t>> positions;
  for (const PlacedFault& fault : faults)
    for (const Stretch& stretch : stretches_at(fault.place, trial.test.path, crossings))
      for (std::size_t i = stretch.first; i <= stretch.last; ++i)
        positions[fault.name.value].insert(i);
  std::set<Duration> restarts{Duration::max()};
  for (const Visit& visit : schedule.visits)
    if (!scenario.process.steps[visit.step].actions.restart.empty())
      restarts.insert(visit.time.begin);

  const std::vector<std::vector<DownTime>> downs = down_times(scenario, schedule);
  for (const auto& [name, own] : positions) {
    const std::vector<Interval> visits =
        mapped(own, [&](std::size_t position) { return schedule.visits[position].time; });
    for (DeviceId device = 0; device < downs.size(); ++device) {
      for (auto down = downs[device].begin(); down != downs[device].end(); ++down) {
        if (!meets_any(*down, visits)) continue;
        Interval time{down->time.begin, *restarts.lower_bound(down->time.end)};
        if (time.begin == Duration::zero()) time.begin = Duration::min();  // With the warm-up.
        if (down + 1 != downs[device].end()) time.end = std::min(time.end, down[1].time.begin);
        by_device[device][name].push_back(time);
      }
    }
  }
  return by_device;
}

}  // namespace notspot
