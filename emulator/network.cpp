#include "emulator/network.h"

#include <ns3/node.h>

#include <algorithm>

#include "emulator/links/backbone.h"
#include "emulator/links/flow_log.h"
#include "emulator/links/link_driver.h"
#include "emulator/links/nats.h"
#include "model/property.h"

namespace notspot {
namespace {

std::unique_ptr<LinkDriver> make_driver(LinkKind kind, Backbone& backbone) {
  switch (kind) {
    case LinkKind::plain: return make_plain_driver(backbone);
    case LinkKind::wifi: return make_wifi_driver(backbone);
    case LinkKind::lte: return make_lte_driver(backbone);
    case LinkKind::lr_wpan: return make_lr_wpan_driver(backbone);
  }
  throw std::logic_error{"unknown kind of link"};
}

// The link of a device that has none to lose.
const Link fixed_wire{.rate = {1'000'000'000}, .delay = std::chrono::milliseconds{1}};

}  // namespace

Network::Network(const Scenario& scenario, const EventSink& sink,
                 const std::optional<std::filesystem::path>& capture_folder, Seed seed)
    : scenario_{scenario},
      backbone_{std::make_unique<Backbone>(scenario, capture_folder, seed)},
      driver_of_(scenario.devices.size()),
      access_(scenario.devices.size()) {
  for (DeviceId id = 0; id < scenario.devices.size(); ++id) {
    if (id == hub()) continue;
    const Device& device = scenario.devices[id];
    const Link& link = device.link ? *device.link : fixed_wire;
    std::unique_ptr<LinkDriver>& driver = drivers_[link.kind];
    if (!driver) driver = make_driver(link.kind, *backbone_);
    driver->attach(id, link, Recorder{sink, device.name});
    driver_of_[id] = driver.get();
    // Were it none, software that tries again at once would stop the clock.
    access_[id].round_trip = std::max(2 * link.delay, fixed_wire.delay);
  }
  nats_ = std::make_unique<Nats>(scenario, *backbone_, sink);
  if (!scenario.logged_events.contains(events::link_flow)) return;
  flows_ = std::make_unique<FlowLog>(scenario, *backbone_, sink);
  for (DeviceId id = 0; id < access_.size(); ++id)
    access_[id].stopped = [this, id] { flows_->note_stopped(id); };
}

Network::~Network() = default;

DeviceId Network::hub() const { return backbone_->hub(); }

ns3::Ptr<ns3::Node> Network::node(DeviceId device) const { return backbone_->node(device); }

ns3::Ipv4Address Network::address(DeviceId device) const { return backbone_->address(device); }

void Network::route_to(DeviceId device, ns3::Ipv4Address subnet, ns3::Ipv4Mask mask) {
  backbone_->route_to(device, subnet, mask);
}

void Network::set_link(DeviceId device, bool up) { driver_of_.at(device)->set_up(device, up); }

void Network::finish() {
  for (const auto& [kind, driver] : drivers_) driver->finish();
  if (flows_) flows_->close();
}

void Network::close_captures() { backbone_->close_captures(); }

}  // namespace notspot
