// Which checks run, and with what limits: the scenario's `expect`.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "base/text/units.h"

namespace notspot {

// The built-in checks, in the order of every report. Each is a line here and a function of the
// same name, in a file of that name in history/checks.
#define NOTSPOT_CHECKS(ROW)                                                      \
  ROW(offline_notice, "offline-notice", "Is the user told of the outage?")       \
  ROW(cache_holds, "cache-holds", "Is data cached, and for how long?")           \
  ROW(peers_told, "peers-told", "Do peers learn that the device is offline?")    \
  ROW(atomic_transactions, "atomic-transactions", "Do transactions stay whole?") \
  ROW(online_notice, "online-notice", "Is the user told of the return?")         \
  ROW(cache_delivered, "cache-delivered", "Is the cache sent?")                  \
  ROW(consistent_data, "consistent-data", "Is the stored data right?")           \
  ROW(ordered_transactions, "ordered-transactions",                              \
      "Do cached transactions finish in order and in time?")                     \
  ROW(smooth_return, "smooth-return", "Does the return hurt performance?")

// A check's name, held as a symbol. The built-in ones have enumerators, and check_called makes the
// rest. Their numbers differ between processes, so store and sort checks by name.
#define NOTSPOT_ENUMERATOR(symbol, name, question) symbol,
enum class Check { NOTSPOT_CHECKS(NOTSPOT_ENUMERATOR) };
#undef NOTSPOT_ENUMERATOR

struct CheckInfo {
  Check check;
  std::string_view name;
  std::string_view question;
};

#define NOTSPOT_INFO(symbol, name, question) CheckInfo{Check::symbol, name, question},
inline constexpr std::array all_checks{NOTSPOT_CHECKS(NOTSPOT_INFO)};
#undef NOTSPOT_INFO

std::string_view to_string(Check check);
// Only the built-in checks.
std::optional<Check> check_named(std::string_view name);
// Any check, such as a property or one that a stored record names.
Check check_called(std::string_view name);

struct Property;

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

  std::vector<std::shared_ptr<const Property>> properties;  // The user's own checks.
};

// Those that are not off, in the order of every report. Points into `expect`.
std::vector<CheckInfo> checks_of(const Expectations& expect);

}  // namespace notspot
