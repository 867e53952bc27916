// Answers to look-ups, as RFC 1035 lays them out.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "base/text/units.h"
#include "emulator/ip/ip_packet.h"

namespace notspot {

inline constexpr std::uint16_t dns_port = 53;

// Takes a name in lower case, with no final dot.
using AddressOfName = std::function<std::optional<std::uint32_t>(const std::string&)>;

// Nothing unless the packet is a query over UDP. A name has no record but its IPv4 address.
std::optional<IpPacket> answer_look_up(const IpPacket& packet, const AddressOfName& address_of,
                                       Duration time_to_live);

// Names differ in more than the case of ASCII letters, or a final dot.
std::string canonical_name(std::string name);

}  // namespace notspot
