// What a packet is, in a word, for those who choose where to cut.
#pragma once

#include <optional>
#include <string_view>

#include "emulator/ip/ip_packet.h"

namespace notspot {

struct PacketKind {
  std::string_view word;  // "SYN", "data", "PUBREL", ...
  std::size_t bytes = 0;  // Of TCP's or UDP's data.
};

// Nothing for a packet that tells the software nothing by itself: a bare acknowledgement of TCP's,
// or a later fragment.
std::optional<PacketKind> kind_of_packet(const IpPacket& packet);

}  // namespace notspot
