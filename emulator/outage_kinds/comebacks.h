// What has changed when a link is back.
#pragma once

#include "emulator/links/nats.h"
#include "emulator/network.h"
#include "emulator/outage_kinds/outage_kind.h"
#include "emulator/programs/addresses.h"

namespace notspot {

class SameComeback : public OutageKind {
 public:
  SameComeback(const Variation&, OutageSite&) {}
  void begin(DeviceId) override {}
  void end(DeviceId) override {}
};

// A sandbox gets another address. An ns-3 node cannot, so it comes back behind a NAT that has one.
class NewAddressComeback : public SameComeback {
 public:
  NewAddressComeback(const Variation& variation, OutageSite& site)
      : SameComeback{variation, site}, site_{site}, network_{site.network()} {
    const Scenario& scenario = network_.scenario();
    if (has_programs(scenario) && !scenario.app.real_broker) return;
    for (DeviceId id = 0; id < scenario.devices.size(); ++id)
      if (const Device& device = scenario.devices[id];
          device.link && device.deployment.programs.empty())
        network_.nats().add(id);
  }

  void end(DeviceId device) override {
    Access& access = network_.access(device);
    access.renumber();
    if (access.changed)
      site_.say(Field::text("address", dotted(program_address(device, access.renumbered))));
    if (network_.nats().has(device))
      site_.say(Field::text("outer-address", dotted(network_.nats().renumber(device))));
  }

 private:
  OutageSite& site_;
  Network& network_;
};

class ForgottenComeback : public SameComeback {
 public:
  ForgottenComeback(const Variation& variation, OutageSite& site)
      : SameComeback{variation, site}, site_{site}, nats_{site.network().nats()} {
    const std::vector<Device>& devices = site.network().scenario().devices;
    for (DeviceId id = 0; id < devices.size(); ++id)
      if (devices[id].link) nats_.add(id);
  }

  void end(DeviceId device) override {
    const std::size_t flows = nats_.forget(device);
    site_.say(Field::integer("flows", static_cast<std::int64_t>(flows)));
    forgot_any_ = forgot_any_ || flows > 0;
  }

  std::optional<Futility> futility() const override {
    if (forgot_any_) return std::nullopt;
    return {{"no flow was open at a return"}};
  }

 private:
  OutageSite& site_;
  Nats& nats_;
  bool forgot_any_ = false;
};

}  // namespace notspot
