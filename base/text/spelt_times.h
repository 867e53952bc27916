// Dates, times of day and lengths of time, as logs and spreadsheets spell them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/text/spellings.h"

namespace notspot {

// What one text says. It has a date, a clock, or both.
struct SpeltTime {
  enum class Colons {
    plain,           // 14:05:09
    time_of_day,     // With AM or PM, a zone or a date.
    two_parts,       // 1:30, which `clock` takes for hours and minutes.
    minutes_seconds  // 01:30.5
  };

  std::optional<Duration> date;  // Its midnight, from 1970.
  std::optional<Duration> clock;
  Colons colons = Colons::plain;
  std::optional<Duration> offset;  // From UTC, or else from the standard time of `zone`.
  std::string zone;                // Only one whose name does not tell its offset, such as CST.
  bool order_is_open = false;      // As in 03/04/2024.

  Duration moment() const {
    return date.value_or(Duration{}) + clock.value_or(Duration{}) - offset.value_or(Duration{});
  }
};

std::optional<SpeltTime> spelt_time(std::string_view text, DateOrder order);
// `pattern` is that of strptime, and %f stands for the decimals of a second.
std::optional<SpeltTime> time_by_pattern(const std::string& text, const std::string& pattern);

// "90s", "1h30m", "15 hrs, 38 mins", "PT5M" or "1 day, 2:03:04". At most ten years.
std::optional<Duration> spelt_length(std::string_view text);
// For a unit in lower case, such as "ms", "hrs" or "minutes". A bare "m" may be metres.
std::optional<double> seconds_per(std::string_view unit);

}  // namespace notspot
