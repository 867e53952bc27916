// An IPv4 packet as bytes, for what stands in a packet's way: a NAT, a resolver, a portal.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace notspot {

// All numbers here are in host byte order.
struct Endpoint {
  std::uint32_t address = 0;
  std::uint16_t port = 0;  // Of a ping, the asker's is its identifier and the other's is 0.
  auto operator<=>(const Endpoint&) const = default;
};

struct AddressBlock {
  std::uint32_t first = 0;
  int host_bits = 0;

  std::uint32_t mask() const { return ~0U << host_bits; }
};

struct TcpSegment {
  static constexpr std::uint8_t fin = 1, syn = 2, rst = 4, ack = 16;

  std::uint32_t sequence = 0;
  std::uint32_t acknowledged = 0;
  std::uint8_t flags = 0;
  std::string_view data;

  bool opens() const { return (flags & (syn | ack | rst)) == syn; }
  // The sequence number that follows it.
  std::uint32_t next() const;
};

enum class PacketEnd { source, destination };

class IpPacket {
 public:
  // Nothing, unless the bytes begin with a whole IPv4 header.
  static std::optional<IpPacket> from(std::span<const std::uint8_t> bytes);

  std::span<const std::uint8_t> bytes() const { return bytes_; }
  std::uint32_t address(PacketEnd end) const;
  bool is_later_fragment() const;
  bool is_icmp_error() const;

  // The flow that it belongs to. For an ICMP error that is the flow that it complains of, with the
  // ends in the error's own direction. There is none for a later fragment, or another protocol.
  struct Flow {
    std::uint8_t protocol = 0;
    Endpoint source;
    Endpoint destination;
  };
  std::optional<Flow> flow() const;

  // These keep every checksum right. The second needs a flow.
  void set_address(PacketEnd end, std::uint32_t address);
  void set_endpoint(PacketEnd end, Endpoint endpoint);

  // Both point into the packet.
  std::optional<TcpSegment> tcp() const;
  std::optional<std::string_view> udp() const;

  // From its destination, back to its source. They need a packet of that protocol.
  IpPacket udp_reply(std::string_view data) const;
  IpPacket tcp_reply(const TcpSegment& segment) const;
  // Nothing where RFC 1122 forbids an ICMP error.
  std::optional<IpPacket> host_unreachable(std::uint32_t router) const;

 private:
  explicit IpPacket(std::vector<std::uint8_t> bytes) : bytes_{std::move(bytes)} {}
  IpPacket reply(std::uint32_t from, std::uint8_t protocol, std::string_view payload) const;

  std::vector<std::uint8_t> bytes_;
};

// Appends the low `size` bytes of a number, the most significant first.
void append_big_endian(std::string& bytes, std::uint32_t number, int size);

}  // namespace notspot
