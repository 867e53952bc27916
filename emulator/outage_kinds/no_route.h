// The link dies, and the device's interface loses its carrier, its address and its routes.
#pragma once

#include "emulator/network.h"
#include "emulator/outage_kinds/outage_kind.h"

namespace notspot {

class NoRouteOutage : public OutageKind {
 public:
  NoRouteOutage(const Variation& variation, OutageSite& site)
      : site_{site}, one_way_{variation.direction != Direction::both} {}

  void begin(DeviceId device) override {
    began_ = true;
    site_.unplug(device, true);
    site_.network().access(device).enter(Access::State::no_route);
  }
  void end(DeviceId device) override {
    site_.unplug(device, false);
    site_.network().access(device).enter(Access::State::open);
  }

  std::optional<Futility> futility() const override {
    if (!began_) return {{"no outage outlasted its fade"}};
    if (!one_way_) return std::nullopt;
    return {{"an interface with no route carries nothing either way", "direction"}};
  }

 private:
  OutageSite& site_;
  bool one_way_;
  bool began_ = false;
};

}  // namespace notspot
