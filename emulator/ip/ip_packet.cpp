#include "emulator/ip/ip_packet.h"

#include <netinet/in.h>
#include <netinet/ip_icmp.h>

#include <algorithm>
#include <utility>

namespace notspot {
namespace {

using Octets = std::span<std::uint8_t>;
using ConstOctets = std::span<const std::uint8_t>;

constexpr std::size_t least_ip_header = 20;
constexpr std::size_t least_tcp_header = 20;
// Of UDP and of ICMP. It is also all of a payload that an ICMP error is sure to quote.
constexpr std::size_t short_header = 8;

std::uint16_t word_at(ConstOctets bytes, std::size_t at) { return bytes[at] << 8 | bytes[at + 1]; }

std::uint32_t long_at(ConstOctets bytes, std::size_t at) {
  return std::uint32_t{word_at(bytes, at)} << 16 | word_at(bytes, at + 2);
}

void put_word(Octets bytes, std::size_t at, std::uint32_t word) {
  bytes[at] = static_cast<std::uint8_t>(word >> 8);
  bytes[at + 1] = static_cast<std::uint8_t>(word);
}

std::string_view as_characters(ConstOctets bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// The sums are those of RFC 1071.
std::uint32_t sum_of_words(ConstOctets bytes) {
  std::uint32_t sum = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) sum += bytes[at] << (at % 2 == 0 ? 8 : 0);
  return sum;
}

std::uint16_t checksum_from(std::uint32_t sum) {
  while (sum >> 16) sum = (sum & 0xffff) + (sum >> 16);
  return static_cast<std::uint16_t>(~sum);
}

std::size_t ip_header_size(ConstOctets packet) { return std::size_t{4} * (packet[0] & 15); }
std::uint8_t ip_protocol(ConstOctets packet) { return packet[9]; }
std::size_t address_offset(PacketEnd end) { return end == PacketEnd::source ? 12 : 16; }
bool lacks_ports(ConstOctets packet) { return (word_at(packet, 6) & 0x1fff) != 0; }

bool has_ip_header(ConstOctets bytes) {
  return bytes.size() >= least_ip_header && bytes[0] >> 4 == 4 &&
         ip_header_size(bytes) >= least_ip_header && ip_header_size(bytes) <= bytes.size();
}

bool has_short_header(ConstOctets packet) {
  return !lacks_ports(packet) && packet.size() >= ip_header_size(packet) + short_header;
}

// Where the port of that end stands, if it has one.
std::optional<std::size_t> port_offset(ConstOctets packet, PacketEnd end) {
  const std::size_t payload = ip_header_size(packet);
  const bool source = end == PacketEnd::source;
  if (ip_protocol(packet) != IPPROTO_ICMP) return payload + (source ? 0 : 2);
  if (packet[payload] == (source ? ICMP_ECHO : ICMP_ECHOREPLY)) return payload + 4;
  return std::nullopt;
}

std::size_t checksum_offset(ConstOctets packet) {
  const std::uint8_t protocol = ip_protocol(packet);
  return ip_header_size(packet) + (protocol == IPPROTO_TCP ? 16 : protocol == IPPROTO_UDP ? 6 : 2);
}

std::optional<IpPacket::Flow> own_flow(ConstOctets packet) {
  if (!has_ip_header(packet) || !has_short_header(packet)) return std::nullopt;
  const std::uint8_t protocol = ip_protocol(packet);
  const std::uint8_t type = packet[ip_header_size(packet)];
  const bool ping = protocol == IPPROTO_ICMP && (type == ICMP_ECHO || type == ICMP_ECHOREPLY);
  if (protocol != IPPROTO_TCP && protocol != IPPROTO_UDP && !ping) return std::nullopt;
  const auto endpoint = [&](PacketEnd end) {
    const auto port = port_offset(packet, end);
    return Endpoint{long_at(packet, address_offset(end)),
                    port ? word_at(packet, *port) : std::uint16_t{0}};
  };
  return {{protocol, endpoint(PacketEnd::source), endpoint(PacketEnd::destination)}};
}

// As RFC 1624 has it, since a fragment or a quotation lacks the rest of what the sum covers.
void replace_word(Octets packet, std::size_t at, std::uint16_t word, bool in_payload_checksum) {
  const auto old = static_cast<std::uint16_t>(~word_at(packet, at));
  put_word(packet, at, word);
  const std::size_t field = checksum_offset(packet);
  if (!in_payload_checksum || field + 2 > packet.size()) return;
  const bool udp = ip_protocol(packet) == IPPROTO_UDP;
  if (udp && word_at(packet, field) == 0) return;  // The sender computed none.
  const std::uint16_t sum =
      checksum_from(static_cast<std::uint16_t>(~word_at(packet, field)) + old + word);
  put_word(packet, field, udp && sum == 0 ? 0xffff : sum);
}

void seal(Octets covered, std::size_t field, std::uint32_t more = 0) {
  put_word(covered, field, 0);
  put_word(covered, field, checksum_from(sum_of_words(covered) + more));
}

void replace_address(Octets packet, PacketEnd end, std::uint32_t address) {
  const std::uint8_t protocol = ip_protocol(packet);
  const bool summed = !lacks_ports(packet) && (protocol == IPPROTO_TCP || protocol == IPPROTO_UDP);
  replace_word(packet, address_offset(end), address >> 16, summed);
  replace_word(packet, address_offset(end) + 2, address & 0xffff, summed);
  seal(packet.first(ip_header_size(packet)), 10);
}

void replace_endpoint(Octets packet, PacketEnd end, Endpoint endpoint) {
  replace_address(packet, end, endpoint.address);
  if (const auto port = port_offset(packet, end)) replace_word(packet, *port, endpoint.port, true);
}

}  // namespace

void append_big_endian(std::string& bytes, std::uint32_t number, int size) {
  while (size-- > 0) bytes += static_cast<char>(number >> 8 * size);
}

std::uint32_t TcpSegment::next() const {
  return sequence + static_cast<std::uint32_t>(data.size()) + ((flags & (syn | fin)) ? 1 : 0);
}

std::optional<IpPacket> IpPacket::from(std::span<const std::uint8_t> bytes) {
  if (!has_ip_header(bytes)) return std::nullopt;
  return IpPacket{{bytes.begin(), bytes.end()}};
}

std::uint32_t IpPacket::address(PacketEnd end) const {
  return long_at(bytes_, address_offset(end));
}

bool IpPacket::is_later_fragment() const { return lacks_ports(bytes_); }

bool IpPacket::is_icmp_error() const {
  if (ip_protocol(bytes_) != IPPROTO_ICMP || !has_short_header(bytes_)) return false;
  const std::uint8_t type = bytes_[ip_header_size(bytes_)];
  return type == ICMP_DEST_UNREACH || type == ICMP_TIME_EXCEEDED || type == ICMP_PARAMETERPROB;
}

std::optional<IpPacket::Flow> IpPacket::flow() const {
  if (!is_icmp_error()) return own_flow(bytes_);
  std::optional<Flow> quoted = own_flow(bytes().subspan(ip_header_size(bytes_) + short_header));
  if (quoted) std::swap(quoted->source, quoted->destination);
  return quoted;
}

void IpPacket::set_address(PacketEnd end, std::uint32_t address) {
  replace_address(bytes_, end, address);
}

void IpPacket::set_endpoint(PacketEnd end, Endpoint endpoint) {
  if (!is_icmp_error()) return replace_endpoint(bytes_, end, endpoint);
  set_address(end, endpoint.address);
  const Octets message = Octets{bytes_}.subspan(ip_header_size(bytes_));
  replace_endpoint(message.subspan(short_header),
                   end == PacketEnd::source ? PacketEnd::destination : PacketEnd::source, endpoint);
  seal(message, 2);
}

std::optional<TcpSegment> IpPacket::tcp() const {
  const ConstOctets segment = bytes().subspan(ip_header_size(bytes_));
  if (ip_protocol(bytes_) != IPPROTO_TCP || is_later_fragment() ||
      segment.size() < least_tcp_header)
    return std::nullopt;
  const std::size_t header = std::min(std::size_t{4} * (segment[12] >> 4), segment.size());
  return {{long_at(segment, 4), long_at(segment, 8), segment[13],
           as_characters(segment.subspan(header))}};
}

std::optional<std::string_view> IpPacket::udp() const {
  if (ip_protocol(bytes_) != IPPROTO_UDP || !has_short_header(bytes_)) return std::nullopt;
  return as_characters(bytes().subspan(ip_header_size(bytes_) + short_header));
}

IpPacket IpPacket::reply(std::uint32_t from, std::uint8_t protocol,
                         std::string_view payload) const {
  constexpr std::uint32_t do_not_fragment = 0x4000;
  constexpr std::uint32_t hops = 64;
  const auto size = static_cast<std::uint32_t>(payload.size());
  std::string text;
  for (const std::uint32_t part :
       {0x4500'0000 + std::uint32_t{least_ip_header} + size, do_not_fragment,
        hops << 24 | std::uint32_t{protocol} << 16, from, address(PacketEnd::source)})
    append_big_endian(text, part, 4);
  text += payload;
  IpPacket made{{text.begin(), text.end()}};
  const Octets packet = made.bytes_;
  seal(packet.first(least_ip_header), 10);
  const std::uint32_t pseudo_header = sum_of_words(packet.subspan(12, 8)) + protocol + size;
  seal(packet.subspan(least_ip_header), checksum_offset(packet) - least_ip_header,
       protocol == IPPROTO_ICMP ? 0 : pseudo_header);
  return made;
}

IpPacket IpPacket::udp_reply(std::string_view data) const {
  const Flow asked = own_flow(bytes_).value();
  std::string datagram;
  append_big_endian(datagram, asked.destination.port, 2);
  append_big_endian(datagram, asked.source.port, 2);
  append_big_endian(datagram, static_cast<std::uint32_t>(short_header + data.size()) << 16, 4);
  return reply(asked.destination.address, IPPROTO_UDP, datagram.append(data));
}

IpPacket IpPacket::tcp_reply(const TcpSegment& segment) const {
  constexpr std::uint32_t window = 0xffff;
  const Flow asked = own_flow(bytes_).value();
  std::string text;
  for (const std::uint32_t part :
       {std::uint32_t{asked.destination.port} << 16 | asked.source.port, segment.sequence,
        segment.acknowledged, 0x5000'0000 | std::uint32_t{segment.flags} << 16 | window, 0U})
    append_big_endian(text, part, 4);
  return reply(asked.destination.address, IPPROTO_TCP, text.append(segment.data));
}

std::optional<IpPacket> IpPacket::host_unreachable(std::uint32_t router) const {
  const std::uint32_t first_multicast = 0xe000'0000;
  if (is_later_fragment() || is_icmp_error() || address(PacketEnd::destination) >= first_multicast)
    return std::nullopt;
  // As Linux does, it quotes what fits in 576 bytes.
  constexpr std::size_t longest_quotation = 576 - least_ip_header - short_header;
  std::string message(short_header, '\0');
  message[0] = ICMP_DEST_UNREACH;
  message[1] = ICMP_HOST_UNREACH;
  return reply(router, IPPROTO_ICMP,
               message.append(as_characters(bytes_).substr(0, longest_quotation)));
}

}  // namespace notspot
