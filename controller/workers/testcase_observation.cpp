#include "controller/workers/testcase_observation.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "history/program_events.h"
#include "history/testcase_events.h"

namespace notspot {

Record observe_testcase(const History& history) {
  Record record{.judgement = judge_testcase(history)};
  std::set<std::string_view> reported;
  std::map<std::string, Duration> sent_at;  // The first unanswered message of each port.
  Duration started{};
  for (const Event& event : history) {
    const auto field = [&](std::string_view name) {
      return std::string{event.field(name).value_or("")};
    };
    const std::string port = field("component") + " " + field("port");
    if (event.kind == events::ttcn3_start) started = event.t;
    if (event.kind == events::ttcn3_send) {
      record.path.push_back("send " + field("message"));
      sent_at.emplace(port, event.t);
    }
    if (event.kind == events::ttcn3_receive) {
      record.path.push_back("receive " + field("message"));
      if (const auto sent = sent_at.extract(port))
        record.response = std::max(record.response, event.t - sent.mapped());
    }
    if (event.kind == events::ttcn3_timeout) record.path.push_back("timeout " + field("timer"));
    if (event.kind == events::link_down || event.kind == events::link_up)
      record.path.push_back(event.kind);
    if (event.kind == events::ttcn3_finish || event.kind == events::ttcn3_broken)
      record.execution = event.t - started;
    if (event.kind == events::ttcn3_covered) record.covered.push_back(field("item"));
    if (const auto item = event.field("item"); item && event.kind == events::coverage)
      reported.insert(*item);
  }
  record.reported.assign(reported.begin(), reported.end());
  if (record.judgement.verdict == Verdict::error) {
    record.error = std::exchange(record.judgement.remark, {});
    record.covered.clear();
  }
  return record;
}

}  // namespace notspot
