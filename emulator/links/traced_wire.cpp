#include "emulator/links/traced_wire.h"

#include <ns3/node.h>
#include <ns3/point-to-point-channel.h>
#include <ns3/point-to-point-net-device.h>
#include <ns3/simulator.h>

#include "emulator/clock.h"
#include "emulator/network.h"
#include "model/field/shaper.h"

namespace notspot {
namespace {

using WireEnd = ns3::Ptr<ns3::PointToPointNetDevice>;

// The device's end is attached first.
class TracedChannel : public ns3::PointToPointChannel {
 public:
  TracedChannel(const notspot::Link& link, Duration until)
      : up_{link.trace->up.playback.get(), until, link.rate},
        down_{link.trace->down.playback.get(), until, link.rate},
        delay_{link.delay} {}

  bool TransmitStart(ns3::Ptr<const ns3::Packet> frame, WireEnd from, ns3::Time) override {
    constexpr std::size_t ppp_header = 2;  // A trace counts the bytes of IP packets.
    const bool is_up = from == GetSource(0);
    const Duration now = simulated_now();
    const auto left = (is_up ? up_ : down_).admit(now, frame->GetSize() - ppp_header);
    if (!left) return true;
    // From the whole microsecond, so that packets which leave together keep their order.
    const std::int64_t nanoseconds =
        (*left + delay_ - now).count() * 1000 - ns3::Simulator::Now().GetNanoSeconds() % 1000;
    const WireEnd to = GetDestination(is_up ? 0 : 1);
    ns3::Simulator::ScheduleWithContext(to->GetNode()->GetId(),
                                        ns3::NanoSeconds(std::max<std::int64_t>(nanoseconds, 0)),
                                        &ns3::PointToPointNetDevice::Receive, to, frame->Copy());
    return true;
  }

 private:
  Shaper up_;
  Shaper down_;
  Duration delay_;
};

WireEnd wire_end_of(const ns3::Node& node) {
  for (std::uint32_t i = 0; i < node.GetNDevices(); ++i)
    if (const WireEnd end = ns3::DynamicCast<ns3::PointToPointNetDevice>(node.GetDevice(i)))
      return end;
  throw std::logic_error{"a plain link has no wire"};
}

}  // namespace

void play_traces(const Scenario& scenario, const Schedule& schedule, const Network& network) {
  for (DeviceId id = 0; id < scenario.devices.size(); ++id) {
    const std::optional<Link>& link = scenario.devices[id].link;
    if (!link || !link->trace) continue;
    const WireEnd own = wire_end_of(*network.node(id));
    const auto wire = ns3::DynamicCast<ns3::PointToPointChannel>(own->GetChannel());
    const WireEnd other =
        wire->GetPointToPointDevice(wire->GetPointToPointDevice(0) == own ? 1 : 0);
    const auto traced = ns3::CreateObject<TracedChannel>(*link, schedule.field_end);
    for (const WireEnd& end : {own, other}) {
      end->SetDataRate(ns3::DataRate{"1000Gbps"});  // The channel sets the pace.
      end->Attach(traced);
    }
  }
}

}  // namespace notspot
