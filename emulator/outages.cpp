#include "emulator/outages.h"

#include <fmt/core.h>

#include <algorithm>

#include "emulator/links/gate.h"
#include "emulator/recorder.h"
#include "history/network_events.h"

namespace notspot {
namespace {

Field cause_field(const PlannedOutage& outage) {
  return Field::text("cause", outage.crossing ? "zone" : "sampled");
}

Field cause_field(const FieldOutage& outage) {
  return Field::text("cause", outage.cause == FieldOutage::Cause::geometry ? "geometry" : "trace");
}

// The device that an event is about, which need not be the one that logged it.
std::string_view subject_of(const Event& event) {
  for (const std::string_view name : {"source", "about", "to"})
    if (const auto device = event.field(name)) return *device;
  return event.device;
}

}  // namespace

Outages::Outages(const Scenario& scenario, const Variation& variation, const Schedule& schedule,
                 Seed seed, Network& network, const EventSink& sink)
    : scenario_{scenario},
      variation_{variation},
      schedule_{schedule},
      sink_{sink},
      site_{network, seed, [this](DeviceId device) { happened(device, on_send); }},
      kinds_{outage_kinds_of(variation, site_)},
      links_(scenario.devices.size()) {
  if (variation.fade || variation.cut_on == on_send) site_.gate();
  if (variation.cut_on || variation.second_outage)
    for (DeviceId id = 0; id < links_.size(); ++id) by_name_[scenario.devices[id].name] = id;
  for (const PlannedOutage& outage : schedule.outages)
    if (from_power_on(outage)) sever(outage.device);
}

Outages::~Outages() = default;

bool Outages::from_power_on(const PlannedOutage& outage) const {
  return variation_.offline_at_power_on && outage.crossing && outage.time.begin == Duration::zero();
}

bool Outages::waits(const PlannedOutage& outage) const {
  return variation_.cut_on && outage.crossing && !from_power_on(outage);
}

// The field's outages begin before any other ends, and end after any other begins, so that two
// which touch are one.
void Outages::cue_returns() {
  for (const FieldOutage& outage : schedule_.field_outages)
    schedule_at(outage.time.begin, [this, &outage] { begin(outage); });
  for (const PlannedOutage& outage : schedule_.outages)
    if (!waits(outage)) schedule_at(outage.time.end, [this, &outage] { end(outage); });
}

void Outages::cue_cuts(Began began) {
  began_ = std::move(began);
  for (const PlannedOutage& outage : schedule_.outages)
    schedule_at(outage.time.begin, [this, &outage] { begin(outage); });
  for (const FieldOutage& outage : schedule_.field_outages)
    if (outage.ends())
      schedule_at(outage.time.end,
                  [this, &outage] { restore(outage.device, cause_field(outage)); });
}

// It is as it was drawn or recorded, whatever the variation.
void Outages::begin(const FieldOutage& outage) {
  LinkState& link = links_[outage.device];
  const bool unplugs = outage.cause != FieldOutage::Cause::silence;
  const bool worsens = unplugs && is_partial_drop(to_string(drop_of(variation_)));
  if (link.outages++ == 0 || worsens)
    Recorder{sink_, scenario_.devices[outage.device].name}.record(events::link_down,
                                                                  {cause_field(outage)});
  if (unplugs) site_.unplug(outage.device, true);
}

void Outages::begin(const PlannedOutage& outage) {
  const Duration length = outage.time.length();
  const bool fades = outage.crossing && variation_.fade && !from_power_on(outage);
  const Duration fade = fades ? std::min(*variation_.fade, length) : Duration::zero();
  if (!waits(outage)) {
    cut(outage.device, fade, describe(outage));
    if (outage.crossing) began_(outage);
    return;
  }
  await(outage.device, *variation_.cut_on, cut_patience, [=, this, &outage](Field trigger) {
    schedule_at(simulated_now() + length, [this, &outage] { end(outage); });
    std::vector<Field> fields = describe(outage);
    fields.push_back(std::move(trigger));
    cut(outage.device, fade, std::move(fields));
    began_(outage);
  });
}

void Outages::end(const PlannedOutage& outage) {
  const DeviceId device = outage.device;
  restore(device, cause_field(outage));
  if (!outage.crossing || !variation_.second_outage) return;
  await(device, events::stored, scenario_.recover, [this, device](Field trigger) {
    const Field cause = Field::text("cause", "second");
    schedule_at(simulated_now() + *variation_.second_outage,
                [this, device, cause] { restore(device, cause); });
    cut(device, {}, {cause, std::move(trigger)});
  });
}

// An outage whose event never comes still happens, and the history says so.
void Outages::await(DeviceId device, std::string_view event, Duration patience,
                    std::function<void(Field trigger)> action) {
  LinkState& link = links_[device];
  link.awaited = event;
  link.on_awaited = [action = std::move(action), name = link.awaited](bool came) {
    action(Field::text(came ? "on" : "waited-for", name));
  };
  link.patience.start(patience, [&link] { std::exchange(link.on_awaited, {})(false); });
}

void Outages::see(const Event& event) {
  if (by_name_.empty()) return;
  if (const auto subject = by_name_.find(subject_of(event)); subject != by_name_.end())
    happened(subject->second, event.kind);
}

// The cut comes at the same moment, but once the software has finished what it was doing.
void Outages::happened(DeviceId device, std::string_view event) {
  LinkState& link = links_[device];
  if (!link.on_awaited || link.awaited != event) return;
  link.patience.cancel();
  schedule_at(simulated_now(), [act = std::exchange(link.on_awaited, {})] { act(true); });
}

std::vector<Field> Outages::describe(const PlannedOutage& outage) const {
  std::vector<Field> fields{cause_field(outage)};
  if (!outage.crossing) return fields;
  const std::vector<Step>& steps = scenario_.process.steps;
  const std::string& entry = steps[outage.crossing->pair.entry].name;
  fields.push_back(Field::text("entry", from_power_on(outage) ? "power-on" : entry));
  fields.push_back(Field::text("exit", steps[outage.crossing->pair.exit].name));
  return fields;
}

void Outages::cut(DeviceId device, Duration fade, std::vector<Field> fields) {
  LinkState& link = links_[device];
  if (link.outages++ > 0) return sever(device);
  if (const Drop drop = drop_of(variation_); drop != Drop::silent)
    fields.push_back(Field::text("drop", to_string(drop)));
  if (variation_.direction != Direction::both)
    fields.push_back(Field::text("direction", to_string(variation_.direction)));
  if (fade > Duration::zero()) fields.push_back(Field::json("fade", format_seconds(fade)));
  Recorder{sink_, scenario_.devices[device].name}.record(events::link_down, std::move(fields));
  if (fade == Duration::zero()) return sever(device);
  site_.gate().close(device, variation_.direction, fade);
  link.fading.start(fade, [this, device] { sever(device); });
}

void Outages::sever(DeviceId device) {
  if (std::exchange(links_[device].severed, true)) return;
  kinds_.drop.kind->begin(device);
}

void Outages::restore(DeviceId device, Field cause) {
  LinkState& link = links_[device];
  if (--link.outages > 0) return;
  const bool fading = link.fading.pending();
  link.fading.cancel();
  if (variation_.fade) site_.gate().open(device);
  const bool severed = std::exchange(link.severed, false);
  if (severed || fading) {
    come_back(device);
    if (severed) kinds_.drop.kind->end(device);
  }
  site_.unplug(device, false);  // After an outage of the field.
  std::vector<Field> fields = site_.take_said();
  fields.insert(fields.begin(), std::move(cause));
  Recorder{sink_, scenario_.devices[device].name}.record(events::link_up, std::move(fields));
}

// Before the way is open, so that the software never meets the old state again.
void Outages::come_back(DeviceId device) {
  if (variation_.comeback != Comeback::same)
    site_.say(Field::text("return", to_string(variation_.comeback)));
  kinds_.comeback.kind->end(device);
  if (std::exchange(returned_, true) || !variation_.clock_step) return;
  step_clock_(*variation_.clock_step);
  site_.say(Field::json("clock-step", fmt::format("{}", to_seconds(*variation_.clock_step))));
}

void Outages::finish() {
  const std::vector<VariationPart> parts = variation_parts(variation_);
  for (const ChosenKind* chosen : {&kinds_.drop, &kinds_.comeback}) {
    const std::optional<Futility> futility = chosen->kind->futility();
    if (!futility || !returned_) continue;
    const std::string_view key = futility->key.empty() ? chosen->key : futility->key;
    const std::string& value = std::ranges::find(parts, key, &VariationPart::key)->value;
    Recorder{sink_, {}}.record(
        events::no_effect,
        {Field::text("vary", key), Field::text("value", value), Field::text("why", futility->why)});
  }
}

}  // namespace notspot
