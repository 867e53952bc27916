// A point-to-point link to the hub.
#include <ns3/error-model.h>
#include <ns3/net-device.h>
#include <ns3/node.h>
#include <ns3/pointer.h>

#include <map>

#include "emulator/links/backbone.h"
#include "emulator/links/link_driver.h"

namespace notspot {
namespace {

class LoseEveryFrame : public ns3::ErrorModel {
  bool DoCorrupt(ns3::Ptr<ns3::Packet>) override { return IsEnabled(); }
  void DoReset() override {}
};

class PlainDriver : public LinkDriver {
 public:
  explicit PlainDriver(Backbone& backbone) : backbone_{backbone} {}

  void attach(DeviceId device, const Link& link, const Recorder&) override {
    const Hop hop = backbone_.add_wire(backbone_.node(device), link);
    const auto cut = ns3::CreateObject<LoseEveryFrame>();
    cut->Disable();
    hop.near.device->SetAttribute("ReceiveErrorModel", ns3::PointerValue{cut});
    hop.far.device->SetAttribute("ReceiveErrorModel", ns3::PointerValue{cut});
    cuts_[device] = cut;
    backbone_.connect(device, {hop});
  }

  void set_up(DeviceId device, bool up) override {
    if (up)
      cuts_.at(device)->Disable();
    else
      cuts_.at(device)->Enable();
  }

 private:
  Backbone& backbone_;
  std::map<DeviceId, ns3::Ptr<LoseEveryFrame>> cuts_;
};

}  // namespace

std::unique_ptr<LinkDriver> make_plain_driver(Backbone& backbone) {
  return std::make_unique<PlainDriver>(backbone);
}

}  // namespace notspot
