#include "history/due_readings.h"

#include <algorithm>

#include "history/event_form.h"
#include "history/program_events.h"

namespace notspot {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_due_readings = 1'000'000;

// A restarted program may wait for the network before it is ready, and owes readings meanwhile.
constexpr Duration restart_allowance = 5s;

// Follows one program from its being ready to its being stopped.
class Cadence {
 public:
  Cadence(Duration every, Moment ready, Duration lag) : every_{every}, lag_{lag}, last_{ready} {}

  void due_from(Moment now) {
    if (now.t < last_.t) last_ = now;
  }

  void reading_at(Moment now) {
    // A program that was held up and then makes up for it in a burst has dropped nothing.
    const Duration burst = std::max<Duration>(every_ / 20, std::min<Duration>(every_ / 2, 250ms));
    if (now.t - last_.t < burst && recoverable_ > 0) {
      missed_.pop_back();
      --recoverable_;
      last_ = now;
    } else {
      silence_until(now);
    }
  }

  void silence_until(Moment now) {
    const Duration gap = now.t - last_.t;
    recoverable_ = 0;
    // No scheduler is exact, so a short silence proves nothing.
    if (gap > every_ + 250ms + lag_) {
      const auto missing = static_cast<std::size_t>((gap + every_ / 20) / every_ - 1);
      recoverable_ = std::min(missing, most_due_readings - missed_.size());
      for (std::size_t n = 1; n <= recoverable_; ++n)
        missed_.push_back({last_.t + every_ * static_cast<std::int64_t>(n), last_.event});
    }
    last_ = now;
  }

  const std::vector<Moment>& missed() const { return missed_; }

 private:
  Duration every_;
  Duration lag_;
  Moment last_;
  std::vector<Moment> missed_;
  std::size_t recoverable_ = 0;  // Of those missed in the latest silence.
};

Duration seconds_in(const Event& event, std::string_view field) {
  return from_seconds(std::clamp(number_field(event, field).value_or(0), 0.0, 1e9));
}

}  // namespace

void add_due_readings(HistoryIndex& index) {
  const auto timing = std::ranges::find(index.events, events::real_time, &Event::kind);
  const Duration lag = timing == index.events.end() ? Duration{} : seconds_in(*timing, "lag");

  using DeviceAndProgram = std::pair<std::string_view, std::string_view>;
  std::map<DeviceAndProgram, Cadence> running;
  std::map<DeviceAndProgram, Duration> promised;
  bool added = false;
  const auto stop = [&](auto entry, Moment now) {
    entry->second.silence_until(now);
    std::vector<Reading>& readings = index.devices[entry->first.first].readings;
    for (const Moment& due : entry->second.missed()) {
      readings.push_back({.made = due, .only_due = true});
      added = true;
    }
    running.erase(entry);
  };

  for (EventId id = 0; id < index.events.size(); ++id) {
    const Event& event = index.events[id];
    const bool starts =
        event.kind == events::program_ready || event.kind == events::sampling_starts;
    if (promised.empty() && !starts) continue;
    const DeviceAndProgram who{event.device, event.field("program").value_or("")};
    const auto entry = running.find(who);
    if (entry == running.end()) {
      if (starts && seconds_in(event, "every") > Duration::zero()) {
        promised[who] = seconds_in(event, "every");
        running.try_emplace(who, promised[who], Moment{event.t, id}, lag);
      } else if (event.kind == events::program_started && promised.contains(who)) {
        running.try_emplace(who, promised[who], Moment{event.t + restart_allowance, id}, lag);
      }
    } else if (event.kind == events::program_ready) {
      entry->second.due_from({event.t, id});
    } else if (event.kind == events::produced) {
      entry->second.reading_at({event.t, id});
    } else if (event.kind == events::program_stopped || event.kind == events::sampling_stops) {
      stop(entry, {event.t, id});
    }
  }
  while (!running.empty()) stop(running.begin(), {index.end, index.events.size() - 1});

  if (!added) return;
  for (auto& [name, device] : index.devices)
    std::ranges::stable_sort(device.readings, {}, [](const Reading& one) { return one.made.t; });
}

}  // namespace notspot
