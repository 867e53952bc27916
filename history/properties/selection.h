// The events that a property is about.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

// Why no event of this history could match, if none could.
std::optional<std::string> why_unlogged(const Selector& selector, const HistoryIndex& index);
std::optional<std::string> why_absent(const Selector& selector, const HistoryIndex& index);

// Whether a line that gave no event may have been one that it selects.
bool may_be_in_line(const Selector& selector, std::string_view line);

// Whether it passes the selector's test of `device`, if there is one.
bool admits_device(const Selector& selector, std::string_view device);

// The true times of events. Those of the start-up are stamped t = 0, and lie before it.
class Clock {
 public:
  explicit Clock(const HistoryIndex& index);

  Duration time_of(EventId id) const;
  bool is_offline(EventId id) const;

 private:
  const HistoryIndex& index_;
  std::vector<Duration> start_up_;  // By event.
};

// It was heard only as the programs were shut down, so it may be from before the end or after.
bool is_late(const Event& event);
// It was read out after the run, so its time says nothing.
bool is_untimed(const Event& event);

}  // namespace notspot::properties
