// An LTE modem, with a mast and a core network whose gateway is wired to the hub.
#include <ns3/boolean.h>
#include <ns3/config.h>
#include <ns3/constant-position-mobility-model.h>
#include <ns3/double.h>
#include <ns3/internet-stack-helper.h>
#include <ns3/lte-helper.h>
#include <ns3/spectrum-channel.h>
#include <ns3/string.h>
#include <ns3/trace-helper.h>
#include <ns3/uinteger.h>

#include <array>
#include <deque>
#include <map>
#include <span>

#include "emulator/links/backbone.h"
#include "emulator/links/link_driver.h"
#include "emulator/links/lte/core_network.h"
#include "emulator/links/lte/handover.h"
#include "emulator/links/lte/modem.h"
#include "emulator/links/lte/subframe_clock.h"
#include "emulator/links/ns3_versions.h"
#include "emulator/links/site_loss.h"
#include "emulator/links/tunnel.h"
#include "model/radio_budget.h"

namespace notspot {
namespace {

// The narrowest carrier, 1.4 MHz as in LTE-M, is also the cheapest to simulate.
constexpr int resource_blocks = 6;

// Channel numbers in band 3, each 100 kHz.
constexpr std::uint32_t first_carrier = 1207;
constexpr std::uint32_t carrier_spacing = 15;
constexpr std::uint32_t uplink_offset = 18000;

constexpr std::array<std::pair<const char*, const char*>, 5> radio_settings{{
    {"ns3::LteEnbPhy::TxPower", "43"},
    {"ns3::LteUePhy::EnableUplinkPowerControl", "false"},
    {"ns3::LteUePhy::DownlinkCqiPeriodicity", "80ms"},
    {"ns3::LteRlcUm::MaxTxBufferSize", "150000"},
    // Otherwise a subframe has room to admit only one device.
    {"ns3::RrFfMacScheduler::UlGrantMcs", "6"},
}};

ns3::Ptr<ns3::LteHelper> make_helper(const CoreNetwork& core, const LteAir& air) {
  for (const auto& [name, value] : radio_settings)
    ns3::Config::SetDefault(name, ns3::StringValue{value});
  ns3::Config::SetDefault("ns3::LteUePhy::TxPower", ns3::DoubleValue{lte_budget.transmit_dbm});
  ns3::Config::SetDefault("ns3::LteEnbRrc::SrsPeriodicity", ns3::UintegerValue{sounding_period});

  const auto lte = ns3::CreateObject<ns3::LteHelper>();
  lte->SetEpcHelper(core.helper());
  // With its signalling on the air, ns-3 aborts on a message that an outage has made late.
  lte->SetAttribute("UseIdealRrc", ns3::BooleanValue{true});
  lte->SetAttribute("AnrEnabled", ns3::BooleanValue{false});
  lte->SetAttribute("UsePdschForCqiGeneration", ns3::BooleanValue{false});
  lte->SetSchedulerType("ns3::RrFfMacScheduler");
  lte->SetEnbDeviceAttribute("DlBandwidth", ns3::UintegerValue{resource_blocks});
  lte->SetEnbDeviceAttribute("UlBandwidth", ns3::UintegerValue{resource_blocks});
  lte->SetPathlossModelType(ns3::LogDistancePropagationLossModel::GetTypeId());
  lte->SetPathlossModelAttribute("ReferenceDistance",
                                 ns3::DoubleValue{lte_budget.reference_metres});
  lte->SetPathlossModelAttribute("ReferenceLoss", ns3::DoubleValue{lte_budget.reference_loss_db});
  lte->SetPathlossModelAttribute("Exponent", ns3::DoubleValue{lte_budget.loss_exponent});
  lte->SetSpectrumChannelAttribute("MaxLossDb", ns3::DoubleValue{Attenuation::heard_db});
  lte->Initialize();
  lte->GetDownlinkSpectrumChannel()->AddPropagationLossModel(air.downlink);
  lte->GetUplinkSpectrumChannel()->AddPropagationLossModel(air.uplink);
  return lte;
}

// A carrier with its base stations, and the wire by which its devices reach the hub. There is only
// one base station unless devices are handed over.
struct LteCell {
  LteCell(Link its_link, std::uint32_t its_carrier, Hop its_wire, std::vector<Mast> its_masts,
          Reception its_reception)
      : link{std::move(its_link)},
        carrier{its_carrier},
        wire{std::move(its_wire)},
        masts{std::move(its_masts)},
        reception{std::move(its_reception)},
        clock{masts.front().radio} {
    for (std::size_t i = 1; i < masts.size(); ++i) clock.add(*masts[i].radio);
  }

