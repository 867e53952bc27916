#include "emulator/programs/pace.h"

#include <ns3/simulator.h>

#include <algorithm>

#include "base/system/descriptor.h"
#include "emulator/clock.h"
#include "emulator/event_queue.h"

namespace notspot {

bool wait_for(std::vector<pollfd>& watched, Duration wall_time) {
  const std::int64_t microseconds = std::max(wall_time, Duration{}).count();
  const timespec timeout{microseconds / 1'000'000, microseconds % 1'000'000 * 1000};
  const int ready = ppoll(watched.data(), watched.size(), &timeout, nullptr);
  if (ready < 0 && errno == EINTR) return false;
  return succeeded(ready, "wait for programs") > 0;
}

Pace::Pace(double speed) : speed_{speed} { start_anew(); }

void Pace::start_anew() {
  wall_origin_ = std::chrono::steady_clock::now();
  origin_ = simulated_now();
  worst_lag_ = {};
}

Duration Pace::present() const {
  const auto passed = (std::chrono::steady_clock::now() - wall_origin_) * speed_;
  return origin_ + std::chrono::duration_cast<Duration>(passed);
}

void Pace::advance(std::vector<pollfd>& watched, Duration limit, Duration heartbeat) {
  const Duration before = simulated_now();
  const Duration due =
      std::min({next_event_due(), limit, before + std::chrono::ceil<Duration>(heartbeat * speed_)});
  wait_for(watched, std::chrono::ceil<Duration>((due - present()) / speed_));
  const Duration target = std::clamp(present(), before, limit);
  ns3::Simulator::Stop(ns3::MicroSeconds((target - before).count()));
  run_events();
  worst_lag_ = std::max(worst_lag_, present() - std::min(due, target));
}

}  // namespace notspot
