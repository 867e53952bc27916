#include "controller/workers/sightings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <fstream>
#include <set>
#include <utility>

#include "base/text/text.h"
#include "controller/nearness.h"
#include "history/network_events.h"
#include "history/program_events.h"
#include "model/property.h"

namespace notspot {
namespace {

namespace fs = std::filesystem;

// Of one stream or one history, so that software which never repeats itself cannot swell the log.
constexpr std::size_t most_sightings = 200;
constexpr std::size_t longest_sighting = 160;
constexpr int degrees_of_nearness = 20;

void add_all(Record& record, std::string_view kind, const std::set<std::string>& texts) {
  for (const std::string& text : texts) record.novelties.push_back({std::string{kind}, text});
}

std::string short_and_printable(std::string_view text) {
  return printable(valid_utf8(text.substr(0, longest_sighting)));
}

void add_output_lines(Record& record, const fs::path& folder) {
  std::error_code no_programs;
  for (const fs::path& file : std::set<fs::path>{fs::directory_iterator{folder, no_programs}, {}}) {
    if (file.extension() == ".json") continue;
    std::set<std::string> kinds;
    std::ifstream stream{file};
    for (std::string line; kinds.size() < most_sightings && std::getline(stream, line);)
      if (!trimmed(line).empty()) kinds.insert(file.stem().string() + ": " + kind_of_line(line));
    add_all(record, "line", kinds);
  }
}

// These come by the clock or by the plan, so their order among the others is chance.
bool is_routine(const Event& event) {
  constexpr std::array kinds{
      events::produced, events::step, events::wait,      events::memory,       events::traffic,
      events::coverage, events::end,  events::real_time, events::virtual_time, events::no_effect};
  return std::ranges::count(kinds, event.kind) > 0;
}

void add_packet_pairs(Record& record) {
  std::set<std::string> pairs;
  std::string before = "return";
  for (const NotedPacket& packet : record.packets.after_return) {
    const std::string now = packet.direction + " " + packet.kind;
    pairs.insert(fmt::format("{} > {}", std::exchange(before, now), now));
  }
  add_all(record, "packets", pairs);
}

void add_near_misses(Record& record, const Expectations& expect) {
  for (const auto& [check, share] : nearness_of(record.judgement, expect))
    if (const int degree = static_cast<int>(std::clamp(share, 0.0, 1.0) * degrees_of_nearness))
      record.novelties.push_back({"nearness", std::string{to_string(check)}, degree});
}

}  // namespace

std::string kind_of_line(std::string_view line) {
  constexpr std::size_t shortest_hexadecimal = 4;
  const auto is_digit = [](unsigned char c) { return std::isdigit(c) != 0; };
  const auto is_hex = [](unsigned char c) { return std::isxdigit(c) != 0; };
  const auto in_word = [](unsigned char c) { return std::isalnum(c) != 0; };
  std::string kind;
  for (line = trimmed(line); !line.empty() && kind.size() < longest_sighting;) {
    const auto length = std::ranges::find_if_not(line, in_word) - line.begin();
    const std::string_view word = line.substr(0, std::max<std::size_t>(length, 1));
    const bool varies = std::ranges::any_of(word, is_digit) ||
                        (word.size() >= shortest_hexadecimal && std::ranges::all_of(word, is_hex));
    // Columns are padded to the width of their numbers.
    if (word != " " || !kind.ends_with(' ')) kind += varies ? "#" : word;
    line.remove_prefix(word.size());
  }
  return short_and_printable(kind);
}

void Sightings::note(const Event& event) {
  if (event.kind == events::link_down) {
    std::string& cut = event.field("cause") == "second" ? packets_.second_cut : packets_.cut;
    if (cut.empty()) cut = event.field("packet").value_or("");
  }
  if (is_routine(event) || sequences_.size() == most_sightings) return;
  const Happening now{event.kind, event.field("state").value_or("")};
  Happening& before = latest_[std::string{subject_of(event)}];
  if (before == now) return;
  if (!before.first.empty()) sequences_.insert(std::pair{before, now});
  before = now;
}

void Sightings::note_aside(const Event& event) {
  if (event.kind != events::packet_noted) return;
  const auto text = [&](std::string_view name) { return std::string{event.field(name).value()}; };
  packets_.after_return.push_back({text("direction"), text("kind"), std::stoul(text("bytes")),
                                   from_seconds(std::stod(text("delay")))});
}

void Sightings::add_to(Record& record, const Expectations& expect, const fs::path& folder) const {
  add_output_lines(record, folder / "programs");
  const auto words = [](const Happening& happening) {
    return kind_of_line(fmt::format("{} {}", happening.first, happening.second));
  };
  std::set<std::string> texts;
  for (const auto& [first, second] : sequences_) texts.insert(words(first) + " > " + words(second));
  add_all(record, "sequence", texts);
  record.packets = packets_;
  add_packet_pairs(record);
  add_near_misses(record, expect);
}

}  // namespace notspot
