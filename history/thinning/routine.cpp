#include "history/thinning/routine.h"

#include <algorithm>
#include <map>
#include <set>

#include "history/event_form.h"
#include "history/program_events.h"
#include "history/properties/properties.h"

namespace notspot::thinning {
namespace {

bool went_well(const Reading& entry) {
  return entry.standing == Standing::delivered && entry.doubt == Doubt::none && !entry.altered;
}

bool are_logged_alike(const Event& a, const Event& b) {
  for (const std::string_view name : {"source", "about", "to", "program"})
    if (a.field(name) != b.field(name)) return false;
  return a.device == b.device && a.field("value").has_value() == b.field("value").has_value();
}

// Some checks read every kind of these families, known or not.
bool is_landmark(const Event& event) {
  return event.kind.starts_with("link-") || event.kind.starts_with("program-") ||
         event.kind.starts_with("sampling-");
}

class RunFinder {
 public:
  RunFinder(const HistoryIndex& index, const Expectations& expect, Duration settling,
            const std::function<void(std::span<const Routine>)>& take)
      : index_{index}, expect_{expect}, settling_{settling}, take_{take} {
    for (EventId id = 0; id < index.events.size(); ++id) {
      const Event& event = index.events[id];
      if (!is_landmark(event)) continue;
      landmarks_[event.device].push_back(id);
      if (event.field("every"))
        promisers_[event.device].insert(event.field("program").value_or(""));
    }
    for (const auto& [name, device] : index.devices)
      if (const auto& outages = device.way().outages(); !outages.empty() && outages[0].restored)
        first_return_ = std::min(first_return_, outages[0].end);
  }

  void find() {
    for (const auto& [name, device] : index_.devices) {
      find_readings(device);
      for (const Reading& command : device.commands) follow(of_arrival(device, command));
      end_run();
      for (const Transaction& transaction : device.transactions)
        follow(of_transaction(device, transaction));
      end_run();
      for (const EventId id : device.memory)
        follow(Routine{{id}, {}, number_field(index_.events[id], "bytes").value_or(0)});
      end_run();
    }
    std::map<std::pair<std::string_view, std::string_view>, std::vector<EventId>> unknown;
    for (const EventId id : index_.others)
      if (const Event& event = index_.events[id]; !is_known_kind(event.kind) && !is_landmark(event))
        unknown[{event.device, event.kind}].push_back(id);
    for (const auto& [device_and_kind, ids] : unknown) {
      for (const EventId id : ids) follow(Routine{{id}});
      end_run();
    }
  }

 private:
  void find_readings(const DeviceLog& device) {
    EventId latest_copy = 0;
    for (const Reading& reading : device.readings) {
      if (reading.stored) latest_copy = std::max(latest_copy, reading.stored->event);
      const bool overtook =
          reading.made_offline && reading.stored && reading.stored->event < latest_copy;
      follow(overtook ? std::nullopt : of_reading(device, reading));
    }
    end_run();
  }

  std::optional<Routine> of_reading(const DeviceLog& device, const Reading& reading) {
    const Duration made = reading.made.t;
    const Outage* cut = device.link.outage_at(made);
    // In a partial outage, each reading's times decide whether a notice was owed.
    if (cut && (cut->leaks || !cut->restored)) return std::nullopt;
    std::optional<Routine> routine = of_arrival(device, reading);
    if (!routine) return std::nullopt;
    // Another program's silence may yet show that a reading was due among these.
    const std::set<std::string_view>& promisers = promisers_[device.name];
    if (promisers.size() >
        promisers.count(index_.events[reading.made.event].field("program").value_or("")))
      return std::nullopt;

    const Duration stored = reading.arrived_by;
    const auto is_fresh = [&](const LinkLog& link) {
      const Outage* outage = link.latest_outage(made);
      return made >= (outage ? outage->end : index_.begin) + expect_.smooth_return_after;
    };
    const bool timed = !expect_.off.contains(Check::smooth_return) && is_fresh(device.way()) &&
                       first_return_ <= made;
    if (timed && stored > made + expect_.smooth_return_latency) return std::nullopt;
    for (const LinkLog* link : {&device.link, &device.way()})
      routine->marks.push_back(link->begun_by(made));
    for (const bool mark : {timed, cut != nullptr, cut && made >= cut->total_from(),
                            device.way().outage_at(made) != nullptr, is_fresh(device.link),
                            device.link.up_between(made, stored)})
      routine->marks.push_back(mark ? 1 : 0);
    routine->size = to_seconds(stored - made);
    routine->stands_apart = reading.off_beat;
    return routine;
  }

