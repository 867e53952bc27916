// ns-3's events in the order of its default scheduler, but in one block of memory and not a tree.
#pragma once

#include "base/text/units.h"

namespace notspot {

void install_event_queue();

// The simulator does not say this. Duration::max() where nothing is left.
Duration next_event_due();

// Simulator::Run, which itself would leak an event whose handler throws.
void run_events();

}  // namespace notspot
