// The names that people give to the columns of a table of times.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "model/tables/table_columns.h"

namespace notspot {

struct HeadingMeaning {
  enum class Trait {
    none,
    instant,  // A time that need not begin anything.
    offline,  // A state of which 1 is down.
    guess     // The heading has other meanings too.
  };

  ColumnRole role = ColumnRole::time;
  std::size_t rank = 0;  // Of several columns with one role, the lowest is taken.
  Trait trait = Trait::none;
};

std::optional<HeadingMeaning> meaning_of_heading(std::string_view heading, TableKind kind);

// In lower case, as in "time (ms)", "duration_min" or "DurationInHours". Empty if there is none.
std::string unit_in_heading(std::string_view heading);

}  // namespace notspot
