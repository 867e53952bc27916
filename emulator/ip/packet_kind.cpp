#include "emulator/ip/packet_kind.h"

#include <array>

#include "emulator/ip/dns.h"
#include "emulator/mqtt/packet.h"

namespace notspot {
namespace {

// The type of the segment's first MQTT packet, if it consists of whole ones. A segment from the
// middle of a long packet would otherwise be named after any byte.
std::optional<std::string_view> mqtt_type_in(std::string_view data) {
  constexpr std::array<std::string_view, 15> types{
      "CONNECT",  "CONNACK", "PUBLISH",   "PUBACK",     "PUBREC",
      "PUBREL",   "PUBCOMP", "SUBSCRIBE", "SUBACK",     "UNSUBSCRIBE",
      "UNSUBACK", "PINGREQ", "PINGRESP",  "DISCONNECT", "AUTH"};
  const auto byte = [&](std::size_t at) {
    return std::size_t{static_cast<std::uint8_t>(data[at])};
  };
  for (std::size_t at = 0; at != data.size();) {
    if (at + 1 >= data.size() || byte(at) >> 4 == 0) return std::nullopt;
    std::size_t length = byte(at + 1);
    at += 2;
    if (length >= 0x80) {  // Two bytes of length are enough for one segment.
      if (at == data.size() || byte(at) >= 0x80) return std::nullopt;
      length = (length & 0x7f) | byte(at++) << 7;
    }
    at += length;
  }
  return types.at((byte(0) >> 4) - 1);
}

}  // namespace

std::optional<PacketKind> kind_of_packet(const IpPacket& packet) {
  if (packet.is_later_fragment()) return std::nullopt;
  const std::optional<IpPacket::Flow> flow = packet.flow();
  const auto uses = [&](std::uint16_t port) {
    return flow && (flow->source.port == port || flow->destination.port == port);
  };
  if (const auto data = packet.udp()) return {{uses(dns_port) ? "DNS" : "datagram", data->size()}};
  const std::optional<TcpSegment> tcp = packet.tcp();
  if (!tcp) return {{"other"}};
  if (tcp->flags & TcpSegment::rst) return {{"RST"}};
  if (tcp->flags & TcpSegment::syn) return {{tcp->opens() ? "SYN" : "SYN-ACK"}};
  if (tcp->data.empty())
    return tcp->flags & TcpSegment::fin ? std::optional<PacketKind>{{"FIN"}} : std::nullopt;
  const auto type = uses(mqtt::port) ? mqtt_type_in(tcp->data) : std::nullopt;
  return {{type.value_or("data"), tcp->data.size()}};
}

}  // namespace notspot
