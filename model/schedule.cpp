#include "model/schedule.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "model/fair_trial.h"
#include "model/field/field_outages.h"
#include "model/path_parts.h"

namespace notspot {
namespace {

// One device's link as a two-state Markov chain in continuous time.
class LinkChain {
 public:
  LinkChain(Seed seed, Duration burst) : random_{seed}, burst_{to_seconds(burst)} {}

  // The down intervals within `time`, whose expected share of it is exactly `outage`.
  std::vector<Interval> sample(Interval time, double outage) {
    enter(time.begin, outage);
    std::vector<Interval> down;
    for (Duration now = time.begin; now < time.end;) {
      const double left = to_seconds(time.end - now);
      const double mean = down_ ? burst_ : burst_ * (1 - outage) / outage;
      const double stay = outage == 1 ? left : random_.exponential(mean);
      const Duration until = stay < left ? now + from_seconds(stay) : time.end;
      if (down_ && until > now) down.push_back({now, until});
      if (stay < left) down_ = !down_;
      now = until;
    }
    until_ = time.end;
    return down;
  }

 private:
  // Changes the state as seldom as will make it down with the new probability. Even a step that
  // is shorter than a burst then has its own share of down time.
  void enter(Duration now, double outage) {
    if (now != until_) {
      down_ = false;
      outage_ = 0;
    }
    if (!down_ && outage > outage_) down_ = random_.uniform() < (outage - outage_) / (1 - outage_);
    if (down_ && outage < outage_) down_ = random_.uniform() < outage / outage_;
    outage_ = outage;
  }

  Random random_;
  double burst_;
  bool down_ = false;
  double outage_ = 0;
  Duration until_{};
};

class Planner {
 public:
  Planner(const Scenario& scenario, const Trial& trial, Seed seed)
      : scenario_{scenario}, trial_{trial}, last_outage_(scenario.devices.size()) {
    for (const Device& device : scenario.devices)
      chains_.emplace_back(derive_seed(seed, "outages of " + device.name), scenario.burst);
  }

  Schedule plan(const std::vector<Crossing>& crossings) {
    if (trial_.variation.offline_at_power_on && !crossings.empty())
      never_online_ = linked_devices(crossings.front());
    for (const Crossing& crossing : crossings) {
      walk_to(crossing.first);
      cross(crossing);
    }
    walk_to(trial_.test.path.steps.size());
    advance(std::max(back_end_runs_at_ - now_, Duration::zero()) + scenario_.recover);
    await_recovery();
    schedule_.end = now_;
    std::stable_sort(schedule_.outages.begin(), schedule_.outages.end(),
                     [](const auto& a, const auto& b) { return a.time.begin < b.time.begin; });
    return std::move(schedule_);
  }

 private:
  const Step& step_at(std::size_t position) const {
    return scenario_.process.steps[trial_.test.path.steps[position]];
  }

  double outage_at(std::size_t position) const {
    const Step& step = step_at(position);
    if (!scenario_.devices[step.device].link || never_online_.contains(step.device)) return 0;
    return modelled_outage(scenario_.process, trial_.test.path, position);
  }

  void walk_to(std::size_t position) {
    while (schedule_.visits.size() < position)
      visit(step_at(schedule_.visits.size()).duration, scenario_.outages != OutageMode::zones);
  }

  void visit(Duration duration, bool sampled) {
    const std::size_t position = schedule_.visits.size();
    const double outage = sampled ? outage_at(position) : 0;
    if (outage > 0) await_recovery();
    const Interval time = advance(duration);
    schedule_.visits.push_back({trial_.test.path.steps[position], time});
    for (const Restart& restart : step_at(position).actions.restart) note_stop(restart, time.begin);
    if (outage == 0) return;
    if (to_seconds(duration) * outage * (1 - outage) > to_seconds(scenario_.burst) * most_outages)
      refuse_outages();
    for (const DeviceId device : members_of(scenario_.devices, step_at(position).device))
      for (const Interval& down : chains_[device].sample(time, outage)) add_outage({device, down});
  }

  void cross(const Crossing& crossing) {
    const std::set<DeviceId> devices = linked_devices(crossing);
    const bool sampled = scenario_.outages == OutageMode::sampled;
    await_recovery();
    const Duration begin = now_;
    for (const Duration duration : durations(crossing)) visit(duration, sampled);
    if (now_ == begin) refuse(crossing, "takes no time", "give one of its steps a duration");
    if (const auto& restart = trial_.variation.restart) note_stop(*restart, (begin + now_) / 2);
    Duration last_return = now_;
    for (const DeviceId device : sampled ? std::set<DeviceId>{} : devices) {
      const Duration lag = lag_of(scenario_.devices[device], device);
      const Duration from = never_online_.erase(device) > 0 ? Duration::zero() : begin + lag;
      add_outage({device, {from, now_ + lag}, crossing});
      last_return = std::max(last_return, now_ + lag);
    }
    recovered_at_ = last_return + allowance(now_ - begin) + scenario_.recover;
  }

