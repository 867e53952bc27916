// Simulated time, without ns-3's headers.
#pragma once

#include <functional>
#include <memory>

#include "base/text/units.h"

namespace notspot {

// The simulator starts this long before t = 0, so that radios associate and software connects
// before the first step can cut a link.
inline constexpr Duration warm_up = std::chrono::seconds{10};

// Negative during the warm-up.
Duration simulated_now();

// Since the simulator started, wherever t = 0 has been moved.
Duration steady_simulated_time();

// What was the time `t` is from now on t = 0. Pending actions keep their moment.
void move_time_zero(Duration t);

// Actions for one moment run in the order in which they were scheduled.
void schedule_at(Duration t, std::function<void()> action);

// At most one pending action, which never outlives the timer.
class Timer {
 public:
  Timer();
  ~Timer();

  // Replaces any pending action.
  void start(Duration delay, std::function<void()> action);
  void cancel();
  bool pending() const;

 private:
  struct Pending;
  std::unique_ptr<Pending> pending_;
};

}  // namespace notspot
