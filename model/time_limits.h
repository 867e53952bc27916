// The times that the checks allow.
#pragma once

#include <array>
#include <string_view>

#include "model/expectations.h"

namespace notspot {

struct TimeLimit {
  Check check;
  Duration Expectations::*limit;
  std::string_view measurement;  // Of the worst case, if the check measures one.
  bool runs_in_a_stop = true;    // Software that is stopped for this long cannot pass.
};

inline constexpr std::array<TimeLimit, 10> time_limits{{
    {Check::offline_notice, &Expectations::offline_notice_within, "time-to-notice"},
    {Check::peers_told, &Expectations::peers_told_within, "time-to-tell-peers"},
    {Check::peers_told, &Expectations::peers_told_within, "time-to-tell-peers-return"},
    {Check::online_notice, &Expectations::online_notice_within, "time-to-notice-return"},
    {Check::cache_delivered, &Expectations::cache_delivered_within, "time-to-drain"},
    {Check::cache_holds, &Expectations::cache_delivered_within},
    {Check::consistent_data, &Expectations::cache_delivered_within},
    {Check::ordered_transactions, &Expectations::ordered_transactions_within,
     "time-to-finish-transaction"},
    {Check::smooth_return, &Expectations::smooth_return_after},
    {Check::smooth_return, &Expectations::smooth_return_latency, "time-to-store-fresh", false},
}};

}  // namespace notspot
