#include "history/checks/audience.h"

#include <fmt/core.h>

#include <algorithm>

#include "history/checks/wording.h"

namespace notspot::checks {
namespace {

bool listens(const Audience& audience, Duration from, Duration to) {
  return to < audience.gone && (!audience.link || audience.link->up_between(from, to));
}

// Says when the notice did come, if it did before `until`, and cites what the audience was told.
Problem missed_notice(const Audience& audience, bool offline, Duration until, Problem problem) {
  if (const Notice* standing = latest_notice(audience.notices, problem.to))
    problem.evidence.push_back(standing->event);
  if (const auto late = first_told(audience.notices, offline, problem.to, until)) {
    problem.message += fmt::format("; the notice came after {}, at {}",
                                   format_duration(late->t - problem.from), format_clock(late->t));
    problem.evidence.push_back(late->event);
  } else if (const auto withdrawn =
                 first_told(audience.notices, offline, problem.from, problem.to)) {
    problem.message += "; an earlier notice had been taken back";
    problem.evidence.push_back(withdrawn->event);
  }
  return problem;
}

// When the link next goes down after `t`, or else the run ends.
Duration next_cut(const HistoryIndex& index, const DeviceLog& device, Duration t) {
  const std::vector<Outage>& outages = device.way().outages();
  const auto next = std::ranges::upper_bound(outages, t, {}, &Outage::begin);
  return next == outages.end() ? index.end : next->begin;
}

bool knows(const Audience& audience, bool offline, Duration t) {
  const Notice* told = latest_notice(audience.notices, t);
  return told && told->offline == offline;
}

// Stopped software is rightly reported offline, so a restart at either end begins the wait for
// `online` afresh. Returns when the last wait began.
Duration wait_for_online(const DeviceLog& device, const Audience& audience, Duration from,
                         Duration within, Duration until) {
  while (from + within <= until && !knows(audience, false, from + within)) {
    Duration resumed = from;
    for (const StopLog* stops : {&device.stops, audience.stops})
      if (const Stop* stop = stops ? stops->latest(from + within) : nullptr)
        resumed = std::max(resumed, stop->end);
    if (resumed == from) break;
    from = resumed;
  }
  return from;
}

// Whether the link itself was wholly down for so long, in a time in which nothing could be
// delivered.
bool is_felt(const DeviceLog& device, const Outage& blocked, Duration length) {
  const Outage* cut = device.link.latest_outage(blocked.end - Duration{1});
  return cut && cut->begin >= blocked.begin && !cut->leaks && cut->length() > cut->fade + length;
}

// The time for which the audience's software was stopped does not count. Nor does a stop of the
// back end, through which a peer would hear.
Duration offline_deadline(const HistoryIndex& index, const Audience& audience, const Outage& outage,
                          Duration within) {
  const Duration deadline = outage.total_from() + within;
  if (knows(audience, true, deadline)) return deadline;
  if (audience.link && !index.back_end.up_between(outage.begin, deadline)) {
    const Outage& last = *index.back_end.latest_outage(deadline);
    const Duration until = std::max(deadline, last.end);
    return deadline + (until - outage.begin) - index.back_end.connected_time(outage.begin, until);
  }
  const Stop* stop =
      audience.stops ? audience.stops->latest_between(outage.begin, deadline) : nullptr;
  if (!stop) return deadline;
  return deadline + stop->end - std::max(stop->begin, outage.begin);
}

// A first `offline` that comes with the link up since `from` has no return to count from, but it
// must not stand for ever.
void judge_stray_notice(Tally& tally, const HistoryIndex& index, const DeviceLog& device,
                        const Audience& audience, Duration from, Duration within) {
  const Duration until = next_cut(index, device, from);
  const auto told = first_told(audience.notices, true, from, until);
  if (!told || until - told->t < within || !listens(audience, told->t, told->t + within)) return;
  const Duration deadline = wait_for_online(device, audience, told->t, within, until) + within;
  if (deadline > until || first_told(audience.notices, false, told->t, deadline)) return;
  const std::string message = fmt::format(
      "{} was told at {} that {} was offline, and still thought so after {} with the "
      "link up",
      audience.name, format_clock(told->t), audience.topic, format_duration(within));
  tally.fail(problem_in(device, device.link.latest_outage(from),
                        missed_notice(audience, false, until,
                                      {.from = told->t, .to = deadline, .message = message})));
}

// The first reading of a partial outage after which nothing arrived for `within`.
const Reading* first_stalled(const DeviceLog& device, const Outage& outage, Duration within) {
  const Reading* stalled = nullptr;
  Duration next_arrival = Duration::max();
  const std::span<const Reading> readings = device.readings_made_in(outage);
  for (std::size_t i = readings.size(); i-- > 0;) {
    next_arrival = std::min(next_arrival, readings[i].arrived_from);
    const Duration deadline = readings[i].made.t + within;
    if (next_arrival > deadline && deadline < outage.end) stalled = &readings[i];
  }
  return stalled;
}

// A device may rightly stay online through it, or be online again and again. So its user is owed a
// notice only once its readings have stalled, and one that was taken back counts.
void judge_partial_outage(Tally& tally, const DeviceLog& device, const Audience& user,
                          const Outage& outage, Duration within) {
  const Reading* stalled = device.collected ? nullptr : first_stalled(device, outage, within);
  if (!stalled) return;
  const Duration deadline = stalled->made.t + within;
  if (first_told(user.notices, true, outage.begin, deadline)) return tally.pass();
  const std::string message = fmt::format(
      "{} had not been told that it was offline by {}, when no reading had arrived for {} of {}",
      user.name, format_clock(deadline), format_duration(within), the_outage(outage));
  tally.fail(problem_in(device, &outage,
                        missed_notice(user, true, outage.end,
                                      {.from = stalled->made.t,
                                       .to = deadline,
                                       .message = message,
                                       .evidence = {stalled->made.event}})));
}

}  // namespace

void judge_outage_notices(Tally& tally, const HistoryIndex& index, const DeviceLog& device,
                          const Audience& audience, Duration within) {
  for (const Outage& outage : device.link.outages()) {
    // Peers cannot know of a partial outage, since signs of life may well get through.
    if (outage.leaks && audience.is_user)
      judge_partial_outage(tally, device, audience, outage, within);
    if (outage.leaks) continue;
    const Duration deadline = offline_deadline(index, audience, outage, within);
    if (!outage.lasts_past(deadline) || !listens(audience, outage.begin, deadline)) continue;
    Problem problem{.from = outage.begin, .to = std::min(deadline, index.end)};
    const Notice* told = latest_notice(audience.notices, deadline);
    if (deadline > index.end) {
      problem.message =
          fmt::format("the run ended {} into {}, and what {} knows is judged after {}",
                      format_duration(outage.length()), the_outage(outage), audience.name,
                      format_duration(within));
      tally.undecided(problem_in(device, &outage, problem));
    } else if (told && told->offline) {
      tally.pass();
    } else {
      problem.message = fmt::format("{} had not been told that {} was offline by {}, {} into {}",
                                    audience.name, audience.topic, format_clock(deadline),
                                    format_duration(deadline - outage.begin), the_outage(outage));
      const Duration until = next_cut(index, device, outage.begin);
      tally.fail(problem_in(device, &outage, missed_notice(audience, true, until, problem)));
    }
  }
}

void judge_return_notices(Tally& tally, const HistoryIndex& index, const DeviceLog& device,
                          const Audience& audience, Duration within, Duration silent_after) {
  if (!device.way().outage_at(index.begin))
    judge_stray_notice(tally, index, device, audience, index.begin, within);

  for (const Outage& outage : device.way().outages()) {
    if (!outage.restored) continue;
    const Duration until = next_cut(index, device, outage.end);
    const Duration deadline = wait_for_online(device, audience, outage.end, within, until) + within;
    if (!device.way().up_between(outage.end, deadline) || !listens(audience, outage.end, deadline))
      continue;
    // A new cut at the deadline itself may be noticed at once, which says nothing of this return.
    const bool cut_then = until == deadline && device.way().outage_at(deadline);
    const Duration last_up = cut_then ? deadline - Duration{1} : deadline;
    const bool owed = audience.notices.empty()
                          ? is_felt(device, outage, silent_after)
                          : first_told(audience.notices, true, outage.begin, last_up).has_value();
    if (!owed) {
      judge_stray_notice(tally, index, device, audience, outage.end, within);
      continue;
    }
    Problem problem{.from = outage.end, .to = std::min(deadline, index.end)};
    if (deadline > index.end) {
      problem.message =
          fmt::format("the run ended {} after {}, and what {} knows is judged after {}",
                      format_duration(index.end - outage.end), the_outage(outage), audience.name,
                      format_duration(within));
      tally.undecided(problem_in(device, &outage, problem));
    } else if (knows(audience, false, last_up) || knows(audience, false, deadline)) {
      tally.pass();
    } else {
      problem.message = fmt::format("{} had not been told that {} was back by {}, {} after {}",
                                    audience.name, audience.topic, format_clock(deadline),
                                    format_duration(deadline - outage.end), the_outage(outage));
      tally.fail(problem_in(device, &outage, missed_notice(audience, false, until, problem)));
    }
  }
}

Audience user_of(const DeviceLog& device) {
  return {fmt::format("the user of {}", device.name),
          "it",
          device.told_user,
          nullptr,
          &device.stops,
          true};
}

bool tells_users(const HistoryIndex& index) {
  return std::ranges::any_of(index.devices,
                             [](const auto& entry) { return !entry.second.told_user.empty(); });
}

}  // namespace notspot::checks
