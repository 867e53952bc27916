// What a history shows that no check could judge. A pass must not keep quiet about it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "history/index.h"
#include "history/judgement.h"

namespace notspot {

// Measurements, each absent where it would be 0.
inline constexpr const char* lost_in_long_outages = "readings-lost-unjudged";
inline constexpr const char* overdue_at_the_end = "readings-overdue-unjudged";
inline constexpr const char* cut_but_unseen = "devices-unseen";

void measure_blind_spots(std::map<std::string, double>& measurements, const HistoryIndex& index,
                         const Expectations& expect);

// The names of some caveats. The measurements above name others.
inline constexpr const char* dropped_lines = "lines-dropped";
inline constexpr const char* unread_events = "events-unread";
inline constexpr const char* unfinished_commands = "step-commands-unfinished";

std::vector<Caveat> find_caveats(const HistoryIndex& index, const Expectations& expect);

}  // namespace notspot
