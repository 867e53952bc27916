// The phrases that the checks' messages share.
#pragma once

#include <map>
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
// Nothing, or that a restart ends the loss, or that namesakes may be the ones that were lost.
std::string circumstances_of_loss(const DeviceLog& device, const Readings& lost);
// What to do about a run that ended too soon.
inline constexpr std::string_view run_longer = "; lengthen 'recover'";
// Why an arrival is not proven, and the remedy. It follows "but".
std::string_view reason_for(Doubt doubt);
// Those that are undecidable, by the reason.
using Doubted = std::map<Doubt, Readings>;
// "truck may have delivered 2 readings made 0:10-0:11, but ...". `where` precedes the comma.
Problem doubt_about(const DeviceLog& device, const Readings& readings, std::string_view where = {});
// Spans the readings, and cites the first and the last.
Problem problem_with(const Readings& readings, std::string message);

}  // namespace notspot::checks
