// When one device's link was down.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/text/units.h"

namespace notspot {

// A position in a history.
using EventId = std::size_t;

// A maximal down interval: it includes its beginning and excludes its end.
struct Outage {
  Duration begin{};
  Duration end{};  // The run's end, where the link never came back.
  EventId cut = 0;
  std::optional<EventId> restored;
  std::string_view entry;  // The steps where it began and ended; empty if unknown.
  std::string_view exit;
  Duration fade{};           // For so long from its beginning, some packets still got through.
  bool leaks = false;        // Some kinds of packet got through all along.
  bool of_back_end = false;  // The link stayed up, but the back end was stopped.

  Duration length() const { return end - begin; }
  Duration total_from() const { return begin + fade; }
  bool lasts_past(Duration t) const { return !restored || end > t; }
};

// Every question takes logarithmic time.
class LinkLog {
 public:
  LinkLog() = default;
  // `patience` is how long the link must be up before something that has not arrived is lost.
  LinkLog(std::vector<Outage> outages, Duration patience);

  const std::vector<Outage>& outages() const { return outages_; }

  // How many outages began at or before `t`.
  std::size_t begun_by(Duration t) const;
  // The last outage to begin at or before `t`, whether or not it is over.
  const Outage* latest_outage(Duration t) const;
  const Outage* outage_at(Duration t) const;
  // A cut at `to` itself is no break.
  bool up_between(Duration from, Duration to) const;
  Duration connected_time(Duration from, Duration to) const;
  // When the link has first been up for `patience`, without a break, since `t`. It may lie past the
  // run's end; there is none where the link stays down.
  std::optional<Duration> delivery_deadline(Duration t) const;

 private:
  Duration down_time_until(Duration t) const;

  std::vector<Outage> outages_;
  Duration patience_{};
  // By outage:
  std::vector<Duration> down_time_before_;
  std::vector<std::optional<Duration>> deadline_after_;
};

}  // namespace notspot
