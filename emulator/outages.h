// Begins and ends outages, as the schedule plans and as the trial's variation shapes it.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

#include "emulator/clock.h"
#include "emulator/outage_kinds/outage_kind.h"
#include "history/event.h"
#include "model/schedule.h"

namespace notspot {

class PacketWatch;

class Outages {
 public:
  // Hears that a crossing's outage has begun, and for how long.
  using Began = std::function<void(const PlannedOutage&)>;

  // Devices that power on offline lose their link here, before any software runs.
  Outages(const Scenario& scenario, const Variation& variation, const Schedule& schedule, Seed seed,
          Network& network, const EventSink& sink);
  ~Outages();

  void cue_returns();
  void cue_cuts(Began began);

  // Some outages wait for an event of the software's.
  void see(const Event& event);

  // `step` moves the date, at the first return.
  void cue_clock_step(std::function<void(Duration)> step) { step_clock_ = std::move(step); }
  // Records each part of the variation that touched nothing.
  void finish();

  // Has finish() give `aside` the packets that followed the first return.
  void note_packets(EventSink aside);

 private:
  struct LinkState {
    int outages = 0;  // One that waited for an event may run into the next.
    bool severed = false;
    bool began_in_field = false;
    Timer fading;
    std::string awaited;  // An event, or on_send.
    std::function<void(bool came)> on_awaited;
    Timer patience;
  };

  // Gets the fields with which `link-down` says what was waited for.
  using Triggered = std::function<void(std::vector<Field>)>;

  bool from_power_on(const PlannedOutage& outage) const;
  bool waits(const PlannedOutage& outage) const;
  void begin(const PlannedOutage& outage);
  void begin(const FieldOutage& outage);
  void end(const PlannedOutage& outage);
  void await(DeviceId device, std::string_view event, Duration patience, Triggered action);
  void await(DeviceId device, std::string_view key, const PacketCut& at, Duration patience,
             Triggered action);
  PacketWatch& packets();
  void record_no_effect(std::string_view key, std::string_view why) const;
  void happened(DeviceId device, std::string_view event);
  std::vector<Field> describe(const PlannedOutage& outage) const;
  void cut(DeviceId device, Duration fade, std::vector<Field> fields);
  void sever(DeviceId device);
  void come_back(DeviceId device);
  void restore(DeviceId device, Field cause);

  const Scenario& scenario_;
  const Variation& variation_;
  const Schedule& schedule_;
  const EventSink& sink_;
  Began began_;
  std::function<void(Duration)> step_clock_;
  bool returned_ = false;
  OutageSite site_;
  OutageKinds kinds_;
  std::vector<LinkState> links_;
  std::unordered_map<std::string_view, DeviceId> by_name_;  // Empty unless some outage waits.
  std::unique_ptr<PacketWatch> packets_;
  std::set<std::string_view> keys_that_met_a_packet_;
  EventSink aside_;
};

}  // namespace notspot
