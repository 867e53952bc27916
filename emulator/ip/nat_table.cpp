#include "emulator/ip/nat_table.h"

#include <netinet/in.h>

#include <algorithm>
#include <utility>

namespace notspot {
namespace {

constexpr std::uint32_t first_outer_port = 1024;
constexpr std::uint32_t outer_ports = 65536 - first_outer_port;

// Only when its port comes round again, a flow that has ended gives it up after this.
constexpr Duration ended_flow_patience = std::chrono::minutes{2};

bool may_begin_flow(const IpPacket& packet) {
  const std::optional<TcpSegment> segment = packet.tcp();
  return segment ? segment->opens() : !packet.is_icmp_error();
}

}  // namespace

NatTable::NatTable(std::optional<NatSettings> settings, std::uint32_t outer_address,
                   Expired expired)
    : settings_{settings}, outer_address_{outer_address}, expired_{std::move(expired)} {}

bool NatTable::outward(IpPacket& packet, Duration now) {
  inner_address_ = packet.address(PacketEnd::source);
  const std::optional<IpPacket::Flow> flow = packet.flow();
  if (!flow) {
    // It shares the fate of its first fragment, without which it is never put together.
    if (packet.is_later_fragment() && !sending_untranslated_)
      packet.set_address(PacketEnd::source, outer_address_);
    return packet.is_later_fragment() || !settings_;
  }
  const Key key{flow->protocol, flow->source, flow->destination};
  const Entry* entry = use(key, packet, now);
  if (!entry) {
    const auto port = may_begin_flow(packet) ? free_port(now) : std::nullopt;
    if (!port) return false;
    by_outer_port_[*port] = key;
    entry = &(entries_[key] = {port, now});
  }
  sending_untranslated_ = !entry->outer_port;
  if (entry->outer_port)
    packet.set_endpoint(PacketEnd::source, {outer_address_, *entry->outer_port});
  return true;
}

bool NatTable::inward(IpPacket& packet, Duration now) {
  if (packet.address(PacketEnd::destination) != outer_address_) return false;
  if (packet.is_later_fragment()) {
    packet.set_address(PacketEnd::destination, inner_address_);
    return inner_address_ != 0;
  }
  const std::optional<IpPacket::Flow> flow = packet.flow();
  const auto known = flow ? by_outer_port_.find(flow->destination.port) : by_outer_port_.end();
  if (known == by_outer_port_.end()) return false;
  const Key key = known->second;
  if (key.protocol != flow->protocol || key.remote != flow->source || !use(key, packet, now))
    return false;
  packet.set_endpoint(PacketEnd::destination, key.inner);
  return true;
}

bool NatTable::admits(const IpPacket& packet, Duration now) {
  const std::optional<IpPacket::Flow> flow = packet.flow();
  if (!flow) return packet.is_later_fragment() || !settings_;
  const Key key{flow->protocol, flow->destination, flow->source};
  if (entries_.contains(key)) return true;
  if (!settings_ && may_begin_flow(packet)) return entries_.emplace(key, Entry{{}, now}).second;
  // That of `drop: reset` comes from this side of the NAT.
  const std::optional<TcpSegment> segment = packet.tcp();
  return segment && (segment->flags & TcpSegment::rst);
}

std::size_t NatTable::forget(Duration now) {
  by_outer_port_.clear();
  return std::ranges::count_if(std::exchange(entries_, {}), [&](const Entries::value_type& flow) {
    return !flow.second.closing && now - flow.second.last <= patience_with(flow);
  });
}

Duration NatTable::patience_with(const Entries::value_type& flow) const {
  if (!settings_) return Duration::max();
  return flow.first.protocol == IPPROTO_TCP ? settings_->tcp_idle : settings_->udp_idle;
}

NatTable::Entry* NatTable::use(const Key& key, const IpPacket& packet, Duration now) {
  const auto flow = entries_.find(key);
  if (flow == entries_.end()) return nullptr;
  Entry& entry = flow->second;
  if (const Duration quiet = now - entry.last; quiet > patience_with(*flow)) {
    if (!entry.closing) expired_(key, quiet);
    erase(flow);
    return nullptr;
  }
  if (!packet.is_icmp_error()) entry.last = now;
  if (const std::optional<TcpSegment> segment = packet.tcp())
    entry.closing = (entry.closing && !segment->opens()) ||
                    (segment->flags & (TcpSegment::fin | TcpSegment::rst));
  return &entry;
}

void NatTable::erase(Entries::iterator flow) {
  if (const auto port = flow->second.outer_port) by_outer_port_.erase(*port);
  entries_.erase(flow);
}

// Ports are taken in turn, so a flow that was forgotten never gets its old one by chance. A full
// table refuses a flow, as Linux does after trying as many.
std::optional<std::uint16_t> NatTable::free_port(Duration now) {
  constexpr int most_tries = 128;
  for (int tries = 0; tries < most_tries; ++tries) {
    const auto port = static_cast<std::uint16_t>(first_outer_port + ports_tried_++ % outer_ports);
    const auto taken = by_outer_port_.find(port);
    if (taken == by_outer_port_.end()) return port;
    const auto flow = entries_.find(taken->second);
    const Duration quiet = now - flow->second.last;
    const bool ended = flow->second.closing || (!settings_ && flow->first.protocol != IPPROTO_TCP);
    if (quiet <= (ended ? ended_flow_patience : patience_with(*flow))) continue;
    erase(flow);
    return port;
  }
  return std::nullopt;
}

}  // namespace notspot
