#include "emulator/outages.h"

#include <fmt/core.h>

#include <algorithm>

#include "emulator/links/gate.h"
#include "emulator/network.h"
#include "emulator/packet_watch.h"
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
  return (variation_.cut_on || variation_.cut_at) && outage.crossing && !from_power_on(outage);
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
  if (link.outages == 0) link.began_in_field = true;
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
  const auto cut_now = [=, this, &outage](std::vector<Field> fields) {
    schedule_at(simulated_now() + length, [this, &outage] { end(outage); });
    const std::vector<Field> described = describe(outage);
    fields.insert(fields.begin(), described.begin(), described.end());
    cut(outage.device, fade, std::move(fields));
    began_(outage);
  };
  const auto cut_at_packet = [=, this, &outage](const std::vector<Field>& on_event) {
    if (!variation_.cut_at) return cut_now(on_event);
    await(outage.device, "cut-at", *variation_.cut_at, cut_patience,
          [=](std::vector<Field> fields) {
            fields.insert(fields.begin(), on_event.begin(), on_event.end());
            cut_now(std::move(fields));
          });
  };
  if (!variation_.cut_on) return cut_at_packet({});
  await(outage.device, *variation_.cut_on, cut_patience, cut_at_packet);
}

void Outages::end(const PlannedOutage& outage) {
  const DeviceId device = outage.device;
  restore(device, cause_field(outage));
  if (!outage.crossing) return;
  if (aside_) packets().note_from_now(device);
  const Interval crossing{schedule_.visits[outage.crossing->first].time.begin,
                          schedule_.visits[outage.crossing->last].time.end};
  const std::optional<Duration> length = second_outage_of(variation_, crossing.length());
  if (!length) return;
  const auto cut_again = [this, device, length](std::vector<Field> fields) {
    const Field cause = Field::text("cause", "second");
    schedule_at(simulated_now() + *length, [this, device, cause] { restore(device, cause); });
    fields.insert(fields.begin(), cause);
    cut(device, {}, std::move(fields));
  };
  if (const std::optional<PacketCut>& at = variation_.second_cut_at)
    await(device, "second-cut-at", *at, scenario_.recover, cut_again);
  else
    await(device, events::stored, scenario_.recover, cut_again);
}

// An outage whose event never comes still happens, and the history says so.
void Outages::await(DeviceId device, std::string_view event, Duration patience, Triggered action) {
  LinkState& link = links_[device];
  link.awaited = event;
  link.on_awaited = [action = std::move(action), name = link.awaited](bool came) {
    action({Field::text(came ? "on" : "waited-for", name)});
  };
  link.patience.start(patience, [&link] { std::exchange(link.on_awaited, {})(false); });
}

void Outages::await(DeviceId device, std::string_view key, const PacketCut& at, Duration patience,
                    Triggered action) {
  packets().await(
      device, at, patience,
      [this, key, at, action = std::move(action)](const std::optional<std::string>& packet) {
        std::vector fields{Field::text("cut-at", to_string(at))};
        if (packet) {
          keys_that_met_a_packet_.insert(key);
          fields.push_back(Field::text("packet", *packet));
        }
        action(std::move(fields));
      });
}

// It costs time for every packet, so it is made when it is first needed.
PacketWatch& Outages::packets() {
  using Condition = PacketWatch::Condition;
  const auto link_of = [this](DeviceId device) {
    if (site_.is_unplugged(device)) return Condition::dead;
    return links_[device].outages > 0 ? Condition::down : Condition::up;
  };
  if (!packets_) packets_ = std::make_unique<PacketWatch>(site_.network().backbone(), link_of);
  return *packets_;
}

void Outages::note_packets(EventSink aside) { aside_ = std::move(aside); }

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
  // The history has the outage as total, so it must not leak once a trace's silence is over.
  if (link.began_in_field && is_partial_drop(to_string(drop_of(variation_))))
    site_.unplug(device, true);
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
  link.began_in_field = false;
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
  for (const ChosenKind* chosen : {&kinds_.drop, &kinds_.comeback})
    if (const std::optional<Futility> futility = chosen->kind->futility(); futility && returned_)
      record_no_effect(futility->key.empty() ? chosen->key : futility->key, futility->why);
  if (returned_ && variation_.cut_at && !keys_that_met_a_packet_.contains("cut-at"))
    record_no_effect("cut-at", "that packet did not come before a cut");
  // A run that a crash has cut short may end while the packet is still awaited.
  if (variation_.second_cut_at && simulated_now() >= schedule_.end &&
      !keys_that_met_a_packet_.contains("second-cut-at"))
    record_no_effect("second-cut-at", "that packet did not come after a return");
  if (!packets_ || !aside_) return;
  for (const std::vector<Field>& note : packets_->notes())
    Recorder{aside_, {}}.record(events::packet_noted, note);
}

void Outages::record_no_effect(std::string_view key, std::string_view why) const {
  const std::vector<VariationPart> parts = variation_parts(variation_);
  const std::string& value = std::ranges::find(parts, key, &VariationPart::key)->value;
  Recorder{sink_, {}}.record(
      events::no_effect,
      {Field::text("vary", key), Field::text("value", value), Field::text("why", why)});
}

}  // namespace notspot
