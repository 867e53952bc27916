// Quantities, and how users write them.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace notspot {

// Also a point in a run, counted from its first step. Integral, so that replays compare exactly.
using Duration = std::chrono::microseconds;

struct Bandwidth {
  std::uint64_t bits_per_second = 0;
  bool operator==(const Bandwidth&) const = default;
};

// In metres.
struct Position {
  double x = 0;
  double y = 0;
  double z = 0;
  bool operator==(const Position&) const = default;
};

double distance(const Position& a, const Position& b);

double to_seconds(Duration duration);
Duration from_seconds(double seconds);

// A finite number, and nothing else: "2", "-0.5", "1e3".
std::optional<double> parse_number(std::string_view text);
// "500ms", "1.5 h" or "2min 30s". Never negative, and at most ten years.
std::optional<Duration> parse_duration(std::string_view text);
// "250kbps" or "1Mbps".
std::optional<Bandwidth> parse_bandwidth(std::string_view text);
// "512B", "64kB" or "1.5MiB", in bytes.
std::optional<std::uint64_t> parse_size(std::string_view text);

// Exact, and read back by parse_duration: "10min", "90s", "250ms".
std::string duration_token(Duration duration);
// Rounded for reading: "17 min 4 s", "2.5 s", "40 ms".
std::string format_duration(Duration duration);
// A point in a run: "12:04", or "1:12:04" from the first hour on.
std::string format_clock(Duration t);
// Exact seconds as a JSON number: "12.5".
std::string format_seconds(Duration duration);
// Rounded for reading: "512 B", "64.2 kB".
std::string format_size(double bytes);
// "1 zone", "2 zones". Pass `plural` where adding an s is wrong.
std::string counted(std::size_t count, std::string_view noun, std::string_view plural = {});

}  // namespace notspot
