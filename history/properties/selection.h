// The events that a property is about.
#pragma once

#include <optional>
#include <string_view>

#include "history/index.h"
#include "model/property.h"

namespace notspot::properties {

enum class Match {
  no,
  yes,
  unreadable,  // All else fits, but a field to compare with a number holds none.
};

// The test of the field `spared`, if there is one, is left out.
Match match(const Selector& selector, const Event& event, std::string_view spared = {});

bool is_offline(const HistoryIndex& index, const Event& event);
// It was read out after the run, so its time says nothing.
bool is_untimed(const Event& event);

}  // namespace notspot::properties
