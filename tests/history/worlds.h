// Made-up runs whose truth is known. They are played out from the words of docs/checks.md, and use
// nothing of the checks.
#pragma once

#include <string>

#include "base/random.h"
#include "history/event.h"
#include "model/expectations.h"

namespace notspot::testing {

struct World {
  History history;
  Expectations expect;
  std::string planted;  // The one thing that was lost against the promises. Empty in a sound world.
  bool unique_ids = true;
  bool long_enough = true;  // It goes on past the deadlines of every outage and of the loss.
};

World make_world(Seed seed);

}  // namespace notspot::testing
