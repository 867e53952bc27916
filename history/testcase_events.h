// The history of a TTCN-3 testcase, and what it comes to.
#pragma once

#include <string_view>

#include "history/judgement.h"

namespace notspot {

namespace events {
inline constexpr std::string_view ttcn3_prefix = "ttcn3-";

// From Titan's log. Each has `component`, and `at` where Titan knows the line.
inline constexpr std::string_view ttcn3_start = "ttcn3-start";  // With `name`.
// With `port`, `peer`, `type` and `message`.
inline constexpr std::string_view ttcn3_send = "ttcn3-send";
inline constexpr std::string_view ttcn3_receive = "ttcn3-receive";
// The same, for a message that reached a port and that nothing took from there.
inline constexpr std::string_view ttcn3_unread = "ttcn3-unread";
inline constexpr std::string_view ttcn3_timeout = "ttcn3-timeout";  // With `timer`.
inline constexpr std::string_view ttcn3_action = "ttcn3-action";    // With `text`.
inline constexpr std::string_view ttcn3_error = "ttcn3-error";      // With `text`.
// With `verdict`, and perhaps `text`.
inline constexpr std::string_view ttcn3_setverdict = "ttcn3-setverdict";
inline constexpr std::string_view ttcn3_finish = "ttcn3-finish";

// From the harness.
inline constexpr std::string_view ttcn3_covered = "ttcn3-covered";  // With `item`.
// With `text`: why the run has no verdict, or why its verdict cannot be trusted.
inline constexpr std::string_view ttcn3_broken = "ttcn3-broken";
inline constexpr std::string_view ttcn3_doubt = "ttcn3-doubt";
}  // namespace events

// The measurement that counts a run's setverdict(fail).
inline constexpr const char* failed_verdicts = "failed-verdicts";

// Titan's verdict, unless the harness has cause to overrule it. The remark gives the reason.
Judgement judge_testcase(const History& history);

}  // namespace notspot