  Link link;
  std::uint32_t carrier;
  Hop wire;
  std::vector<Mast> masts;
  Reception reception;
  SubframeClock clock;
  std::size_t devices = 0;
};

// Passes one device's packets between its tunnel, its modem and the core network.
class Subscriber {
 public:
  Subscriber(Backbone& backbone, CoreNetwork& core, LteCell& cell, DeviceId device,
             std::unique_ptr<Modem> modem)
      : core_{core},
        clock_{cell.clock},
        modem_{std::move(modem)},
        tunnel_{backbone, cell.wire, device, [this](const auto& packet) { send_down(packet); },
                [this](const auto& packet) { send_up(packet); }} {
    clock_.add(*modem_);
    modem_->radio().SetReceiveCallback(ns3::NetDevice::ReceiveCallback{
        [this](const auto&, const ns3::Ptr<const ns3::Packet>& packet, const auto&...) {
          capture(packet);
          if (!held_back()) tunnel_.arrive_at_device(packet->Copy());
          return true;
        }});
    capture_ = backbone.capture(device, ns3::PcapHelper::DLT_RAW);
  }

  void allow_handover(const LteCell& cell, const std::vector<ns3::Ptr<ServingMasts>>& air,
                      const Recorder& recorder) {
    handover_.emplace(*modem_, cell.masts, cell.reception, air, recorder, [this] { set_up(up_); });
  }

  // ns-3 aborts on a handover that fails. So one that has begun is finished, with no packets.
  void set_up(bool up) {
    up_ = up;
    if (!handing_over()) modem_->set_up(up);
    clock_.wake();
  }

 private:
  bool handing_over() const { return handover_ && handover_->under_way(); }
  bool held_back() const { return !up_ && handing_over(); }

  void send_down(const ns3::Ptr<ns3::Packet>& packet) {
    core_.send_down(modem_->radio().GetImsi(), packet);
    clock_.wake();
  }

  void send_up(const ns3::Ptr<ns3::Packet>& packet) {
    capture(packet);
    core_.expect(packet, tunnel_);
    if (!held_back()) modem_->send(packet);
    clock_.wake();
  }

  void capture(const ns3::Ptr<const ns3::Packet>& packet) {
    if (capture_) capture_->Write(ns3::Simulator::Now(), packet);
  }

  CoreNetwork& core_;
  SubframeClock& clock_;
  std::unique_ptr<Modem> modem_;
  Tunnel tunnel_;
  ns3::Ptr<ns3::PcapFileWrapper> capture_;
  std::optional<Handover> handover_;
  bool up_ = true;
};

class LteDriver : public LinkDriver {
 public:
  explicit LteDriver(Backbone& backbone) : backbone_{backbone} {
    for (const auto& channel :
         {lte_->GetDownlinkSpectrumChannel(), lte_->GetUplinkSpectrumChannel()}) {
      channel->AddPropagationLossModel(
          site_losses_.emplace_back(ns3::CreateObject<SiteLoss>(backbone, LinkKind::lte)));
      if (backbone.site().radio.handover)
        channel->AddPropagationLossModel(serving_.emplace_back(ns3::CreateObject<ServingMasts>()));
    }
  }

