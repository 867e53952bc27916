// Message sequence charts of TTCN-3.
#pragma once

#include "base/formats/tree.h"
#include "history/event.h"
#include "report/page/sequence_chart.h"

namespace notspot {

// All that a testcase can do, with a lifeline for each port.
SequenceChart testcase_chart(const Tree& testcase);

// What it did in one run, with a lifeline for each component and for the system.
SequenceChart run_chart(const History& history);

}  // namespace notspot
