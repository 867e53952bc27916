// Figures about a run, whatever its verdict.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "history/index.h"

namespace notspot {

struct CacheHeld {
  Duration length{};
  bool overflowed = false;  // Otherwise `length` is only the longest that was tried.
};

// None where no outage's readings had all arrived or been lost.
std::optional<CacheHeld> measure_cache(const HistoryIndex& index);

// Each is the worst case over devices and outages, and is absent where there was none.
std::map<std::string, double> measure(const HistoryIndex& index);

// Adds those that stand against the limits of ordered-transactions and smooth-return.
void measure_delays(std::map<std::string, double>& measurements, const HistoryIndex& index,
                    const Expectations& expect);

// Whether the measurement of this name is in seconds. The others are counts.
bool is_time_measurement(std::string_view name);

}  // namespace notspot
