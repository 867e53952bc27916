// The phrases that the checks' messages share.
#pragma once

#include <string>
#include <vector>

#include "history/index.h"
#include "history/judgement.h"

namespace notspot::checks {

inline constexpr std::string_view untimed =
    "the data was collected after the run, so its timing and order are unknown";

// "12:04-12:41", or "at 12:04".
std::string during(Duration from, Duration to);
// "the outage from freezer to ramp", "the outage at lift" or "the outage of 12:00-13:00".
std::string the_outage(const Outage& outage);

// Some of one device's readings, in the order made. Not empty.
using Readings = std::vector<const Reading*>;

// "37 readings made 12:04-12:41".
std::string readings_made(const Readings& readings);
// Nothing, or "; 12 of them arrived late, by 15:20".
std::string late_arrivals(const Readings& readings);
// Spans the readings, and cites the first and the last.
Problem problem_with(const Readings& readings, std::string message);

}  // namespace notspot::checks
