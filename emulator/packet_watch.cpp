#include "emulator/packet_watch.h"

#include <fmt/core.h>
#include <ns3/ipv4-l3-protocol.h>
#include <ns3/node.h>

#include <utility>

#include "emulator/ip/packet_kind.h"
#include "emulator/links/backbone.h"

namespace notspot {
namespace {

constexpr std::size_t most_noted_packets = 32;

std::function<void()> arrival_again(const Arrival& arrival) {
  const ns3::Ptr<ns3::Packet> packet = arrival.payload.Copy();
  packet->AddHeader(arrival.header);
  return [packet, port = arrival.port.GetNode()->GetDevice(arrival.port.GetIfIndex())] {
    port->GetNode()->GetObject<ns3::Ipv4L3Protocol>()->Receive(
        port, packet, ns3::Ipv4L3Protocol::PROT_NUMBER, port->GetBroadcast(), port->GetAddress(),
        ns3::NetDevice::PACKET_HOST);
  };
}

}  // namespace

PacketWatch::PacketWatch(Backbone& backbone, std::function<Condition(DeviceId)> link_of)
    : backbone_{backbone}, link_of_{std::move(link_of)} {
  backbone_.watch([this](const Arrival& arrival) { return admit(arrival); });
}

PacketWatch::~PacketWatch() { backbone_.watch({}); }

void PacketWatch::await(DeviceId device, const PacketCut& at, Duration patience, Cut cut) {
  Wait& wait = waits_[device];
  wait.at = at;
  wait.cut = std::move(cut);
  wait.patience.start(patience, [this, device] { end_wait(device, std::nullopt); });
}

void PacketWatch::note_from_now(DeviceId device) {
  if (noted_since_) return;
  noted_since_ = simulated_now();
  noted_device_ = device;
}

// A cut cannot be made from inside the IP layer. So it follows at the same moment, and until then
// the packets that it must precede are held.
bool PacketWatch::admit(const Arrival& arrival) {
  const DeviceId device = arrival.device;
  const auto found = waits_.find(device);
  Wait* const wait = found == waits_.end() ? nullptr : &found->second;
  if (wait && wait->came) {
    wait->held.push_back(arrival_again(arrival));
    return false;
  }
  if ((!wait && noted_device_ != device) || link_of_(device) != Condition::up) return true;
  const std::optional<PacketKind> kind = kind_of_packet(arrival.packet());
  if (!kind) return true;
  if (noted_device_ == device) note(arrival, *kind);
  if (!wait || (wait->at.direction != Direction::both && wait->at.direction != arrival.direction) ||
      ++wait->counted < wait->at.number)
    return true;
  wait->came = true;
  wait->patience.start(
      {}, [this, device, packet = fmt::format("{} {}", to_string(arrival.direction), kind->word)] {
        end_wait(device, packet);
      });
  if (!wait->at.after) wait->held.push_back(arrival_again(arrival));
  return wait->at.after;
}

void PacketWatch::note(const Arrival& arrival, const PacketKind& kind) {
  notes_.push_back({Field::text("direction", to_string(arrival.direction)),
                    Field::text("kind", kind.word),
                    Field::integer("bytes", static_cast<std::int64_t>(kind.bytes)),
                    Field::json("delay", format_seconds(simulated_now() - noted_since_.value()))});
  if (notes_.size() == most_noted_packets) noted_device_.reset();
}

// The held packets then meet the outage as any other would: one of a single direction, say.
void PacketWatch::end_wait(DeviceId device, const std::optional<std::string>& packet) {
  const auto wait = waits_.extract(device);
  wait.mapped().cut(packet);
  if (link_of_(device) == Condition::dead) return;
  for (const auto& arrive : wait.mapped().held) arrive();
}

}  // namespace notspot
