// When one device's software was restarted.
#pragma once

#include <memory>
#include <vector>

#include "history/link_log.h"

namespace notspot {

struct Stop {
  Duration begin{};
  Duration end{};  // When all of it ran again; `begin`, where the history does not say.
  EventId event = 0;
};

// Every question takes logarithmic time.
class StopLog {
 public:
  StopLog() = default;
  // Both are in time order. `common` are the restarts that name no device, and so may be any's.
  StopLog(std::vector<Stop> own, std::shared_ptr<const std::vector<Stop>> common);

  std::size_t begun_by(Duration t) const;
  // The last to begin at or before `t`.
  const Stop* latest(Duration t) const;
  // The last of those that reach into the interval, its ends included.
  const Stop* latest_between(Duration from, Duration to) const;

 private:
  std::vector<Stop> own_;
  std::shared_ptr<const std::vector<Stop>> common_;
};

}  // namespace notspot
