// An 802.11g station, with an access point that is wired to the hub.
#include <ns3/double.h>
#include <ns3/mobility-model.h>
#include <ns3/propagation-delay-model.h>
#include <ns3/propagation-loss-model.h>
#include <ns3/ssid.h>
#include <ns3/string.h>
#include <ns3/wifi-mac.h>
#include <ns3/wifi-mpdu.h>
#include <ns3/wifi-net-device.h>
#include <ns3/yans-wifi-channel.h>
#include <ns3/yans-wifi-helper.h>

#include <algorithm>
#include <deque>

#include "emulator/links/attenuation.h"
#include "emulator/links/backbone.h"
#include "emulator/links/energy_meter.h"
#include "emulator/links/link_driver.h"
#include "emulator/links/ns3_versions.h"
#include "emulator/links/site_loss.h"
#include "emulator/links/trace_source.h"
#include "emulator/links/wifi_roaming.h"
#include "model/property.h"
#include "model/radio_budget.h"

namespace notspot {
namespace {

ns3::Ptr<ns3::WifiMac> mac_of(const ns3::Ptr<ns3::NetDevice>& radio) {
  return ns3::DynamicCast<ns3::WifiNetDevice>(radio)->GetMac();
}

// ns-3 also reports the loss of an association that was never completed.
void report_association(ns3::WifiMac& station, const WifiRoaming& roaming,
                        const Recorder& recorder) {
  const auto attached = std::make_shared<bool>(false);
  for (const bool now : {true, false}) {
    connect_trace(station, now ? "Assoc" : "DeAssoc",
                  ns3::Callback<void, ns3::Mac48Address>{[=, &roaming](ns3::Mac48Address peer) {
                    if (std::exchange(*attached, now) == now) return;
                    std::vector<Field> fields{Field::text("state", now ? "attached" : "lost")};
                    if (!roaming.empty())
                      fields.push_back(Field::text("station", roaming.name_of(peer)));
                    recorder.record(events::radio, std::move(fields));
                  }});
  }
}

// ns-3 3.37 aborts if it repeats an association request after losing the beacons. With the repeat
// put off for good, the loss of the beacons itself starts a new attempt.
void never_repeat_requests(ns3::WifiMac& station) {
  station.SetAttribute("AssocRequestTimeout", ns3::TimeValue{ns3::Days(365)});
}

// Where only the acknowledgement of its association response is lost, an access point would ignore
// the station for ever. A real one mends that with a deauthentication, which ns-3 lacks.
void trust_unacknowledged_responses(ns3::WifiMac& access_point) {
  using Dropped = ns3::Callback<void, ns3::WifiMacDropReason, ns3::Ptr<const ns3::WifiMpdu>>;
  connect_trace(
      access_point, "DroppedMpdu",
      Dropped{[&access_point](ns3::WifiMacDropReason, const ns3::Ptr<const ns3::WifiMpdu>& frame) {
        if (frame->GetHeader().IsAssocResp())
          access_point.GetWifiRemoteStationManager()->RecordGotAssocTxOk(
              frame->GetHeader().GetAddr1());
      }});
}

void capture_frames(ns3::WifiPhy& radio, const ns3::Ptr<ns3::PcapFileWrapper>& file) {
  connect_trace(radio, "MonitorSnifferTx", RadioSniffer::of_sent(file));
  connect_trace(radio, "MonitorSnifferRx", RadioSniffer::of_heard(file));
}

class WifiDriver : public LinkDriver {
 public:
  explicit WifiDriver(Backbone& backbone) : backbone_{backbone} {
    wifi_.SetStandard(ns3::WIFI_STANDARD_80211g);
    // A rate that works wherever a preamble is detected, so that the range has a sharp edge.
    wifi_.SetRemoteStationManager("ns3::ConstantRateWifiManager", "DataMode",
                                  ns3::StringValue{"ErpOfdmRate12Mbps"}, "ControlMode",
                                  ns3::StringValue{"ErpOfdmRate6Mbps"});
    if (backbone.site().radio.adaptive_rate)
      wifi_.SetRemoteStationManager("ns3::MinstrelWifiManager");
    phy_.Set("TxPowerStart", ns3::DoubleValue{wifi_budget.transmit_dbm});
    phy_.Set("TxPowerEnd", ns3::DoubleValue{wifi_budget.transmit_dbm});
    phy_.SetPreambleDetectionModel("ns3::ThresholdPreambleDetectionModel", "MinimumRssi",
                                   ns3::DoubleValue{wifi_budget.needed_dbm});
    attenuation_->SetNext(site_loss_);
    add_stations();
  }

  void attach(DeviceId device, const Link& link, const Recorder& recorder) override {
    const auto station = roaming_.empty() ? join_cell(device, link) : join_stations(device, link);
    report_association(*mac_of(station), roaming_, recorder);
    never_repeat_requests(*mac_of(station));
    if (const auto file = backbone_.capture(device, ns3::PcapHelper::DLT_IEEE802_11_RADIO))
      capture_frames(*station->GetObject<ns3::WifiNetDevice>()->GetPhy(), file);
    if (backbone_.scenario().logged_events.contains(events::radio_energy))
      meters_.emplace_back(station, recorder);
  }

