// The checks, each in the file of its name. docs/checks.md gives their exact meanings.
#pragma once

#include "history/index.h"
#include "history/judgement.h"

namespace notspot::checks {

#define NOTSPOT_DECLARE(symbol, name, question) \
  Finding symbol(const HistoryIndex& index, const Expectations& expect);
NOTSPOT_CHECKS(NOTSPOT_DECLARE)
#undef NOTSPOT_DECLARE

}  // namespace notspot::checks
