// What a NAT remembers of one device's flows.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>

#include "emulator/ip/ip_packet.h"
#include "model/device.h"

namespace notspot {

// Like Linux's, it maps each pair of endpoints by itself, and a packet either way keeps a flow
// alive. Like a carrier's, it drops what it does not know, and never lets a flow keep its port.
class NatTable {
 public:
  struct Key {
    std::uint8_t protocol = 0;
    Endpoint inner;
    Endpoint remote;
    auto operator<=>(const Key&) const = default;
  };
  // Hears of a flow that was quiet for too long, when a packet next needs it.
  using Expired = std::function<void(const Key&, Duration quiet)>;

  // With no settings it forgets only when told to, and lets others connect to the device's own
  // address, so that until then nothing fails that works without a NAT.
  NatTable(std::optional<NatSettings> settings, std::uint32_t outer_address, Expired expired);

  // These translate a packet, and return whether it passes.
  bool outward(IpPacket& packet, Duration now);
  bool inward(IpPacket& packet, Duration now);
  // Of a packet for the device's own address, translated or not.
  bool admits(const IpPacket& packet, Duration now);

  // Returns how many flows were open.
  std::size_t forget(Duration now);
  void set_outer_address(std::uint32_t address) { outer_address_ = address; }

 private:
  struct Entry {
    std::optional<std::uint16_t> outer_port;  // None where the remote end began it.
    Duration last{};
    bool closing = false;
  };
  using Entries = std::map<Key, Entry>;

  Duration patience_with(const Entries::value_type& flow) const;
  Entry* use(const Key& key, const IpPacket& packet, Duration now);
  void erase(Entries::iterator flow);
  std::optional<std::uint16_t> free_port(Duration now);

  std::optional<NatSettings> settings_;
  std::uint32_t outer_address_;
  std::uint32_t inner_address_ = 0;    // The latest.
  bool sending_untranslated_ = false;  // The latest datagram, whose other fragments may follow.
  Expired expired_;
  Entries entries_;
  std::map<std::uint16_t, Key> by_outer_port_;
  std::uint32_t ports_tried_ = 0;
};

}  // namespace notspot
