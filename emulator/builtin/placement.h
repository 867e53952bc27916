// Confines a defect to the times at which a trial is at its place.
#pragma once

#include <functional>
#include <vector>

#include "emulator/builtin/behaviour.h"
#include "model/schedule.h"

namespace notspot::builtin {

// Behaves as `inject` leaves it during `times`, which are in order, and otherwise as `sound` does.
Behaviour faulty_during(std::vector<Interval> times, Behaviour sound,
                        const std::function<void(Behaviour&)>& inject);

}  // namespace notspot::builtin