  void note_stop(const Restart& restart, Duration at) {
    if (stops_back_end(scenario_, restart))
      back_end_runs_at_ = std::max(back_end_runs_at_, at + restart.down);
  }

  // The most by which outages that wait for an event can end later than planned.
  Duration allowance(Duration crossing) const {
    const Variation& variation = trial_.variation;
    const std::optional<Duration> second = second_outage_of(variation, crossing);
    return (variation.cut_on ? cut_patience : Duration{}) +
           (variation.cut_at ? cut_patience : Duration{}) +
           (second ? scenario_.recover + *second : Duration{});
  }

  std::set<DeviceId> linked_devices(const Crossing& crossing) const {
    std::set<DeviceId> devices;
    for (std::size_t i = crossing.first; i <= crossing.last; ++i)
      if (const DeviceId device = step_at(i).device;
          scenario_.devices[device].link && !devices.contains(device))
        for (const DeviceId member : members_of(scenario_.devices, device)) devices.insert(member);
    if (devices.empty()) {
      refuse(crossing, "has no device with a link to lose",
             fmt::format("give '{}' a link, such as 'link: plain', or lower the outage",
                         scenario_.devices[step_at(crossing.first).device].name));
    }
    return devices;
  }

  // Of the crossing's steps, scaled so that they add up exactly to the variation's length.
  std::vector<Duration> durations(const Crossing& crossing) const {
    std::vector<Duration> lengths;
    double total = 0;
    for (std::size_t i = crossing.first; i <= crossing.last; ++i)
      total += to_seconds(lengths.emplace_back(step_at(i).duration));
    if (!trial_.variation.outage) return lengths;
    const Duration wanted = *trial_.variation.outage;
    double share = 0;
    Duration given{};
    for (Duration& length : lengths) {
      share += total > 0 ? to_seconds(length) / total : 1.0 / static_cast<double>(lengths.size());
      const Duration until = std::min(wanted, from_seconds(to_seconds(wanted) * share));
      length = (&length == &lengths.back() ? wanted : until) - given;
      given += length;
    }
    return lengths;
  }

  void await_recovery() { advance(std::max(recovered_at_ - now_, Duration::zero())); }

  Interval advance(Duration duration) {
    now_ += duration;
    if (now_ > longest_trial) {
      throw InputError{{scenario_.source.file},
                       fmt::format("trial {} lasts over the limit of {}", trial_.name,
                                   format_duration(longest_trial)),
                       "shorten its steps, 'recover' or 'vary.outage'"};
    }
    return {now_ - duration, now_};
  }

  // Outages that touch are one outage.
  void add_outage(const PlannedOutage& outage) {
    std::optional<std::size_t>& last = last_outage_[outage.device];
    if (last && schedule_.outages[*last].time.end == outage.time.begin) {
      PlannedOutage& earlier = schedule_.outages[*last];
      earlier.time.end = outage.time.end;
      if (!earlier.crossing) earlier.crossing = outage.crossing;
      return;
    }
    if (schedule_.outages.size() == most_outages) refuse_outages();
    last = schedule_.outages.size();
    schedule_.outages.push_back(outage);
  }

  [[noreturn]] void refuse_outages() const {
    throw InputError{{scenario_.source.file},
                     fmt::format("trial {} has over {} outages", trial_.name, most_outages),
                     "raise 'burst', or shorten the steps"};
  }

  [[noreturn]] void refuse(const Crossing& crossing, std::string_view why, std::string hint) const {
    const Step& entry = step_at(crossing.first);
    throw InputError{entry.where,
                     fmt::format("the crossing from '{}' to '{}' {}", entry.name,
                                 step_at(crossing.last).name, why),
                     std::move(hint)};
  }

  const Scenario& scenario_;
  const Trial& trial_;
  std::vector<LinkChain> chains_;
  std::vector<std::optional<std::size_t>> last_outage_;
  std::set<DeviceId> never_online_;  // Until their first crossing is planned.
  Schedule schedule_;
  Duration now_{};
  Duration recovered_at_{};
  Duration back_end_runs_at_{};
};

}  // namespace

Duration lag_of(const Device& device, DeviceId id) {
  if (!device.fleet) return {};
  return device.fleet->spread * static_cast<std::int64_t>(id - device.fleet->first) /
         static_cast<std::int64_t>(device.fleet->count - 1);
}

Schedule make_schedule(const Scenario& scenario, const Zones& zones, const Trial& trial,
                       Seed seed) {
  const std::vector<Crossing> crossings = crossings_of(trial.test.path, zones);
  Schedule schedule = Planner{scenario, trial, seed}.plan(crossings);
  schedule.seed = seed;
  check_fairness(scenario, trial, crossings, schedule.visits);
  return with_field_outages(scenario, std::move(schedule), !crossings.empty());
}

}  // namespace notspot
