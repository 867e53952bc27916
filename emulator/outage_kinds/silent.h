// Packets die, in one direction or both, and nobody is told.
#pragma once

#include "emulator/links/gate.h"
#include "emulator/outage_kinds/outage_kind.h"

namespace notspot {

class SilentOutage : public OutageKind {
 public:
  // A link can cut itself only in both directions.
  SilentOutage(const Variation& variation, OutageSite& site)
      : site_{site},
        direction_{variation.direction},
        gate_{direction_ == Direction::both ? nullptr : &site.gate()} {}

  void begin(DeviceId device) override {
    gate_ ? gate_->close(device, direction_, {}) : site_.unplug(device, true);
  }
  void end(DeviceId device) override { gate_ ? gate_->open(device) : site_.unplug(device, false); }

 private:
  OutageSite& site_;
  Direction direction_;
  Gate* gate_;
};

}  // namespace notspot
