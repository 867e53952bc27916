#include "history/due_readings.h"

#include <algorithm>

#include "history/event_form.h"
#include "history/program_events.h"

namespace notspot {
namespace {

using namespace std::chrono_literals;

// Beyond this many, and one for each event, an entry stands for several due readings.
constexpr std::size_t most_due_entries = 100'000;

// A restarted program may wait for the network before it is ready, and owes readings meanwhile.
constexpr Duration restart_allowance = 5s;

// Readings that were due one after another, and were not logged.
struct Silence {
  Moment first;
  Duration every{};
  std::int64_t readings = 0;
};

// Follows one program while it promises one rate.
class Cadence {
 public:
  Cadence(Duration every, Moment ready, Duration lag)
      : every_{every}, slack_{250ms + lag}, last_{ready} {}

  Duration every() const { return every_; }

  void due_from(Moment now) {
    if (now.t < last_.t) last_ = now;
  }

  // Such readings only make up for lost time, whatever came before them.
  bool is_on_beat(Duration t, std::int64_t readings) const {
    return t - last_.t >= every_ / 2 * readings && t - last_.t <= longest_beat() * readings;
  }

  // Several at once were all on the beat.
  void readings_at(Moment now, std::int64_t readings) {
    if (readings > 1) {
      behind_ = std::max(behind_ + now.t - last_.t - longest_beat() * readings, Duration{});
      recoverable_ = false;
      last_ = now;
      return;
    }
    // A program that was held up and then makes up for it in a burst has dropped nothing.
    const Duration burst = std::max<Duration>(every_ / 20, std::min<Duration>(every_ / 2, 250ms));
    if (now.t - last_.t < burst && recoverable_ && missed_.back().readings > 0) {
      --missed_.back().readings;
      last_ = now;
    } else {
      silence_until(now);
    }
  }

  void silence_until(Moment now) {
    const Duration gap = std::max(now.t - last_.t, Duration{});
    // No scheduler is exact, so a short silence proves nothing.
    std::int64_t missing = gap > every_ + slack_ ? (gap + every_ / 20) / every_ - 1 : 0;
    // But delays that skip no whole reading add up.
    behind_ = missing > 0 ? Duration{} : std::max(behind_ + gap - longest_beat(), Duration{});
    const std::int64_t slipped = std::max<std::int64_t>((behind_ - slack_) / every_, 0);
    behind_ -= every_ * slipped;
    missing += slipped;
    recoverable_ = missing > 0;
    if (missing > 0) {
      const Duration apart = slipped > 0 ? gap / (missing + 1) : every_;
      missed_.push_back({{last_.t + apart, last_.event}, std::max(apart, Duration{1}), missing});
    }
    last_ = now;
  }

  const std::vector<Silence>& missed() const { return missed_; }

 private:
  // A loop that sleeps after its work may take a tenth longer.
  Duration longest_beat() const { return every_ + every_ / 10; }

