#include "controller/workers/observation.h"

#include <algorithm>
#include <map>
#include <set>

#include "controller/outside_judge.h"
#include "history/program_events.h"

namespace notspot {
namespace {

// A wait that the next outage or the end of the run cuts short counts as far as it got.
Duration longest_response(const History& history) {
  std::map<std::string_view, Duration> waiting_since;
  Duration longest{};
  const auto stop_waiting = [&](std::string_view device, Duration now) {
    if (const auto wait = waiting_since.extract(device))
      longest = std::max(longest, now - wait.mapped());
  };
  for (const Event& event : history) {
    if (event.kind == events::link_up) waiting_since.emplace(event.device, event.t);
    if (event.kind == events::link_down) stop_waiting(event.device, event.t);
    if (event.kind == events::stored) stop_waiting(event.field("source").value_or(""), event.t);
  }
  while (!waiting_since.empty()) stop_waiting(waiting_since.begin()->first, history.back().t);
  return longest;
}

}  // namespace

Record observe(const History& history, const Expectations& expect) {
  Record record;
  record.judgement = judge_with_programs(history, expect);
  for (const Finding& finding : record.judgement.findings)
    if (finding.verdict == Verdict::error && record.judgement.verdict == Verdict::error)
      record.error = std::string{to_string(finding.check)} + ": " + finding.summary;
  std::set<std::string_view> reported;
  std::set<std::string_view> on_path;
  for (const Event& event : history) {
    if (const auto item = event.field("item"); item && event.kind == events::coverage)
      reported.insert(*item);
    if (event.kind == events::step) {
      record.path.emplace_back(event.field("name").value_or(""));
      on_path.insert(event.device);
    } else if (event.kind == events::link_down || event.kind == events::link_up) {
      record.path.push_back(event.kind);
      record.link_devices.push_back(event.device);
      on_path.insert(event.device);
    }
  }
  if (on_path.size() < 2) record.link_devices.clear();
  record.reported.assign(reported.begin(), reported.end());
  if (!history.empty()) record.execution = history.back().t;
  record.response = longest_response(history);
  return record;
}

Record harness_error(std::string cause) {
  Record record;
  record.judgement.verdict = Verdict::error;
  record.error = std::move(cause);
  return record;
}

}  // namespace notspot
