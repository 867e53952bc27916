// Packets die, and both ends of each TCP connection learn of it at once.
#pragma once

#include "emulator/network.h"
#include "emulator/outage_kinds/silent.h"

namespace notspot {

class ResetOutage : public SilentOutage {
 public:
  ResetOutage(const Variation& variation, OutageSite& site)
      : SilentOutage{variation, site},
        connections_{site.gate()},
        scenario_{site.network().scenario()} {}

  void begin(DeviceId device) override {
    SilentOutage::begin(device);
    connections_.reset_connections(device);
  }

  // The built-in software speaks nothing but TCP.
  std::optional<Futility> futility() const override {
    if (connections_.has_reset_any() || !(has_programs(scenario_) || has_applications(scenario_)))
      return std::nullopt;
    return {{"no TCP connection was open at a cut, so the outage was silent"}};
  }

 private:
  Gate& connections_;
  const Scenario& scenario_;
};

}  // namespace notspot
