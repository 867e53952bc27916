#include <fmt/core.h>

#include <charconv>

#include "model/variation.h"

namespace notspot {
namespace {

std::string words_before_number(bool after, Direction direction) {
  const std::string side = after ? "after-" : "before-";
  return direction == Direction::both ? side : fmt::format("{}{}-", side, to_string(direction));
}

}  // namespace

std::string to_string(const PacketCut& cut) {
  return words_before_number(cut.after, cut.direction) + std::to_string(cut.number);
}

std::optional<PacketCut> parse_packet_cut(std::string_view word) {
  for (const bool after : {false, true}) {
    for (const Direction direction : {Direction::both, Direction::uplink, Direction::downlink}) {
      const std::string words = words_before_number(after, direction);
      if (!word.starts_with(words)) continue;
      PacketCut cut{after, direction, 0};
      std::from_chars(word.data() + words.size(), word.data() + word.size(), cut.number);
      if (cut.number >= 1 && cut.number <= last_packet_to_cut_at && to_string(cut) == word)
        return cut;
    }
  }
  return std::nullopt;
}

}  // namespace notspot
