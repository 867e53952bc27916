// The events with which the harness tells what it did to the network, besides cutting links.
#pragma once

#include <array>
#include <string_view>

namespace notspot::events {

// A packet needed a flow that was `quiet` for too long: `protocol`, the device's `port`, `remote`.
inline constexpr std::string_view nat_forgot = "nat-forgot";
// The run went on for longer than the NAT keeps a quiet flow.
inline constexpr std::string_view nat_outlasted = "nat-outlasted";
// The `name` leads to this device from now on.
inline constexpr std::string_view name_moved = "name-moved";
// This device's programs stop for good. Its address `leaves` silence or refusals.
inline constexpr std::string_view retired = "retired";
// The trial's `value` of the key `vary` touched nothing, and `why`.
inline constexpr std::string_view no_effect = "no-effect";
// Beside the history, never in it: one of the first packets after the run's first return, with its
// `direction`, `kind`, `bytes` and `delay`.
inline constexpr std::string_view packet_noted = "packet-noted";

inline constexpr std::array of_the_network{nat_forgot, nat_outlasted, name_moved,
                                           retired,    no_effect,     packet_noted};

}  // namespace notspot::events

namespace notspot {

// Whether much still gets through an outage with this `drop`.
inline bool is_partial_drop(std::string_view drop) {
  return drop == "dns" || drop == "large-packets";
}

}  // namespace notspot
