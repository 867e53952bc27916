#include "emulator/builtin/faults.h"

#include <catch2/catch.hpp>
#include <set>

#include "base/text/text.h"
#include "model/scenario_reader.h"
#include "tests/emulator/trials.h"

namespace notspot::testing {
namespace {

struct FaultCase {
  std::string fault;
  std::string check;
  std::string trigger;    // The value of `vary` that brings it out,
  std::string near_miss;  // and one that lacks only what it needs.
  std::string app = "sample: 4s";
};

// The client gives up a silent connection within 30 s, so 10 s is too short for most.
const std::vector<FaultCase> fault_cases{
    {"outage-notice-missing", "offline-notice", "outage: 70s", "outage: 70s, drop: reset"},
    {"outage-notice-late", "offline-notice", "outage: 70s", "outage: 70s, drop: reset"},
    {"blind-window-loss", "cache-holds", "outage: 70s", "outage: 70s, drop: reset"},
    {"offline-data-not-cached", "cache-holds", "outage: 70s", "outage: 10s"},
    {"cache-expires-silently", "cache-holds", "outage: 7min", "outage: 4min"},
    {"cache-grows-unbounded", "cache-holds", "outage: 20min", "outage: 10min"},
    {"cache-lost-on-restart", "cache-holds", "outage: 70s, restart: truck", "outage: 70s"},
    {"sampling-stalls-offline", "cache-holds", "outage: 70s", "outage: 10s"},
    {"peers-not-told", "peers-told", "outage: 2min", "outage: 2min, drop: reset"},
    {"presence-stuck-offline", "peers-told", "outage: 10s, restart: truck",
     "outage: 70s, restart: truck"},
    {"partial-transaction", "atomic-transactions", "outage: 70s", "outage: 10s",
     "sample: 4s, transactions: {steps: 20}"},
    {"exactly-once-applied-twice", "consistent-data", "outage: 70s, cut-on: send",
     "outage: 70s, direction: uplink", "sample: 4s, transactions: {steps: 0}, commands: off"},
    {"restore-notice-missing", "online-notice", "outage: 70s", "outage: 10s"},
    {"cache-wiped-on-reconnect", "cache-delivered", "outage: 6min", "outage: 10s"},
    {"full-queue-never-drains", "cache-delivered", "outage: 20min", "outage: 15min"},
    {"second-outage-drops-queue", "cache-delivered", "outage: 5min, second-outage: 1min",
     "outage: 5min"},
    {"subscription-not-restored", "consistent-data", "outage: 70s", "outage: 10s"},
    {"duplicates-grow-with-outage", "consistent-data", "outage: 70s", "outage: 10s"},
    // The one change falls in the outage, and no later one hides its loss.
    {"missed-state-not-resynced", "consistent-data", "outage: 20min", "outage: 10s",
     "sample: 4s, settings: 20min"},
    {"replay-out-of-order", "ordered-transactions", "outage: 70s", "outage: 10s"},
    {"offline-transaction-id-unresolved", "atomic-transactions", "outage: 70s", "outage: 10s"},
    // In 700 s, doubling pauses have passed 512 s.
    {"reconnect-too-slow", "cache-delivered", "outage: 700s", "outage: 70s"},
    {"backlog-starves-live", "smooth-return", "outage: 5min", "outage: 40s"},
    {"restore-burst-overload", "cache-delivered", "outage: 20min", "outage: 70s"}};

std::string failures_with(const FaultCase& one, const std::string& vary) {
  const Scenario scenario = tunnel_scenario(
      "plain", {"app={" + one.app + "}", "app.faults=" + one.fault, "vary={" + vary + "}"});
  return joined(findings_with(judge(play(scenario), scenario.expect), Verdict::fail));
}

TEST_CASE("each fault fails its own check, and only under its own trigger") {
  std::vector<std::string> covered;
  for (const FaultCase& one : fault_cases) {
    CAPTURE(one.fault);
    covered.push_back(one.fault);
    CHECK_THAT(failures_with(one, one.trigger), Catch::Contains(one.check + ":"));
    CHECK(failures_with(one, one.near_miss).empty());
  }
  CHECK(covered == fault_names());
}

TEST_CASE("each fault fails its check when it is placed at the outage, and none elsewhere") {
  for (FaultCase one : fault_cases) {
    CAPTURE(one.fault);
    const std::string name = one.fault;
    one.fault = "{fault: " + name + ", entry: tunnel, exit: tunnel}";
    CHECK_THAT(failures_with(one, one.trigger), Catch::Contains(one.check + ":"));
    one.fault = "{fault: " + name + ", step: depot}";
    CHECK(failures_with(one, one.trigger).empty());
  }
}

TEST_CASE("a placed fault spares the other crossings of its trial, and the other devices") {
  const auto problems = [](const std::string& fault) {
    const Scenario scenario =
        parse_scenario({.text = R"(
devices: {van: {link: plain}, bike: {link: plain}, cloud: {}}
recover: 2min
process:
  start: a
  steps:
    a: &limited {outage: 1, duration: 100s}
    b: {}
    c: *limited
    d: *limited
    e: *limited
    f: {}
    g: {outage: 1, duration: 100s, device: bike}
  transitions: [a -> b -> c -> d -> e -> f -> g]
)",
                        .overrides = {"app={sample: 10s, faults: [" + fault + "]}"}});
    std::set<std::string> found;
    for (const Finding& finding : judge(play(scenario), scenario.expect).findings)
      for (const Problem& problem : finding.problems)
        if (finding.verdict == Verdict::fail) found.insert(format_clock(problem.from));
    return joined({found.begin(), found.end()});
  };
  // The crossings begin at 0 s, at 100 + 120 s, and at 220 + 300 + 120 s.
  CHECK(problems("peers-not-told") == "0:00, 10:40, 3:40");
  CHECK(problems("{fault: peers-not-told, entry: c}") == "3:40");
  CHECK(problems("{fault: peers-not-told, exit: g}") == "10:40");
  CHECK(problems("{fault: peers-not-told, entry: a, exit: e}").empty());
  CHECK(problems("{fault: outage-notice-late, step: e}") == "3:40");
  CHECK(problems("{fault: outage-notice-late, step: b}").empty());
  CHECK(problems("{fault: outage-notice-late, exit: a}, {fault: peers-not-told, step: g}") ==
        "0:00, 10:40");
}

TEST_CASE("a leak shows in the memory held before any reading is lost") {
  // 150 s without a connection make 180 messages, of 32 B when sound and over 1 kB when not.
  std::vector<std::string> settings{"vary.outage=3min", "expect.cache-holds.memory=20kB"};
  const Scenario sound = tunnel_scenario("plain", settings);
  CHECK(judge(play(sound), sound.expect).verdict == Verdict::pass);
  settings.emplace_back("app.faults=cache-grows-unbounded");
  const Scenario leaky = tunnel_scenario("plain", settings);
  CHECK_THAT(joined(findings_with(judge(play(leaky), leaky.expect), Verdict::fail)),
             Catch::StartsWith("cache-holds: truck held "));
}

}  // namespace
}  // namespace notspot::testing
