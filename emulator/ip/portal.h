// A captive portal, which answers in the name of every address.
#pragma once

#include <cstdint>
#include <optional>

#include "emulator/ip/ip_packet.h"

namespace notspot {

// It gives its `own` address for any name, accepts any TCP connection, and redirects HTTP to its
// page. It acknowledges other data on such a connection, and ignores the rest.
std::optional<IpPacket> answer_as_portal(const IpPacket& packet, std::uint32_t own);

}  // namespace notspot
