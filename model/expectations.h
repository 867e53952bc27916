// Which checks run, and with what limits: the scenario's `expect`.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string_view>

#include "base/text/units.h"

namespace notspot {

enum class Check {
  offline_notice,
  cache_holds,
  peers_told,
  atomic_transactions,
  online_notice,
  cache_delivered,
  consistent_data,
  ordered_transactions,
  smooth_return,
};

struct CheckInfo {
  Check check;
  std::string_view name;
  std::string_view question;
};

// In the order of the enumeration, which is that of every report.
inline constexpr std::array<CheckInfo, 9> all_checks{{
    {Check::offline_notice, "offline-notice", "Is the user told of the outage?"},
    {Check::cache_holds, "cache-holds", "Is data cached, and for how long?"},
    {Check::peers_told, "peers-told", "Do peers learn that the device is offline?"},
    {Check::atomic_transactions, "atomic-transactions", "Do transactions stay whole?"},
    {Check::online_notice, "online-notice", "Is the user told of the return?"},
    {Check::cache_delivered, "cache-delivered", "Is the cache sent?"},
    {Check::consistent_data, "consistent-data", "Is the stored data right?"},
    {Check::ordered_transactions, "ordered-transactions",
     "Do cached transactions finish in order and in time?"},
    {Check::smooth_return, "smooth-return", "Does the return hurt performance?"},
}};

std::string_view to_string(Check check);
std::optional<Check> check_named(std::string_view name);

struct Expectations {
  std::set<Check> off;    // Not run, and absent from results.
  std::set<Check> named;  // Asked for by name: silence fails, and judging nothing is no success.

  Duration offline_notice_within = std::chrono::seconds{60};
  Duration cache_holds_for = std::chrono::hours{1};
  std::optional<std::uint64_t> cache_holds_memory;  // Bytes.
  Duration peers_told_within = std::chrono::seconds{90};
  Duration online_notice_within = std::chrono::seconds{60};
  Duration cache_delivered_within = std::chrono::minutes{2};
  bool duplicates_allowed = false;
  Duration ordered_transactions_within = std::chrono::minutes{2};
  Duration smooth_return_after = std::chrono::seconds{60};
  Duration smooth_return_latency = std::chrono::seconds{5};
};

}  // namespace notspot
