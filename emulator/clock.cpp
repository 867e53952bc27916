#include "emulator/clock.h"

#include <ns3/simulator.h>

namespace notspot {
namespace {

Duration time_zero = warm_up;  // On the simulator's clock.

ns3::EventId schedule_in(Duration delay, std::function<void()> action) {
  const auto microseconds = std::max<std::int64_t>(delay.count(), 0);
  return ns3::Simulator::Schedule(ns3::MicroSeconds(microseconds), std::move(action));
}

}  // namespace

Duration simulated_now() {
  return Duration{ns3::Simulator::Now().GetNanoSeconds() / 1000} - time_zero;
}

Duration steady_simulated_time() { return Duration{ns3::Simulator::Now().GetMicroSeconds()}; }

void move_time_zero(Duration t) { time_zero += t; }

void schedule_at(Duration t, std::function<void()> action) {
  schedule_in(t - simulated_now(), std::move(action));
}

struct Timer::Pending {
  ns3::EventId event;
};

Timer::Timer() : pending_{std::make_unique<Pending>()} {}

Timer::~Timer() { cancel(); }

void Timer::start(Duration delay, std::function<void()> action) {
  cancel();
  pending_->event = schedule_in(delay, std::move(action));
}

void Timer::cancel() { pending_->event.Cancel(); }

bool Timer::pending() const { return !pending_->event.IsExpired(); }

}  // namespace notspot
