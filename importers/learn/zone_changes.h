// How the zones of a scenario differ from those that it had before.
#pragma once

#include <string>
#include <vector>

#include "model/scenario.h"

namespace notspot {

struct ZoneChange {
  // The zone's steps. A new zone has none before, and one that is gone none after. Where zones
  // merged, `before` has the steps of them all.
  std::vector<std::string> before;
  std::vector<std::string> after;

  // "new", "gone" or "changed". One with the same steps has changed in its entries and exits.
  std::string_view kind() const {
    return before.empty() ? "new" : after.empty() ? "gone" : "changed";
  }
};

std::vector<ZoneChange> zone_changes(const Scenario& before, const Scenario& after);

}  // namespace notspot