  std::optional<Routine> of_arrival(const DeviceLog& device, const Reading& entry) {
    if (!entry.stored || !went_well(entry)) return std::nullopt;
    return settled(device, {entry.made.event, entry.stored->event});
  }

  std::optional<Routine> of_transaction(const DeviceLog& device, const Transaction& transaction) {
    const std::vector<TransactionStep>& steps = transaction.steps;
    const Duration from = steps.front().effect.t;
    const Duration to = steps.back().effect.t;
    if (transaction.standing != Standing::delivered ||
        device.way().connected_time(from, to) > expect_.ordered_transactions_within)
      return std::nullopt;
    std::vector<EventId> ids;
    for (const TransactionStep& step : steps) {
      ids.push_back(step.effect.event);
      if (step.n != std::ssize(ids) ||
          counting_field(index_.events[ids.back()], "of") != std::ssize(steps))
        return std::nullopt;
    }
    std::optional<Routine> routine = settled(device, std::move(ids));
    if (routine) routine->size = to_seconds(device.link.connected_time(from, to));
    return routine;
  }

  std::optional<Routine> settled(const DeviceLog& device, std::vector<EventId> ids) {
    const Duration last = index_.events[std::ranges::max(ids)].t;
    if (device.way().connected_time(last, index_.end) < settling_) return std::nullopt;
    Routine routine{std::move(ids)};
    const std::vector<EventId>& landmarks = landmarks_[device.name];
    for (const EventId id : routine.events)
      routine.marks.push_back(std::ranges::lower_bound(landmarks, id) - landmarks.begin());
    return routine;
  }

  bool is_wanted(EventId id) const {
    const Event& event = index_.events[id];
    return event.t <= std::max(index_.begin, Duration::zero()) ||
           event.field(events::shutdown_field) || properties_read(properties_, event);
  }

  bool continues_run(const Routine& next) const {
    return !next.stands_apart && run_.back().marks == next.marks &&
           std::ranges::equal(run_.back().events, next.events, [&](EventId a, EventId b) {
             return a < b && are_logged_alike(index_.events[a], index_.events[b]);
           });
  }

  void follow(std::optional<Routine> next) {
    if (!next || std::ranges::any_of(next->events, [&](EventId id) { return is_wanted(id); }))
      return end_run();
    if (!run_.empty() && !continues_run(*next)) end_run();
    run_.push_back(std::move(*next));
  }

  void end_run() {
    if (!run_.empty()) take_(run_);
    run_.clear();
  }

  const HistoryIndex& index_;
  const Expectations& expect_;
  Duration settling_;
  const std::function<void(std::span<const Routine>)>& take_;
  std::vector<const Property*> properties_ = properties_of(expect_);
  std::map<std::string_view, std::vector<EventId>> landmarks_;        // By device.
  std::map<std::string_view, std::set<std::string_view>> promisers_;  // Of a rate, by device.
  Duration first_return_ = Duration::max();
  std::vector<Routine> run_;
};

}  // namespace

void find_routine_runs(const HistoryIndex& index, const Expectations& expect, Duration settling,
                       const std::function<void(std::span<const Routine>)>& take) {
  RunFinder{index, expect, settling, take}.find();
}

}  // namespace notspot::thinning
