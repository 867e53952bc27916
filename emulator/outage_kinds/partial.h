// Only some packets die, in one direction or both, and nobody is told.
#pragma once

#include "emulator/links/gate.h"
#include "emulator/outage_kinds/outage_kind.h"

namespace notspot {

template <Gate::Victims victims>
class PartialOutage : public OutageKind {
 public:
  PartialOutage(const Variation& variation, OutageSite& site)
      : direction_{variation.direction}, gate_{site.gate()} {
    gate_.restrict_to(victims);
  }

  void begin(DeviceId device) override { gate_.close(device, direction_, {}); }
  void end(DeviceId device) override { gate_.open(device); }

  std::optional<Futility> futility() const override {
    if (gate_.packets_killed() > 0) return std::nullopt;
    if (victims == Gate::Victims::look_ups) return {{"no name was looked up in an outage"}};
    return {{"no packet in an outage was over " + std::to_string(largest_small_packet) + " bytes"}};
  }

 private:
  Direction direction_;
  Gate& gate_;
};

}  // namespace notspot
