#include "history/measurements.h"

#include <algorithm>
#include <cmath>

#include "history/event_form.h"
#include "history/network_events.h"
#include "model/property.h"

namespace notspot {
namespace {

using Measurements = std::map<std::string, double>;

void keep_worst(Measurements& measurements, const std::string& name, double value) {
  double& worst = measurements[name];
  worst = std::max(worst, value);
}

bool arrived(const Reading& reading) { return reading.stored.has_value(); }

// This finds the capacity whether a full cache drops its oldest readings or its newest.
Duration longest_kept_stretch(const Outage& outage, std::span<const Reading> readings) {
  Duration longest{};
  for (auto first = std::ranges::find_if(readings, arrived); first != readings.end();) {
    const auto gap = std::find_if_not(first, readings.end(), arrived);
    const Duration from = first == readings.begin() ? outage.begin : first->made.t;
    longest = std::max(longest, (gap == readings.end() ? outage.end : gap->made.t) - from);
    first = std::find_if(gap, readings.end(), arrived);
  }
  return longest;
}

// A notice belongs to an outage until the next one begins.
void measure_notices(Measurements& measurements, const HistoryIndex& index, const LinkLog& link,
                     std::span<const Notice> notices, const std::string& name) {
  const std::vector<Outage>& outages = link.outages();
  for (std::size_t i = 0; i < outages.size(); ++i) {
    const Outage& outage = outages[i];
    const Duration until = i + 1 < outages.size() ? outages[i + 1].begin : index.end;
    const auto told = first_told(notices, true, outage.begin, until);
    if (!told) continue;
    keep_worst(measurements, name, to_seconds(told->t - outage.begin));
    if (!outage.restored) continue;
    if (const auto back = first_told(notices, false, std::max(outage.end, told->t), until))
      keep_worst(measurements, name + "-return", to_seconds(back->t - outage.end));
  }
}

void measure_readings(Measurements& measurements, const DeviceLog& device) {
  if (device.readings.empty()) return;
  const auto add = [&measurements](const std::string& name, auto count) {
    measurements[name] += static_cast<double>(count);
  };
  std::size_t produced = 0;
  std::size_t only_due = 0;
  std::size_t stored = 0;
  std::size_t lost = 0;
  for (const Reading& reading : device.readings) {
    (reading.only_due ? only_due : produced) += reading.count;
    if (arrived(reading)) stored += reading.count;
    if (reading.fate == Fate::lost) lost += reading.count;
  }
  add("readings-produced", produced);
  if (only_due > 0) add("readings-never-logged", only_due);
  add("readings-stored", stored);
  add("readings-lost", lost);
  add("readings-duplicated", device.duplicates.size());
  if (device.collected) return;

  std::size_t peak = 0;
  for (const BacklogChange& change : backlog_of(device)) peak = std::max(peak, change.readings);
  keep_worst(measurements, "peak-backlog", static_cast<double>(peak));

  for (const Outage& outage : device.link.outages()) {
    std::optional<Duration> drained;
    for (const Reading& reading : device.readings_made_in(outage))
      if (reading.stored) drained = std::max(drained.value_or(outage.end), reading.stored->t);
    if (drained && outage.restored)
      keep_worst(measurements, "time-to-drain",
                 to_seconds(device.link.connected_time(outage.end, *drained)));
  }
}

// A figure for each device of a fleet would swamp every table.
constexpr std::size_t most_devices_measured_by_name = 10;

void measure_radios(Measurements& measurements, const HistoryIndex& index) {
  std::map<std::string_view, std::pair<double, double>> energy;
  for (const EventId id : index.others) {
    const Event& event = index.events[id];
    const auto number = [&](std::string_view name) {
      return number_field(event, name).value_or(0);
    };
    if (event.kind == events::radio_energy) {
      energy[event.device].first += number("joules");
      energy[event.device].second += number("active");
    } else if (event.kind == events::link_flow && number("packets") > 0) {
      keep_worst(measurements, "packets-lost-percent",
                 std::round(1e5 * number("lost") / number("packets")) / 1e3);
      if (event.field("delay")) keep_worst(measurements, "packet-delay", number("delay"));
      if (event.field("jitter")) keep_worst(measurements, "packet-jitter", number("jitter"));
    }
  }
  for (const auto& [device, joules] : energy) {
    keep_worst(measurements, "joules", joules.first);
    keep_worst(measurements, "joules-active", joules.second);
    if (energy.size() <= most_devices_measured_by_name)
      measurements["joules-of-" + std::string{device}] = joules.first;
  }
}

}  // namespace

std::optional<CacheHeld> measure_cache(const HistoryIndex& index) {
  std::optional<CacheHeld> longest_whole;
  std::optional<CacheHeld> shortest_broken;
  for (const auto& [name, device] : index.devices) {
    for (const Outage& outage : device.link.outages()) {
      const auto readings = device.readings_made_in(outage);
      if (readings.empty() || std::ranges::count(readings, Fate::pending, &Reading::fate) > 0)
        continue;
      if (std::ranges::count(readings, Standing::undecidable, &Reading::standing) > 0) continue;
      // What a restart wiped says nothing of the cache's size.
      const auto last_missing = std::find_if_not(readings.rbegin(), readings.rend(), arrived);
      if (last_missing != readings.rend() && device.restart_after(*last_missing)) continue;
      const Duration held = longest_kept_stretch(outage, readings);
      if (!std::ranges::all_of(readings, arrived)) {
        if (!shortest_broken || held < shortest_broken->length) shortest_broken = {held, true};
      } else if (!longest_whole || held > longest_whole->length) {
        longest_whole = {held, false};
      }
    }
  }
  return shortest_broken ? shortest_broken : longest_whole;
}

std::map<std::string, double> measure(const HistoryIndex& index) {
  Measurements measurements;
  for (const auto& [name, device] : index.devices) {
    measure_readings(measurements, device);
    for (const EventId id : device.memory)
      keep_worst(measurements, "peak-memory", number_field(index.events[id], "bytes").value_or(0));
    measure_notices(measurements, index, device.link, device.told_user, "time-to-notice");
    for (const auto& [peer, notices] : device.told_peers)
      measure_notices(measurements, index, device.link, notices, "time-to-tell-peers");
    for (const Outage& outage : device.link.outages()) {
      measurements["outages"] += 1;
      keep_worst(measurements, "longest-outage", to_seconds(outage.length()));
    }
  }
  const auto is_restart = [&](const Event& event) {
    return event.kind == events::restart ||
           (event.kind == events::program_stopped && !event.field(events::back_end_field) &&
            event.t != index.disturbed);
  };
  for (const EventId id : index.others) {
    const Event& event = index.events[id];
    if (event.kind == events::name_moved || event.kind == events::retired ||
        event.kind == events::nat_forgot || event.kind == events::nat_outlasted ||
        (is_restart(event) && !measurements.contains("outages")))
      measurements["other-faults"] += 1;
  }
  if (const std::size_t stops = index.back_end.outages().size(); stops > 0)
    measurements["other-faults"] += static_cast<double>(stops);
  measure_radios(measurements, index);
  if (const auto held = measure_cache(index)) measurements["cache-held"] = to_seconds(held->length);
  return measurements;
}

void measure_delays(Measurements& measurements, const HistoryIndex& index,
                    const Expectations& expect) {
  for (const auto& [name, device] : index.devices) {
    if (device.collected) continue;
    const LinkLog& link = device.link;
    std::optional<Duration> slowest;
    for (const Transaction& transaction : device.transactions)
      if (const auto& steps = transaction.steps; transaction.complete())
        slowest = std::max(slowest, std::optional{link.connected_time(steps.front().effect.t,
                                                                      steps.back().effect.t)});
    if (slowest) keep_worst(measurements, "time-to-finish-transaction", to_seconds(*slowest));

    slowest.reset();
    for (const Reading& reading : device.readings) {
      if (!reading.stored || reading.made_offline) continue;
      const Duration made = reading.made.t;
      const Outage* outage = link.latest_outage(made);
      if (outage && made >= outage->end + expect.smooth_return_after &&
          reading.stored->t - made > slowest && link.up_between(made, reading.stored->t))
        slowest = reading.stored->t - made;
    }
    if (slowest) keep_worst(measurements, "time-to-store-fresh", to_seconds(*slowest));
  }
}

bool is_time_measurement(std::string_view name) {
  return name.starts_with("time-") || name == "cache-held" || name == "longest-outage" ||
         name == "lag" || name == "packet-delay" || name == "packet-jitter";
}

}  // namespace notspot
