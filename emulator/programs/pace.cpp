#include "emulator/programs/pace.h"

#include <ns3/map-scheduler.h>
#include <ns3/simulator.h>

#include <algorithm>

#include "base/system/descriptor.h"
#include "emulator/clock.h"

namespace notspot {
namespace {

// The simulator does not say when its next event is due, but its queue does.
class VisibleScheduler : public ns3::MapScheduler {
 public:
  static ns3::TypeId GetTypeId() {
    static const ns3::TypeId id = ns3::TypeId{"notspot::VisibleScheduler"}
                                      .SetParent<ns3::MapScheduler>()
                                      .AddConstructor<VisibleScheduler>();
    return id;
  }

  VisibleScheduler() { current = this; }

  static Duration next_due() {
    if (current->IsEmpty()) return Duration::max();
    const ns3::Time due = ns3::TimeStep(current->PeekNext().key.m_ts) - ns3::Simulator::Now();
    return simulated_now() +
           std::chrono::ceil<Duration>(std::chrono::nanoseconds{due.GetNanoSeconds()});
  }

 private:
  static inline const VisibleScheduler* current = nullptr;
};

}  // namespace

bool wait_for(std::vector<pollfd>& watched, Duration wall_time) {
  const std::int64_t microseconds = std::max(wall_time, Duration{}).count();
  const timespec timeout{microseconds / 1'000'000, microseconds % 1'000'000 * 1000};
  const int ready = ppoll(watched.data(), watched.size(), &timeout, nullptr);
  if (ready < 0 && errno == EINTR) return false;
  return succeeded(ready, "wait for programs") > 0;
}

Pace::Pace(double speed) : speed_{speed} {
  ns3::ObjectFactory factory;
  factory.SetTypeId(VisibleScheduler::GetTypeId());
  ns3::Simulator::SetScheduler(factory);
  start_anew();
}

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
  const Duration due = std::min({VisibleScheduler::next_due(), limit,
                                 before + std::chrono::ceil<Duration>(heartbeat * speed_)});
  wait_for(watched, std::chrono::ceil<Duration>((due - present()) / speed_));
  const Duration target = std::clamp(present(), before, limit);
  ns3::Simulator::Stop(ns3::MicroSeconds((target - before).count()));
  ns3::Simulator::Run();
  worst_lag_ = std::max(worst_lag_, present() - std::min(due, target));
}

}  // namespace notspot
