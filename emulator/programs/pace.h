// Holds ns-3 to the wall clock, and measures how far it falls behind.
#pragma once

#include <poll.h>

#include <chrono>
#include <vector>

#include "base/text/units.h"

namespace notspot {

// ns-3's own real-time simulator needs a thread for each descriptor, and has only one speed.
// Times here are those of simulated_now(), which run at `speed` times the wall clock.
class Pace {
 public:
  // From now on.
  explicit Pace(double speed);

  // Of wall time. Waking this often shows a stall even when nothing is due.
  static constexpr Duration usual_heartbeat = std::chrono::milliseconds{20};

  // Sleeps until ns-3 has something to do or a descriptor is ready, for at most `heartbeat`. Then
  // runs ns-3 up to the present, or to `limit`.
  void advance(std::vector<pollfd>& watched, Duration limit, Duration heartbeat = usual_heartbeat);

  // The most by which anything was late.
  Duration worst_lag() const { return worst_lag_; }
  // Forgives all lag so far.
  void start_anew();

 private:
  Duration present() const;

  double speed_;
  std::chrono::steady_clock::time_point wall_origin_;
  Duration origin_{};
  Duration worst_lag_{};
};

// Returns whether any is ready.
bool wait_for(std::vector<pollfd>& watched, Duration wall_time);

}  // namespace notspot
