#include "model/field/field_outages.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/field/itinerary.h"
#include "model/field/reception.h"
#include "model/field/recorded_link.h"
#include "model/field/route.h"

namespace notspot {
namespace {

std::vector<const Playback*> playbacks_of(const Device& device) {
  std::vector<const Playback*> playbacks;
  if (!device.link || !device.link->trace) return playbacks;
  const RecordedLink& trace = *device.link->trace;
  if (trace.up.playback) playbacks.push_back(trace.up.playback.get());
  if (trace.down.playback && trace.down.playback != trace.up.playback)
    playbacks.push_back(trace.down.playback.get());
  return playbacks;
}

Duration longest_recording_in(const Scenario& scenario) {
  Duration longest{};
  for (const Device& device : scenario.devices) {
    if (device.route && has_radio(device))
      longest = std::max(longest, device.route->track.back().t);
    for (const Playback* playback : playbacks_of(device))
      longest = std::max(longest, playback->length());
  }
  return longest;
}

// Those that overlap or touch are one outage.
void add_united(std::vector<FieldOutage> found, std::vector<FieldOutage>& outages) {
  std::ranges::stable_sort(found, {}, [](const FieldOutage& outage) { return outage.time.begin; });
  for (const FieldOutage& outage : found) {
    if (&outage == found.data() || outages.back().time.end < outage.time.begin) {
      outages.push_back(outage);
      continue;
    }
    FieldOutage& whole = outages.back();
    whole.time.end = std::max(whole.time.end, outage.time.end);
    if (whole.cause == FieldOutage::Cause::silence) whole.cause = outage.cause;
  }
}

std::vector<FieldOutage> find_field_outages(const Scenario& scenario, const Schedule& schedule) {
  using enum FieldOutage::Cause;
  const bool placed = has_geometry(scenario);
  std::vector<FieldOutage> outages;
  for (DeviceId id = 0; id < scenario.devices.size(); ++id) {
    const Device& device = scenario.devices[id];
    std::vector<FieldOutage> found;
    for (const Playback* playback : playbacks_of(device))
      for (const Interval& time : playback->outages(schedule.field_end, most_outages + 1))
        found.push_back({id, time, playback->meters() ? silence : trace});
    if (placed && has_radio(device)) {
      const Reception reception{scenario.site, stations_for(scenario.site, *device.link),
                                schedule.seed};
      for (const Interval& time : reception.gaps(itinerary(scenario, schedule, id)))
        found.push_back({id, time, geometry});
    }
    if (outages.size() + found.size() > most_outages) {
      throw InputError{device.link->where, fmt::format("a trial has over {} outages", most_outages),
                       "raise the trace's 'gap', or shorten the steps"};
    }
    add_united(std::move(found), outages);
  }
  return outages;
}

void check_length(const Scenario& scenario, Duration length) {
  if (length <= longest_trial) return;
  throw InputError{{scenario.source.file},
                   fmt::format("with its traces and routes, a trial lasts over the limit of {}",
                               format_duration(longest_trial)),
                   "choose a part of them with 'from' and 'to'"};
}

}  // namespace

bool has_field_outages(const Scenario& scenario) {
  const bool geometry = has_geometry(scenario);
  return std::ranges::any_of(scenario.devices, [&](const Device& device) {
    return (geometry && has_radio(device)) || (device.link && device.link->trace);
  });
}

void clear_field(Scenario& scenario) {
  scenario.site = {};
  for (Device& device : scenario.devices) {
    device.at.reset();
    device.route.reset();
    if (device.link) device.link->trace.reset();
  }
  for (Step& step : scenario.process.steps) {
    step.at.reset();
    step.route.reset();
  }
}

Schedule with_field_outages(const Scenario& scenario, Schedule schedule, bool crosses_zones) {
  schedule.field_end = schedule.visits.empty() ? Duration::zero() : schedule.visits.back().time.end;
  if (scenario.outages == OutageMode::field) schedule.outages.clear();
  if (!has_field_outages(scenario)) return schedule;
  if (!crosses_zones)
    schedule.field_end = std::max(schedule.field_end, longest_recording_in(scenario));
  check_length(scenario, schedule.field_end);
  schedule.end = std::max(schedule.end, schedule.field_end + scenario.recover);

  schedule.field_outages = find_field_outages(scenario, schedule);
  for (const FieldOutage& outage : schedule.field_outages) {
    const Duration settled = outage.ends() ? outage.time.end : outage.time.begin;
    schedule.end = std::max(schedule.end, settled + scenario.recover);
  }
  check_length(scenario, schedule.end);
  return schedule;
}

}  // namespace notspot
