// An 802.15.4 node, one hop from a border router that is wired to the hub.
#include <ns3/double.h>
#include <ns3/propagation-delay-model.h>
#include <ns3/single-model-spectrum-channel.h>
#include <ns3/trace-helper.h>

#include <deque>
#include <map>

#include "emulator/links/attenuation.h"
#include "emulator/links/backbone.h"
#include "emulator/links/link_driver.h"
#include "emulator/links/lowpan_radio.h"
#include "emulator/links/site_loss.h"
#include "emulator/links/tunnel.h"
#include "model/radio_budget.h"

namespace notspot {
namespace {

constexpr LowpanRadio::ShortAddress router_address = 1;  // Its nodes have those that follow.

// A network without beacons has no sign of its router but acknowledgements. So a node polls when it
// has had none for a while, and takes the router for lost when several frames in a row got none.
constexpr std::chrono::seconds poll_period{5};
constexpr std::chrono::seconds poll_period_in_doubt{1};
constexpr int misses_until_lost = 3;

// It fills quickly: one sender gets about 135 small frames a second through, and an MQTT message
// with QoS 1 takes three or four.
ns3::Ptr<ns3::SpectrumChannel> make_pan_channel(const ns3::Ptr<Attenuation>& attenuation) {
  const auto loss = ns3::CreateObject<ns3::LogDistancePropagationLossModel>();
  loss->SetReference(lr_wpan_budget.reference_metres, lr_wpan_budget.reference_loss_db);
  loss->SetPathLossExponent(lr_wpan_budget.loss_exponent);
  loss->SetNext(attenuation);
  const auto channel = ns3::CreateObject<ns3::SingleModelSpectrumChannel>();
  channel->SetAttribute("MaxLossDb", ns3::DoubleValue{Attenuation::heard_db});
  channel->AddPropagationLossModel(loss);
  channel->SetPropagationDelayModel(ns3::CreateObject<ns3::ConstantSpeedPropagationDelayModel>());
  return channel;
}

// On a channel of its own.
struct BorderRouter {
  BorderRouter(Backbone& backbone, const Link& its_link, const ns3::Ptr<Attenuation>& attenuation)
      : link{its_link},
        channel{make_pan_channel(attenuation)},
        wire{backbone.add_wire(backbone.add_node(link.access_point), link)},
        radio{backbone,
              wire.far.device->GetNode(),
              channel,
              router_address,
              {.received = [this](LowpanRadio::ShortAddress from, const auto& packet) {
                tunnels.at(from)->arrive_at_gateway(packet);
              }}} {}

  Link link;
  ns3::Ptr<ns3::SpectrumChannel> channel;
  Hop wire;
  LowpanRadio radio;
  std::map<LowpanRadio::ShortAddress, const Tunnel*> tunnels;
};

class PanNode {
 public:
  PanNode(Backbone& backbone, BorderRouter& router, DeviceId device, Recorder recorder)
      : address_{static_cast<LowpanRadio::ShortAddress>(router_address + 1 +
                                                        router.tunnels.size())},
        recorder_{std::move(recorder)},
        radio_{backbone,
               backbone.node(device),
               router.channel,
               address_,
               {.received = [this](auto, const auto& packet) { tunnel_.arrive_at_device(packet); },
                .sent = [this](bool acknowledged) { count(acknowledged); }}},
        tunnel_{backbone, router.wire, device,
                [this, &router](const auto& packet) { router.radio.send(address_, packet); },
                [this](const auto& packet) { radio_.send(router_address, packet); }} {
    router.tunnels[address_] = &tunnel_;
    if (const auto file = backbone.capture(device, ns3::PcapHelper::DLT_IEEE802_15_4))
      radio_.capture(file);
    // Nodes do not all start at one moment.
    poll_after(address_ * Duration{std::chrono::milliseconds{37}} % poll_period);
  }

 private:
  void poll_after(Duration delay) {
    poll_.start(delay, [this] {
      poll_after(poll_period_in_doubt);
      radio_.poll(router_address);
    });
  }

  void count(bool acknowledged) {
    misses_ = acknowledged ? 0 : std::min(misses_ + 1, misses_until_lost);
    const bool attached = misses_ < misses_until_lost;
    poll_after(attached && !acknowledged ? poll_period_in_doubt : poll_period);
    if (std::exchange(attached_, attached) != attached)
      recorder_.record(events::radio, {Field::text("state", attached ? "attached" : "lost")});
  }

  LowpanRadio::ShortAddress address_;
  Recorder recorder_;
  LowpanRadio radio_;
  Tunnel tunnel_;
  Timer poll_;
  int misses_ = misses_until_lost;
  bool attached_ = false;
};

class LrWpanDriver : public LinkDriver {
 public:
  explicit LrWpanDriver(Backbone& backbone) : backbone_{backbone} {
    attenuation_->SetNext(site_loss_);
  }

  void attach(DeviceId device, const Link& link, const Recorder& recorder) override {
    nodes_.emplace_back(backbone_, router_for(link), device, recorder);
  }

  void set_up(DeviceId device, bool up) override {
    attenuation_->set(backbone_.node(device), up ? 0 : Attenuation::gone_db);
  }

 private:
  BorderRouter& router_for(const Link& link) {
    for (BorderRouter& router : routers_)
      if (same_station(router.link, link)) return router;
    BorderRouter& router = routers_.emplace_back(backbone_, link, attenuation_);
    site_loss_->add_base(router.wire.far.device->GetNode(), stations_for(backbone_.site(), link));
    return router;
  }

  Backbone& backbone_;
  ns3::Ptr<Attenuation> attenuation_ = ns3::CreateObject<Attenuation>();
  ns3::Ptr<SiteLoss> site_loss_ = ns3::CreateObject<SiteLoss>(backbone_, LinkKind::lr_wpan);
  std::deque<BorderRouter> routers_;
  std::deque<PanNode> nodes_;
};

}  // namespace

std::unique_ptr<LinkDriver> make_lr_wpan_driver(Backbone& backbone) {
  return std::make_unique<LrWpanDriver>(backbone);
}

}  // namespace notspot
