// A recording of one direction of a link, as its file has it.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/schedule.h"
#include "model/tables/table_options.h"

namespace notspot {

inline constexpr std::size_t bytes_per_chance = 1500;
inline constexpr Duration longest_recording = std::chrono::days{3650};

struct LinkTrace {
  enum class Format { mahimahi, csv };

  Format format = Format::mahimahi;
  Duration length{};              // Positive.
  std::vector<Duration> chances;  // Mahimahi: when `bytes_per_chance` may pass. Ascending.
  std::vector<Interval> down;     // CSV: ascending, and none touches the next.

  // How a table was understood.
  std::vector<std::pair<std::string, std::string>> columns;  // Each role, and its heading.
  bool counts_from_first_row = false;
  std::vector<Diagnostic> warnings;
};

// These throw InputError, with the line. The first tells the format by the first line and the name.
LinkTrace parse_link_trace(std::string_view text, const std::string& file);
LinkTrace parse_link_trace(std::string_view text, const std::string& file,
                           const TableOptions& options);
LinkTrace parse_interval_csv(std::string_view text, const std::string& file);
LinkTrace parse_interval_csv(std::string_view text, const std::string& file,
                             const TableOptions& options);

// The intervals between consecutive chances that are longer than `least`.
std::vector<Interval> gaps_over(const std::vector<Duration>& chances, Duration least);

}  // namespace notspot
