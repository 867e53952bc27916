#include <catch2/catch.hpp>

#include "tests/support/program.h"

namespace notspot::testing {
namespace {

using Catch::Contains;

// The user hears of the outage after 30 s, and of the return after 5 s.
const std::string told_in_time = R"({"t": 10, "device": "truck", "event": "link-down"}
{"t": 40, "device": "truck", "event": "told-user", "state": "offline"}
{"t": 100, "device": "truck", "event": "link-up"}
{"t": 105, "device": "truck", "event": "told-user", "state": "online"}
{"t": 300, "event": "end"}
)";

SubprocessResult run_check(const std::string& history, std::vector<std::string> options = {}) {
  const TempDir folder;
  folder.write("h.jsonl", history);
  folder.write("s.yaml",
               "process: {start: a, steps: {a: {}, b: {}}, transitions: [a -> b]}\n"
               "expect: {offline-notice: {within: 20s}}\n");
  options.insert(options.begin(), {"check", "h.jsonl"});
  return run_notspot(options, folder.path());
}

TEST_CASE("check passes a sound history and names what it could not judge") {
  const SubprocessResult result = run_check(told_in_time);
  CHECK(result.status == 0);
  CHECK(result.err.empty());
  CHECK_THAT(result.out, Contains("cache-holds           none"));
  CHECK_THAT(result.out, Contains("PASS  2 checks passed, and 7 had nothing to judge."));
}

TEST_CASE("check takes its limits from a scenario or from --set") {
  const SubprocessResult result = run_check(told_in_time, {"--scenario", "s.yaml", "--json"});
  CHECK(result.status == 1);
  CHECK_THAT(result.out, Catch::StartsWith("{\n  \"verdict\": \"fail\""));
  CHECK_THAT(result.out, Contains(R"("offline-notice": "fail")"));
  CHECK_THAT(result.out, Contains(R"("event": "link-down")"));
  CHECK(run_check(told_in_time, {"--set", "expect.online-notice.within=4s"}).status == 1);
  CHECK(run_check(told_in_time, {"--set", "expect.online-notice.within=4"}).status == 2);
}

TEST_CASE("check exits 3 where no verdict was reached") {
  CHECK(run_check("").status == 3);
  CHECK(run_check(told_in_time, {"--set", "expect.cache-holds.for=2h"}).status == 3);
  const SubprocessResult cut = run_check(told_in_time.substr(0, told_in_time.rfind('{')));
  CHECK(cut.status == 3);
  CHECK_THAT(cut.err, Contains("no 'end' event"));
}

TEST_CASE("check warns of a device whose name is spelt in two ways") {
  const std::string stray = R"({"t": 0, "device": "Truck", "event": "produced", "id": 1})";
  CHECK_THAT(run_check(stray + "\n" + told_in_time).err,
             Contains("warning: 'truck' looks like 'Truck', but is another device"));
  CHECK(run_check(told_in_time).err.empty());
}

TEST_CASE("check refuses a malformed history and prints no result") {
  const SubprocessResult result = run_check(told_in_time + "oops\n", {"--json"});
  CHECK(result.status == 2);
  CHECK(result.out.empty());
  CHECK_THAT(result.err, Catch::StartsWith("h.jsonl:6:1: error: "));
}

}  // namespace
}  // namespace notspot::testing
