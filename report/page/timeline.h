// One run as a picture: steps, then each device's link, backlog and notices, then the problems.
#pragma once

#include <string>

#include "history/index.h"
#include "history/judgement.h"

namespace notspot {

// An <svg> element for a page with our style sheet. Its size has a bound, however long the history.
std::string timeline_svg(const HistoryIndex& index, const Judgement& judgement);

}  // namespace notspot
