#include "history/testcase_events.h"

#include <algorithm>

namespace notspot {
namespace {

std::string text_with_place(const Event& event, std::string_view otherwise) {
  const std::string text{event.field("text").value_or(otherwise)};
  const auto at = event.field("at");
  return at ? std::string{*at} + ": " + text : text;
}

}  // namespace

Judgement judge_testcase(const History& history) {
  const auto first = [&](std::string_view kind, std::optional<std::string_view> verdict = {}) {
    const auto found = std::ranges::find_if(history, [&](const Event& event) {
      return event.kind == kind && (!verdict || event.field("verdict") == verdict);
    });
    return found == history.end() ? nullptr : &*found;
  };
  const auto sets_fail = [](const Event& event) {
    return event.kind == events::ttcn3_setverdict && event.field("verdict") == "fail";
  };
  Judgement judgement{.verdict = Verdict::error, .cause = Cause::testcase};
  judgement.measurements[failed_verdicts] =
      static_cast<double>(std::ranges::count_if(history, sets_fail));

  const Event* finish = first(events::ttcn3_finish);
  const Event* error = first(events::ttcn3_error);
  if (const Event* broken = first(events::ttcn3_broken)) {
    judgement.remark = text_with_place(*broken, "");
  } else if (std::ranges::count(history, events::ttcn3_start, &Event::kind) > 1) {
    judgement.remark = "Titan ran several testcases; an included configuration has an [EXECUTE]";
  } else if (std::ranges::count(history, events::ttcn3_finish, &Event::kind) > 1) {
    judgement.remark = "Titan's log has several verdicts";
  } else if (!finish) {
    judgement.remark = error ? text_with_place(*error, "") : "Titan's log has no verdict";
  } else {
    const std::string verdict{finish->field("verdict").value_or("")};
    judgement.verdict = verdict_named(verdict).value_or(Verdict::error);
    const Event* cause = first(events::ttcn3_setverdict, verdict);
    if (judgement.verdict == Verdict::error && error) cause = error;
    if (judgement.verdict > Verdict::pass)
      judgement.remark = text_with_place(
          cause ? *cause : *finish, judgement.verdict == Verdict::error
                                        ? "Titan gave error, as it does when a component crashes"
                                        : "setverdict(" + verdict + ")");
    const Event* doubt = first(events::ttcn3_doubt);
    if (doubt && (judgement.verdict == Verdict::pass || judgement.verdict == Verdict::fail)) {
      judgement.verdict = Verdict::inconc;
      judgement.remark = "Titan gave " + verdict + ", but " + text_with_place(*doubt, "");
    }
  }
  return judgement;
}

}  // namespace notspot
