#pragma once

#include <map>

#include "history/judgement.h"

namespace notspot {

// The share of its limit that each check's worst case took.
std::map<Check, double> nearness_of(const Judgement& judgement, const Expectations& expect);

}  // namespace notspot
