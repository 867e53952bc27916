// Numbers and times as people and spreadsheets spell them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/text/units.h"

namespace notspot {

// Changes only A to Z.
std::string lower_case(std::string_view text);

// With full-width forms, the minus sign and no-break spaces as their ASCII counterparts.
std::string plain_ascii_forms(std::string_view text);

// `decimal_mark` is '.' or ','. The other one, a space or an apostrophe may group thousands.
std::optional<double> spelt_number(std::string_view text, char decimal_mark);

// For dates such as 03/04/2024. Those with dots always have the day first.
enum class DateOrder { day_first, month_first };

// A date, a time of day, or both with an optional offset from UTC. Counts from 1970 UTC.
std::optional<Duration> spelt_moment(std::string_view text, DateOrder order);

}  // namespace notspot
