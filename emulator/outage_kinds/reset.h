// Packets die, and both ends of each TCP connection learn of it at once.
#pragma once

#include "emulator/outage_kinds/silent.h"

namespace notspot {

class ResetOutage : public SilentOutage {
 public:
  ResetOutage(const Variation& variation, OutageSite& site)
      : SilentOutage{variation, site}, connections_{site.gate()} {}

  void begin(DeviceId device) override {
    SilentOutage::begin(device);
    connections_.reset_connections(device);
  }

 private:
  Gate& connections_;
};

}  // namespace notspot
