// A run as a message sequence chart.
#pragma once

#include <string>

#include "history/event.h"
#include "history/judgement.h"

namespace notspot {

// Markup for a page. Traffic between two other events is one arrow, and a long run is shown from a
// little before its first problem.
std::string run_messages_svg(const History& history, const Judgement& judgement);

}  // namespace notspot