  Duration every_;
  Duration slack_;
  Moment last_;
  Duration behind_{};
  std::vector<Silence> missed_;
  bool recoverable_ = false;  // The latest of missed_ has only just ended.
};

Duration seconds_in(const Event& event, std::string_view field) {
  return from_seconds(std::clamp(number_field(event, field).value_or(0), 0.0, 1e9));
}

std::map<std::string_view, std::vector<Silence>> find_silences(HistoryIndex& index) {
  Duration lag{};
  for (const EventId id : index.others)
    if (const Event& event = index.events[id];
        event.kind == events::real_time || event.kind == events::virtual_time)
      lag = seconds_in(event, "lag");

  using DeviceAndProgram = std::pair<std::string_view, std::string_view>;
  std::map<DeviceAndProgram, Cadence> running;
  std::map<DeviceAndProgram, Duration> promised;
  std::map<std::string_view, std::vector<Silence>> silences;
  const auto stop = [&](auto entry, Moment now) {
    entry->second.silence_until(now);
    for (const Silence& silence : entry->second.missed())
      if (silence.readings > 0) silences[entry->first.first].push_back(silence);
    running.erase(entry);
  };

  for (EventId id = 0; id < index.events.size(); ++id) {
    const Event& event = index.events[id];
    const bool starts =
        event.kind == events::program_ready || event.kind == events::sampling_starts;
    if (promised.empty() && !starts) continue;
    const DeviceAndProgram who{event.device, event.field("program").value_or("")};
    auto entry = running.find(who);
    if (entry != running.end() && event.kind == events::sampling_starts &&
        seconds_in(event, "every") != entry->second.every()) {
      stop(entry, {event.t, id});
      entry = running.end();
    }
    if (entry == running.end()) {
      if (starts && seconds_in(event, "every") > Duration::zero()) {
        const Duration every = seconds_in(event, "every");
        // A restart returns to the rate that the program began with.
        promised.try_emplace(who, every);
        running.try_emplace(who, every, Moment{event.t, id}, lag);
      } else if (event.kind == events::program_started && promised.contains(who)) {
        running.try_emplace(who, promised[who], Moment{event.t + restart_allowance, id}, lag);
      }
    } else if (event.kind == events::program_ready) {
      entry->second.due_from({event.t, id});
    } else if (event.kind == events::produced) {
      const auto readings = static_cast<std::int64_t>(event.stands_for);
      if (!entry->second.is_on_beat(event.t, readings))
        std::ranges::lower_bound(index.devices[event.device].readings, id, {},
                                 [](const Reading& one) { return one.made.event; })
            ->off_beat = true;
      entry->second.readings_at({event.t, id}, readings);
    } else if (event.kind == events::program_stopped || event.kind == events::sampling_stops) {
      stop(entry, {event.t, id});
    }
  }
  while (!running.empty()) stop(running.begin(), {index.end, index.events.size() - 1});
  return silences;
}

std::optional<Duration> next_link_change(const LinkLog& link, Duration t) {
  if (const Outage* outage = link.outage_at(t))
    return outage->restored ? std::optional{outage->end} : std::nullopt;
  const auto next = std::ranges::upper_bound(link.outages(), t, {}, &Outage::begin);
  return next == link.outages().end() ? std::nullopt : std::optional{next->begin};
}

// No entry stands for readings on both sides of a change of the link, and the last before a change
// has its own, so thinning hides no outage and keeps the times that messages give.
void add_silence(DeviceLog& device, const Silence& silence, std::int64_t stride) {
  for (std::int64_t done = 0; done < silence.readings;) {
    const Duration t = silence.first.t + silence.every * done;
    std::int64_t alike = silence.readings - done;
    if (const auto change = stride > 1 ? next_link_change(device.link, t) : std::nullopt)
      alike = std::min(alike, (*change - t - Duration{1}) / silence.every + 1);
    const std::int64_t count = std::clamp<std::int64_t>(alike - 1, 1, stride);
    device.readings.push_back({.made = {t, silence.first.event},
                               .only_due = true,
                               .count = static_cast<std::size_t>(count)});
    done += count;
  }
}

}  // namespace

void add_due_readings(HistoryIndex& index) {
  const auto silences = find_silences(index);
  double due = 0;
  for (const auto& [name, own] : silences)
    for (const Silence& silence : own) due += static_cast<double>(silence.readings);
  double room = most_due_entries;
  for (const Event& event : index.events) room += static_cast<double>(event.stands_for);
  const auto stride = static_cast<std::int64_t>(std::min(due / room, 1e18)) + 1;

  for (const auto& [name, own] : silences) {
    DeviceLog& device = index.devices[name];
    for (const Silence& silence : own) add_silence(device, silence, stride);
    std::ranges::stable_sort(device.readings, {}, [](const Reading& one) { return one.made.t; });
  }
}

}  // namespace notspot
