// The keys that say which clock real programs run on.
#pragma once

#include "model/keys/shapes.h"
#include "model/program.h"

namespace notspot {

ClockKind read_clock(const YamlEntry& entry);
GuestSettings read_guest(const YamlEntry& entry);
// Refuses what does not go with the scenario's clock.
void check_clock(const ProgramSettings& settings, const YamlNode& root);

namespace shapes {
extern const ValueShape clock, guest;
}  // namespace shapes

}  // namespace notspot