  void finish() override {
    for (EnergyMeter& meter : meters_) meter.close();
  }

  void set_up(DeviceId device, bool up) override {
    attenuation_->set(backbone_.node(device), up ? 0 : Attenuation::faint_db);
  }

 private:
  static constexpr int host_bits = 11;

  // An access point, on a channel of its own.
  struct Cell {
    Link link;
    ns3::Ptr<ns3::YansWifiChannel> channel;
    Hop wire;
    Port radio;
    std::uint32_t stations = 0;
  };

  ns3::Ptr<ns3::NetDevice> join_cell(DeviceId device, const Link& link) {
    Cell& cell = cell_for(link);
    auto station = install(backbone_.node(device), "ns3::StaWifiMac", cell.channel);
    const ns3::Ipv4Address address{cell.radio.address.Get() + ++cell.stations};
    backbone_.connect(device,
                      {cell.wire, {cell.radio, Backbone::add_port(station, address, host_bits)}});
    return station;
  }

  // The scenario's `stations`, among which every device roams.
  void add_stations() {
    const std::vector<Station>& stations = backbone_.site().stations;
    const auto count = std::ranges::count(stations, LinkKind::wifi, &Station::kind);
    if (count > 0) site_channel_ = make_channel();
    for (const Station& station : stations) {
      if (station.kind != LinkKind::wifi) continue;
      const ns3::Ptr<ns3::Node> node = backbone_.add_node(station.at);
      const auto radio = install(node, "ns3::ApWifiMac", site_channel_);
      site_loss_->add_base(node, {station});
      roaming_.add_access_point(radio, station.name, count);
      trust_unacknowledged_responses(*mac_of(radio));
    }
  }

  ns3::Ptr<ns3::NetDevice> join_stations(DeviceId device, const Link& link) {
    auto station = install(backbone_.node(device), "ns3::StaWifiMac", site_channel_);
    roaming_.connect(device, link, station);
    return station;
  }

  Cell& cell_for(const Link& link) {
    for (Cell& cell : cells_) {
      if (cell.link.access_point == link.access_point && cell.link.rate == link.rate &&
          cell.link.delay == link.delay)
        return cell;
    }
    const ns3::Ptr<ns3::Node> node = backbone_.add_node(link.access_point);
    site_loss_->add_base(node, stations_for(backbone_.site(), link));
    Cell& cell = cells_.emplace_back(Cell{link, make_channel(), backbone_.add_wire(node, link)});
    cell.radio = Backbone::add_port(install(node, "ns3::ApWifiMac", cell.channel),
                                    backbone_.add_subnet(host_bits), host_bits);
    trust_unacknowledged_responses(*mac_of(cell.radio.device));
    return cell;
  }

  ns3::Ptr<ns3::YansWifiChannel> make_channel() const {
    const auto loss = ns3::CreateObject<ns3::LogDistancePropagationLossModel>();
    loss->SetReference(wifi_budget.reference_metres, wifi_budget.reference_loss_db);
    loss->SetPathLossExponent(wifi_budget.loss_exponent);
    loss->SetNext(attenuation_);
    const auto channel = ns3::CreateObject<ns3::YansWifiChannel>();
    channel->SetPropagationLossModel(loss);
    channel->SetPropagationDelayModel(ns3::CreateObject<ns3::ConstantSpeedPropagationDelayModel>());
    return channel;
  }

  ns3::Ptr<ns3::NetDevice> install(const ns3::Ptr<ns3::Node>& node, const std::string& role,
                                   const ns3::Ptr<ns3::YansWifiChannel>& channel) {
    ns3::WifiMacHelper mac;
    mac.SetType(role, "Ssid", ns3::SsidValue{ns3::Ssid{"notspot"}});
    phy_.SetChannel(channel);
    const ns3::NetDeviceContainer radio = wifi_.Install(phy_, mac, node);
    backbone_.assign_streams([&](std::int64_t first) { return wifi_.AssignStreams(radio, first); });
    return radio.Get(0);
  }

  Backbone& backbone_;
  ns3::WifiHelper wifi_;
  ns3::YansWifiPhyHelper phy_;
  ns3::Ptr<Attenuation> attenuation_ = ns3::CreateObject<Attenuation>();
  ns3::Ptr<SiteLoss> site_loss_ = ns3::CreateObject<SiteLoss>(backbone_, LinkKind::wifi);
  std::vector<Cell> cells_;
  ns3::Ptr<ns3::YansWifiChannel> site_channel_;
  WifiRoaming roaming_{backbone_};
  std::deque<EnergyMeter> meters_;
};

}  // namespace

std::unique_ptr<LinkDriver> make_wifi_driver(Backbone& backbone) {
  return std::make_unique<WifiDriver>(backbone);
}

}  // namespace notspot