  void attach(DeviceId device, const Link& link, const Recorder& recorder) override {
    LteCell& cell = cell_for(link);
    ++cell.devices;
    lte_->SetUeDeviceAttribute("DlEarfcn", ns3::UintegerValue{cell.carrier});
    const ns3::NetDeviceContainer radio = lte_->InstallUeDevice(backbone_.node(device));
    assign_streams(radio);
    lte_->Attach(radio);
    subscribers_.try_emplace(
        device, backbone_, core_, cell, device,
        std::make_unique<Modem>(ns3::DynamicCast<ns3::LteUeNetDevice>(radio.Get(0)), air_,
                                recorder));
    if (!serving_.empty()) subscribers_.at(device).allow_handover(cell, serving_, recorder);
  }

  void set_up(DeviceId device, bool up) override { subscribers_.at(device).set_up(up); }

 private:
  LteCell& cell_for(const Link& link) {
    for (LteCell& cell : cells_)
      if (same_station(cell.link, link) && cell.devices < lte_devices_per_cell) return cell;
    const auto carrier =
        first_carrier + carrier_spacing * static_cast<std::uint32_t>(cells_.size());
    const Hop wire = backbone_.add_wire(backbone_.add_node(link.access_point), link);
    const std::vector<Station> stations = stations_for(backbone_.site(), link);
    std::vector<Mast> masts;
    ns3::NodeContainer nodes;
    for (const Station& station :
         std::span{stations}.first(serving_.empty() ? 1 : stations.size())) {
      masts.push_back({station.name, add_base_station(station.at, carrier)});
      nodes.Add(masts.back().radio->GetNode());
      for (const ns3::Ptr<SiteLoss>& loss : site_losses_)
        loss->add_base(masts.back().radio->GetNode(), stations);
    }
    lte_->AddX2Interface(nodes);
    return cells_.emplace_back(link, carrier, wire, std::move(masts),
                               Reception{backbone_.site(), stations, backbone_.seed()});
  }

  // The core network gives it an IP stack, so its node is not one of the backbone's.
  ns3::Ptr<ns3::LteEnbNetDevice> add_base_station(const Position& at, std::uint32_t carrier) {
    const auto node = ns3::CreateObject<ns3::Node>();
    const auto place = ns3::CreateObject<ns3::ConstantPositionMobilityModel>();
    place->SetPosition({at.x, at.y, at.z + mast_lift});
    node->AggregateObject(place);
    lte_->SetEnbDeviceAttribute("DlEarfcn", ns3::UintegerValue{carrier});
    lte_->SetEnbDeviceAttribute("UlEarfcn", ns3::UintegerValue{carrier + uplink_offset});
    const ns3::NetDeviceContainer radio = lte_->InstallEnbDevice(node);
    assign_streams(radio);
    backbone_.assign_streams(
        [&](std::int64_t first) { return ns3::InternetStackHelper{}.AssignStreams(node, first); });
    return ns3::DynamicCast<ns3::LteEnbNetDevice>(radio.Get(0));
  }

  // The core network's too.
  void assign_streams(const ns3::NetDeviceContainer& radio) {
    backbone_.assign_streams([&](std::int64_t first) { return lte_->AssignStreams(radio, first); });
  }

  Backbone& backbone_;
  LteAir air_;
  CoreNetwork core_;
  ns3::Ptr<ns3::LteHelper> lte_ = make_helper(core_, air_);
  std::vector<ns3::Ptr<SiteLoss>> site_losses_;  // A model can be in only one chain.
  std::vector<ns3::Ptr<ServingMasts>> serving_;  // Likewise. Only with handover.
  std::deque<LteCell> cells_;
  std::map<DeviceId, Subscriber> subscribers_;
};

}  // namespace

std::unique_ptr<LinkDriver> make_lte_driver(Backbone& backbone) {
  return std::make_unique<LteDriver>(backbone);
}

}  // namespace notspot
