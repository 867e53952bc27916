#include "emulator/wire_log.h"

#include <ns3/ipv4-l3-protocol.h>
#include <ns3/node.h>
#include <ns3/packet.h>

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <utility>

#include "emulator/links/trace_source.h"
#include "emulator/network.h"
#include "emulator/recorder.h"
#include "history/program_events.h"
#include "model/property.h"

namespace notspot {

class WireLog::Tap {
 public:
  Tap(const Scenario& scenario, Recorder recorder)
      : logs_traffic_{scenario.logged_events.contains(events::traffic)},
        logs_attempts_{scenario.logged_events.contains(events::connection_attempt)},
        logs_resets_{scenario.logged_events.contains(events::connection_reset)},
        recorder_{std::move(recorder)} {}

  bool is_open() const { return logs_traffic_ || logs_attempts_ || logs_resets_; }

  void see(const ns3::Ipv4Header& header, const ns3::Packet& payload, bool outgoing) {
    constexpr std::uint8_t tcp_protocol = 6;
    if (header.GetProtocol() == tcp_protocol && header.GetFragmentOffset() == 0)
      see_segment(header, payload, outgoing);
    if (!logs_traffic_) return;
    (outgoing ? sent_ : received_) += header.GetSerializedSize() + payload.GetSize();
    if (packets_++ == 0) timer_.start(std::chrono::seconds{1}, [this] { log_traffic(); });
  }

  void see(std::span<const std::uint8_t> bytes, bool outgoing) {
    ns3::Packet packet{bytes.data(), static_cast<std::uint32_t>(bytes.size())};
    ns3::Ipv4Header header;
    packet.RemoveHeader(header);
    see(header, packet, outgoing);
  }

  void see_attempt(std::uint32_t port) const {
    if (logs_attempts_)
      recorder_.record(events::connection_attempt, {Field::integer("port", port)});
  }

  void close() {
    timer_.cancel();
    log_traffic();
    for (const auto& [logs, kind] : {std::pair{logs_traffic_, events::traffic},
                                     {logs_attempts_, events::connection_attempt},
                                     {logs_resets_, events::connection_reset}})
      if (logs) recorder_.record(events::logged, {Field::text("kind", kind)});
    logs_traffic_ = logs_attempts_ = logs_resets_ = false;
  }

 private:
  // Read as bytes, since ns-3's parser may stop the simulation at a program's malformed options.
  void see_segment(const ns3::Ipv4Header& header, const ns3::Packet& payload, bool outgoing) {
    constexpr std::uint8_t syn = 0x02;
    constexpr std::uint8_t rst = 0x04;
    constexpr std::uint8_t ack = 0x10;
    std::array<std::uint8_t, 14> tcp{};
    if (payload.CopyData(tcp.data(), tcp.size()) < tcp.size()) return;
    const auto half_word = [&](std::size_t at) {
      return std::uint32_t{tcp[at]} << 8 | tcp[at + 1];
    };
    const std::uint32_t far_port = half_word(outgoing ? 2 : 0);
    if (logs_resets_ && (tcp[13] & rst))
      recorder_.record(events::connection_reset, {Field::integer("port", far_port),
                                                  Field::text("by", outgoing ? "device" : "peer")});
    if (!logs_attempts_ || !outgoing || (tcp[13] & (syn | ack)) != syn) return;
    // TCP repeats an unanswered SYN by itself, and that is no new attempt.
    const std::tuple attempt{header.GetDestination().Get(), far_port,
                             half_word(4) << 16 | half_word(6)};
    if (std::exchange(last_attempt_[half_word(0)], attempt) != attempt) see_attempt(far_port);
  }

  void log_traffic() {
    if (packets_ == 0) return;
    recorder_.record(
        events::traffic,
        {Field::integer("bytes", sent_ + received_), Field::integer("packets", packets_),
         Field::integer("sent", sent_), Field::integer("received", received_)});
    sent_ = received_ = packets_ = 0;
  }

  bool logs_traffic_;
  bool logs_attempts_;
  bool logs_resets_;
  Recorder recorder_;
  Timer timer_;
  std::int64_t sent_ = 0;
  std::int64_t received_ = 0;
  std::int64_t packets_ = 0;
  // By the device's port: the far address and port, and the first sequence number.
  std::map<std::uint32_t, std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>> last_attempt_;
};

WireLog::WireLog(const Scenario& scenario, const Network& network, const EventSink& sink) {
  using Listener =
      ns3::Callback<void, const ns3::Ipv4Header&, ns3::Ptr<const ns3::Packet>, std::uint32_t>;
  if (scenario.logged_events.empty()) return;
  for (DeviceId id = 0; id < scenario.devices.size(); ++id) {
    const auto tap = std::make_shared<Tap>(scenario, Recorder{sink, scenario.devices[id].name});
    if (!scenario.devices[id].link || !tap->is_open()) continue;
    taps_.push_back(tap);
    network.access(id).overheard = [tap = tap.get()](auto bytes, bool out) {
      tap->see(bytes, out);
    };
    network.access(id).dialled = [tap = tap.get()](std::uint16_t port) { tap->see_attempt(port); };
    const auto ip = network.node(id)->GetObject<ns3::Ipv4L3Protocol>();
    const auto link = static_cast<std::uint32_t>(ip->GetInterfaceForAddress(network.address(id)));
    // Takes what a packet on the link's interface is, and whether one on any other has come in.
    const auto listen = [&](const char* trace, bool outgoing, bool forwards) {
      connect_trace(
          *ip, trace,
          Listener{[weak = std::weak_ptr{tap}, link, outgoing, forwards](
                       const ns3::Ipv4Header& header, const ns3::Ptr<const ns3::Packet>& payload,
                       std::uint32_t interface) {
            if (const auto alive = weak.lock(); alive && (interface == link || forwards))
              alive->see(header, *payload, interface == link && outgoing);
          }});
    };
    // Simulated software lives on the node, and real programs behind it.
    listen("SendOutgoing", true, false);
    listen("LocalDeliver", false, false);
    listen("UnicastForward", true, true);
  }
}

WireLog::~WireLog() = default;

void WireLog::close() {
  for (const auto& tap : taps_) tap->close();
}

}  // namespace notspot
