// How much a run asked of the software, to tell whether two failures need different things.
#pragma once

#include <set>
#include <string>

#include "results/record.h"

namespace notspot {

struct Harshness {
  std::set<std::string> kinds;  // Those that differ only in a time or a number count as one.
  Duration outage{};
};

Harshness harshness_of(const Trial& trial, const Record& record);

// Whether a failure under `mild` accounts for one under `harsh`: it took no other kind of outage,
// and no longer one.
bool accounts_for(const Harshness& mild, const Harshness& harsh);

}  // namespace notspot
