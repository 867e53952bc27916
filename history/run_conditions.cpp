#include "history/run_conditions.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "history/event_form.h"
#include "history/program_events.h"

namespace notspot {
namespace {

const Event* first_of(const HistoryIndex& index, std::string_view kind) {
  for (const EventId id : index.others)
    if (index.events[id].kind == kind) return &index.events[id];
  return nullptr;
}

// Why the run's timing cannot be trusted, if it cannot.
std::optional<std::string> describe_lag(const Event& timing) {
  const auto lag = number_field(timing, "lag");
  const auto limit = number_field(timing, "max-lag");
  if (lag && limit && *lag > *limit) {
    return fmt::format("the network fell {} behind the programs, and 'max-lag' is {}",
                       format_duration(from_seconds(*lag)), format_duration(from_seconds(*limit)));
  }
  if (const auto dropped = counting_field(timing, "dropped"))
    return fmt::format("the network could not keep up, and missed {}", counted(*dropped, "packet"));
  return std::nullopt;
}

std::string program_of(const Event& event) {
  return fmt::format("{} on {}", event.field("program").value_or("a program"), event.device);
}

std::string describe_crash(const Event& crash) {
  const std::string_view output = crash.field("output").value_or("");
  return fmt::format("{} crashed at {}: it {}; {}{}", program_of(crash), format_clock(crash.t),
                     crash.field("how").value_or("ended"),
                     output.empty() ? "it printed nothing" : "its last lines: ", output);
}

// A program that was restarted, and was still not ready at the end.
const Event* never_back(const HistoryIndex& index) {
  using Who = std::pair<std::string_view, std::string_view>;
  std::set<Who> restarted;
  std::map<Who, const Event*> late;
  for (const EventId id : index.others) {
    const Event& event = index.events[id];
    if (!event.kind.starts_with("program-")) continue;
    const Who who{event.device, event.field("program").value_or("")};
    if (event.kind == events::program_stopped) restarted.insert(who);
    // One that is overdue is logged as ready all the same, so that the next may start.
    const bool overdue = late.contains(who) && late[who]->kind == events::program_late;
    if (event.field("ready") == "false" ||
        (event.kind == events::program_started && restarted.contains(who)))
      late[who] = &event;
    else if (event.kind == events::program_late || event.kind == events::program_stopped ||
             (event.kind == events::program_ready && !overdue))
      late.erase(who);
  }
  return late.empty() ? nullptr : late.begin()->second;
}

// A reading that was dropped would hide a loss, and a copy would feign one.
const Event* spoiling_drop(const HistoryIndex& index) {
  for (const EventId id : index.others)
    if (index.events[id].kind == events::line_dropped && index.events[id].field("spoils") == "true")
      return &index.events[id];
  return nullptr;
}

void put_in_doubt(Judgement& judgement, Verdict verdict, std::string_view why) {
  for (Finding& finding : judgement.findings) {
    if (finding.verdict != verdict) continue;
    finding.verdict = Verdict::inconc;
    finding.summary = fmt::format("{}: {}", why, finding.summary);
  }
}

void make_inconclusive(Judgement& judgement, std::string_view why, std::string remark) {
  put_in_doubt(judgement, Verdict::pass, why);
  put_in_doubt(judgement, Verdict::fail, why);
  judgement.verdict = Verdict::inconc;
  judgement.remark = std::move(remark);
}

void judge_screening(Judgement& judgement, const Event& timing, double speed) {
  const std::string at = fmt::format("at speed {}", speed);
  if (judgement.verdict == Verdict::none && timing.field("accepted") != "true") return;
  // Speed 1 would not settle it, so its own cause says more.
  if (judgement.verdict == Verdict::inconc && judgement.cause != Cause::none) return;
  judgement.cause = Cause::speed;
  if (judgement.verdict == Verdict::fail) {
    judgement.rerun = Rerun::at_real_speed;
    const std::string crash = judgement.remark.empty() ? "" : ": " + judgement.remark;
    make_inconclusive(judgement, "only " + at,
                      fmt::format("it failed {}, which counts only at speed 1{}", at, crash));
  } else if (timing.field("accepted") == "true") {
    judgement.remark = "approximate, as it ran " + at;
  } else {
    make_inconclusive(judgement, "only " + at,
                      fmt::format("nothing failed {}, which is approximate; run it at speed 1, or "
                                  "give --accept-approximate",
                                  at));
  }
}

void note_spinning(Judgement& judgement, std::string_view program) {
  const std::string what = fmt::format(
      "{} computed without a pause, so its processor time was counted, which is not repeatable",
      program);
  judgement.caveats.push_back(
      {.name = std::string{not_repeatable_caveat},
       .message = what,
       .remedy = "make it sleep while it waits, or raise 'guest.patience'"});
  if (judgement.remark.empty()) judgement.remark = what;
}

std::optional<double> coverage_percent(const Event& event) {
  const auto covered = number_field(event, "covered");
  const auto total = number_field(event, "total");
  if (covered && total && *total > 0) return 100 * *covered / *total;
  return number_field(event, "percent");
}

}  // namespace

void apply_run_conditions(Judgement& judgement, const HistoryIndex& index) {
  if (const Event* crash = first_of(index, events::program_crashed)) {
    put_in_doubt(judgement, Verdict::pass, "only until the crash");
    judgement.verdict = Verdict::fail;
    judgement.cut_short = true;
    judgement.remark = describe_crash(*crash);
    judgement.cause = Cause::crash;
    judgement.culprit = program_of(*crash);
  }
  if (const Event* late = never_back(index); late && judgement.verdict < Verdict::fail) {
    judgement.cause = Cause::never_ready;
    judgement.culprit = program_of(*late);
    make_inconclusive(judgement, "only until the restart",
                      judgement.culprit + " was never ready again after its restart");
  }
  if (const Event* dropped = spoiling_drop(index); dropped && judgement.cause == Cause::none) {
    judgement.cause = Cause::other;
    judgement.culprit = program_of(*dropped);
    make_inconclusive(judgement, "with events missing",
                      fmt::format("{} printed an event that was dropped as {}: {}",
                                  judgement.culprit, dropped->field("why").value_or("unreadable"),
                                  dropped->field("line").value_or("")));
  }
  if (first_of(index, events::harness_failed)) {
    make_inconclusive(judgement, "only until the harness failed",
                      "the harness failed before the run was over; its record says why");
    judgement.verdict = Verdict::error;
    return;
  }
  const Event* timing = first_of(index, events::real_time);
  if (!timing) timing = first_of(index, events::virtual_time);
  if (!timing) return;
  if (const auto spinning = timing->field("spinning")) note_spinning(judgement, *spinning);
  if (const auto lag = describe_lag(*timing)) {
    judgement.rerun = Rerun::with_less_beside;
    judgement.cause = Cause::lag;
    judgement.cut_short = true;
    const std::string crash = judgement.remark.empty() ? "" : "; also, " + judgement.remark;
    make_inconclusive(judgement, "in a run that lagged", *lag + crash);
  } else if (const double speed = number_field(*timing, "speed").value_or(1); speed > 1) {
    judge_screening(judgement, *timing, speed);
  }
}

void measure_programs(std::map<std::string, double>& measurements, const HistoryIndex& index) {
  for (const EventId id : index.others) {
    const Event& event = index.events[id];
    if (event.kind == events::real_time) {
      for (const char* name : {"lag", "speed"})
        if (const auto value = number_field(event, name)) measurements[name] = *value;
    } else if (event.kind == events::coverage) {
      const std::string_view kind = event.field("kind") == "branch" ? "branch" : "line";
      if (const auto percent = coverage_percent(event))
        measurements[fmt::format("{}-coverage", kind)] = *percent;
    }
  }
}

}  // namespace notspot
