// Derived trials ask no more of the software than its scenario promises.
#pragma once

#include <optional>

#include "model/trial.h"
#include "model/zones.h"

namespace notspot {

// The times of a test case that do not depend on its variation.
struct ModelledTimes {
  Duration longest_crossing{};
  Duration until_first_crossing{};  // What `power-on: offline` adds to an outage.
};

ModelledTimes modelled_times(const Scenario& scenario, const Zones& zones, const TestCase& test);

// With its outages cut down to fit `promised`. A second outage may come before the cache has
// drained, so the two share that time. Nothing where no time is left.
std::optional<Variation> within_promise(Variation variation, const ModelledTimes& times,
                                        Duration promised);

// To whole seconds, or under two to milliseconds, so that a trial's name stays readable.
Duration rounded_length(double seconds);

}  // namespace notspot
