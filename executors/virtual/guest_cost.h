// What a trial in a guest needs of the host.
#pragma once

#include <cstdint>

#include "model/scenario.h"

namespace notspot {

std::uint64_t guest_memory(const Scenario& scenario);

// Roughly: the processor's time for a trial of this length.
Duration guest_cost(const Scenario& scenario, Duration length);

}  // namespace notspot
