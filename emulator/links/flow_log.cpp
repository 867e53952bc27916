#include "emulator/links/flow_log.h"

#include <fmt/core.h>
#include <ns3/flow-monitor.h>
#include <ns3/ipv4-header.h>
#include <ns3/packet.h>

#include <array>

#include "base/random.h"
#include "emulator/links/backbone.h"
#include "emulator/recorder.h"
#include "history/program_events.h"
#include "model/property.h"

namespace notspot {
namespace {

// ns-3's probe goes by tags, which do not cross our radios, and sees only what a node itself sends.
class LinkProbe : public ns3::FlowProbe {
 public:
  explicit LinkProbe(const ns3::Ptr<ns3::FlowMonitor>& monitor) : ns3::FlowProbe{monitor} {}
};

ns3::FlowId flow_of(DeviceId device, Direction direction) {
  return static_cast<ns3::FlowId>(2 * device + (direction == Direction::uplink ? 0 : 1));
}

// Of what no hop changes.
ns3::FlowPacketId fingerprint(const Arrival& packet) {
  std::array<char, 32> start{};
  packet.payload.CopyData(reinterpret_cast<std::uint8_t*>(start.data()), start.size());
  return static_cast<ns3::FlowPacketId>(derive_seed(packet.header.GetIdentification(),
                                                    {start.data(), start.size()},
                                                    packet.header.GetFragmentOffset()));
}

}  // namespace

FlowLog::FlowLog(const Scenario& scenario, Backbone& backbone, const EventSink& sink)
    : scenario_{scenario}, sink_{sink}, monitor_{ns3::CreateObject<ns3::FlowMonitor>()} {
  monitor_->SetAttribute("MaxPerHopDelay", ns3::TimeValue{ns3::Minutes(1)});
  monitor_->StartRightNow();
  probe_ = ns3::CreateObject<LinkProbe>(monitor_);
  backbone.meter([this](const Arrival& packet, bool arrived) {
    if (simulated_now() < Duration::zero() || !scenario_.devices[packet.device].link) return;
    const ns3::FlowId flow = flow_of(packet.device, packet.direction);
    if (arrived)
      monitor_->ReportLastRx(probe_, flow, fingerprint(packet), packet.payload.GetSize());
    else
      monitor_->ReportFirstTx(probe_, flow, fingerprint(packet), packet.payload.GetSize());
  });
}

// The monitor and its probe hold each other.
FlowLog::~FlowLog() { monitor_->Dispose(); }

void FlowLog::note_stopped(DeviceId device) {
  if (simulated_now() < Duration::zero()) return;
  const ns3::FlowId flow = flow_of(device, Direction::uplink);
  monitor_->ReportFirstTx(probe_, flow, 0, 0);
  monitor_->ReportDrop(probe_, flow, 0, 0, 0);
}

void FlowLog::close() {
  // What is younger may still be on its way.
  monitor_->CheckForLostPackets(ns3::Seconds(2));
  const auto mean = [](std::string_view name, const ns3::Time& sum, std::uint32_t count) {
    return Field::json(name, fmt::format("{:.6f}", sum.GetSeconds() / count));
  };
  for (const auto& [flow, stats] : monitor_->GetFlowStats()) {
    std::vector fields{Field::text("direction", flow % 2 == 0 ? "uplink" : "downlink"),
                       Field::integer("packets", stats.rxPackets + stats.lostPackets),
                       Field::integer("lost", stats.lostPackets)};
    if (stats.rxPackets > 0) fields.push_back(mean("delay", stats.delaySum, stats.rxPackets));
    if (stats.rxPackets > 1) fields.push_back(mean("jitter", stats.jitterSum, stats.rxPackets - 1));
    Recorder{sink_, scenario_.devices[flow / 2].name}.record(events::link_flow, std::move(fields));
  }
  for (const Device& device : scenario_.devices)
    if (device.link)
      Recorder{sink_, device.name}.record(events::logged, {Field::text("kind", events::link_flow)});
}

}  // namespace notspot
