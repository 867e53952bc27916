#include "base/text/units.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>

#include "base/text/text.h"

namespace notspot {
namespace {

using namespace std::chrono_literals;

struct TimeUnit {
  std::string_view name;
  Duration length;
};

constexpr std::array<TimeUnit, 5> time_units{
    {{"d", 24h}, {"h", 1h}, {"min", 1min}, {"s", 1s}, {"ms", 1ms}}};
constexpr Duration longest_duration = 24h * 3653;

struct Quantity {
  double amount = 0;
  std::string_view unit;
};

// Removes a number and its unit from the front of `text`.
std::optional<Quantity> take_quantity(std::string_view& text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::optional<double> amount = parse_number(text.substr(0, digits));
  text = trimmed(text.substr(digits));
  const std::string_view unit = text.substr(0, text.find_first_of("0123456789. "));
  text = trimmed(text.substr(unit.size()));
  if (!amount) return std::nullopt;
  return Quantity{*amount, unit};
}

// One quantity, as a whole number of the unit that is worth 1.
std::optional<std::uint64_t> parse_whole(std::string_view text, std::span<const Quantity> units) {
  text = trimmed(text);
  const std::optional<Quantity> quantity = take_quantity(text);
  if (!quantity || !text.empty()) return std::nullopt;
  for (const Quantity& unit : units) {
    const double whole = quantity->amount * unit.amount;
    if (unit.unit == quantity->unit && whole >= 1 && whole <= 1e12) return std::llround(whole);
  }
  return std::nullopt;
}

// `value` divided by ten to the `places`, exactly and with no trailing zeros.
std::string fixed_point(std::int64_t value, int places) {
  std::string text = fmt::format("{:0{}}", std::abs(value), places + 1);
  text.insert(text.size() - places, ".");
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return value < 0 ? "-" + text : text;
}

}  // namespace

double distance(const Position& a, const Position& b) {
  return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

double to_seconds(Duration duration) { return static_cast<double>(duration.count()) / 1e6; }

Duration from_seconds(double seconds) {
  // Far beyond any run, and small enough that a few such times can still be added.
  constexpr double farthest = 1e12;
  return Duration{std::llround(std::clamp(seconds, -farthest, farthest) * 1e6)};
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || stop != text.data() + text.size() || !std::isfinite(value))
    return std::nullopt;
  return value;
}

std::optional<Duration> parse_duration(std::string_view text) {
  text = trimmed(text);
  double seconds = 0;
  const auto* unit = time_units.begin();  // Units must fall, so "30s 2min" is refused.
  do {
    const std::optional<Quantity> part = take_quantity(text);
    if (!part) return std::nullopt;
    while (unit != time_units.end() && unit->name != part->unit) ++unit;
    if (unit == time_units.end()) return std::nullopt;
    seconds += part->amount * to_seconds(unit->length);
    ++unit;
  } while (!text.empty());
  if (seconds > to_seconds(longest_duration)) return std::nullopt;
  return from_seconds(seconds);
}

std::optional<Bandwidth> parse_bandwidth(std::string_view text) {
  constexpr std::array<Quantity, 5> units{
      {{1, "bps"}, {1e3, "kbps"}, {1e3, "Kbps"}, {1e6, "Mbps"}, {1e9, "Gbps"}}};
  const std::optional<std::uint64_t> bits = parse_whole(text, units);
  return bits ? std::optional{Bandwidth{*bits}} : std::nullopt;
}

std::optional<std::uint64_t> parse_size(std::string_view text) {
  constexpr std::array<Quantity, 8> units{{{1, "B"},
                                           {1e3, "kB"},
                                           {1e3, "KB"},
                                           {1e6, "MB"},
                                           {1e9, "GB"},
                                           {0x1p10, "KiB"},
                                           {0x1p20, "MiB"},
                                           {0x1p30, "GiB"}}};
  return parse_whole(text, units);
}

std::string duration_token(Duration duration) {
  if (duration == 0s) return "0s";
  for (const TimeUnit& unit : time_units)
    if (duration % unit.length == 0s) return fmt::format("{}{}", duration / unit.length, unit.name);
  return fixed_point(duration.count(), 3) + "ms";
}

std::string format_duration(Duration duration) {
  if (duration < 0s) return "-" + format_duration(-duration);
  if (duration == 0s) return "0 s";
  if (duration < 1ms) return fixed_point(duration.count(), 3) + " ms";
  if (const auto ms = (duration + 500us) / 1ms; ms < 1000) return fmt::format("{} ms", ms);
  if (const auto tenths = (duration + 50ms) / 100ms; tenths < 600)
    return fixed_point(tenths, 1) + " s";
  // The two largest units.
  for (std::size_t i = 2;; --i) {
    const TimeUnit& large = time_units[i];
    const TimeUnit& small = time_units[i + 1];
    const Duration rounded = (duration + small.length / 2) / small.length * small.length;
    if (i > 0 && rounded >= time_units[i - 1].length) continue;
    const std::string whole = fmt::format("{} {}", rounded / large.length, large.name);
    const auto rest = rounded % large.length / small.length;
    return rest == 0 ? whole : fmt::format("{} {} {}", whole, rest, small.name);
  }
}

std::string format_clock(Duration t) {
  if (t <= -1s) return "-" + format_clock(-std::max(t, -Duration::max()));
  const auto seconds = t / 1s;
  if (t < 1h) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string format_seconds(Duration duration) { return fixed_point(duration.count(), 6); }

std::string format_size(double bytes) {
  for (const Quantity& unit : {Quantity{1e9, "GB"}, Quantity{1e6, "MB"}, Quantity{1e3, "kB"}})
    if (bytes >= unit.amount)
      return fmt::format("{} {}", fixed_point(std::llround(bytes / unit.amount * 10), 1),
                         unit.unit);
  return fmt::format("{:.0f} B", bytes);
}

std::string counted(std::size_t count, std::string_view noun, std::string_view plural) {
  if (count == 1) return fmt::format("1 {}", noun);
  if (plural.empty()) return fmt::format("{} {}s", count, noun);
  return fmt::format("{} {}", count, plural);
}

}  // namespace notspot
