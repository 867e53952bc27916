// The kinds of outage: what `vary` lists, and what one trial takes from it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text/units.h"
#include "model/program.h"

namespace notspot {

// The way in which packets die. The uplink leads away from the device.
enum class Direction { both, uplink, downlink };

// What a device meets in an outage.
enum class Drop { silent, reset, no_route, unreachable, large_packets, dns, portal };

// What has changed when its link is back.
enum class Comeback { same, new_address, forgotten };

// In `large-packets`, the longest IP packet that passes, in bytes.
inline constexpr std::size_t largest_small_packet = 600;

// The value of `cut-on` that stands for a packet of the device's reaching the network.
inline constexpr std::string_view on_send = "send";

// A moment at which an outage can begin: just before or after a packet comes off the link.
struct PacketCut {
  bool after = false;
  Direction direction = Direction::both;  // Of the packets that are counted.
  int number = 1;
  bool operator==(const PacketCut&) const = default;
};

inline constexpr int last_packet_to_cut_at = 10'000;

// Each member's default leaves the outages as they are modelled.
struct Variation {
  std::optional<Duration> outage;  // The length of every crossing.
  std::optional<Restart> restart;  // In the middle of every crossing.
  bool reset = false;              // Both ends of each TCP connection learn of the cut at once.
  Direction direction = Direction::both;
  std::optional<Duration> fade;           // How long the loss of packets takes to become total.
  std::optional<Duration> second_outage;  // Its length. It begins as the cache starts to drain.
  bool offline_at_power_on = false;       // Until the first crossing is over.
  std::optional<std::string> cut_on;      // on_send, or a kind of event.
  Drop drop = Drop::silent;               // Unless `reset`: see drop_of().
  Comeback comeback = Comeback::same;
  std::optional<Duration> clock_step;  // At the trial's first return. Negative is backwards.
  std::optional<PacketCut> cut_at;     // Counted from the crossing, or from the event of `cut_on`.
  std::optional<PacketCut> second_cut_at;  // Counted from the return.
  bool operator==(const Variation&) const = default;
};

inline Drop drop_of(const Variation& variation) {
  return variation.reset ? Drop::reset : variation.drop;
}

// The length of the second outage after a crossing of this length, if there is one.
inline std::optional<Duration> second_outage_of(const Variation& variation, Duration crossing) {
  if (variation.second_outage || !variation.second_cut_at) return variation.second_outage;
  return crossing;
}

// Trials are the test cases times every combination of these.
struct Vary {
  std::vector<std::optional<Duration>> outage{std::nullopt};
  std::vector<std::optional<Restart>> restart{std::nullopt};
  std::vector<bool> reset{false};
  std::vector<Direction> direction{Direction::both};
  std::vector<std::optional<Duration>> fade{std::nullopt};
  std::vector<std::optional<Duration>> second_outage{std::nullopt};
  std::vector<bool> offline_at_power_on{false};
  std::vector<std::optional<std::string>> cut_on{std::nullopt};
  std::vector<Drop> drop;  // In place of `reset`, where that cannot say it.
  std::vector<Comeback> comeback{Comeback::same};
  std::vector<std::optional<Duration>> clock_step{std::nullopt};
  std::vector<std::optional<PacketCut>> cut_at{std::nullopt};
  std::vector<std::optional<PacketCut>> second_cut_at{std::nullopt};
};

// As a double, since the product of the lists need not fit an integer.
double count_variations(const Vary& vary);
// In the order of nested loops over Vary's members, the last innermost.
std::vector<Variation> all_variations(const Vary& vary);

// One way in which a variation differs from the model.
struct VariationPart {
  std::string_view key;  // Of `vary`.
  std::string yaml;      // The item of that key's list which gives it.
  std::string value;     // For rules: a time in seconds, or a word.
  std::string label;     // In a trial's name.
};

std::vector<VariationPart> variation_parts(const Variation& variation);
Variation without_part(Variation variation, std::string_view key);
// With the value that `other` has for that key.
Variation with_part(Variation variation, std::string_view key, const Variation& other);

// "as-modelled", or the labels of its parts: "10min+reset".
std::string to_string(const Variation& variation);
std::string_view to_string(Direction direction);
std::string_view to_string(Drop drop);
std::string_view to_string(Comeback comeback);
// "before-3", "after-uplink-1".
std::string to_string(const PacketCut& cut);
std::optional<PacketCut> parse_packet_cut(std::string_view word);

}  // namespace notspot
