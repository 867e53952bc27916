// Packets die beyond the first hop, which answers them itself. A radio stays attached.
#pragma once

#include "emulator/links/gate.h"
#include "emulator/network.h"
#include "emulator/outage_kinds/outage_kind.h"

namespace notspot {

template <Access::State answer>
class FirstHopOutage : public OutageKind {
 public:
  FirstHopOutage(const Variation& variation, OutageSite& site)
      : network_{site.network()}, gate_{site.gate()}, direction_{variation.direction} {}

  // Where only the downlink fails, the device's packets pass the first hop.
  void begin(DeviceId device) override {
    gate_.close(device, is_portal ? Direction::both : direction_, {});
    if (is_portal || direction_ != Direction::downlink) network_.access(device).enter(answer);
  }
  void end(DeviceId device) override {
    gate_.open(device);
    network_.access(device).enter(Access::State::open);
  }

  std::optional<Futility> futility() const override {
    if (is_portal && direction_ != Direction::both)
      return {{"a portal lets nothing through either way", "direction"}};
    for (DeviceId id = 0; id < network_.scenario().devices.size(); ++id)
      if (network_.access(id).answered > 0) return std::nullopt;
    if (direction_ == Direction::downlink)
      return {{"the uplink stayed open, so the outage was silent"}};
    return {{"the device sent nothing that the first hop answers, so the outage was silent"}};
  }

 private:
  static constexpr bool is_portal = answer == Access::State::portal;

  Network& network_;
  Gate& gate_;
  Direction direction_;
};

}  // namespace notspot
