// What real programs and brokers say, or fail to say, that must not go unheard.
#include <catch2/catch.hpp>

#include "base/system/files.h"
#include "tests/cli/programs/user_place.h"

namespace notspot::testing {
namespace {

using Catch::Contains;

// It stores what it makes, and in between does `more`.
std::string tidy_program(const std::string& more, const std::string& more_keys = "") {
  return R"(programs: [{run: [sh, -c, 'sleep 0.3; echo made 1; echo kept 1; )" + more +
         R"(; sleep 60'], events: [{match: '^made (?P<id>\d+)', event: produced},
           {match: '^kept (?P<id>\d+)', event: stored}], )" +
         more_keys + "}]";
}

const std::string printed_reading = R"({\"event\": \"produced\", \"id\": 2)";
const std::string long_filler = "$(printf %070000d 0)";

TEST_CASE("a line that looks like an event is never dropped in silence") {
  UserPlace place;
  const auto start = [&](const std::string& name, const std::string& line,
                         const Words& options = {}) {
    place.start_yaml(name, short_journey(tidy_program("echo " + line)), options);
  };
  start("prefix", "\"retrying... " + printed_reading + "}\"");
  start("prefix-smoke", "\"retrying... " + printed_reading + "}\"", {"--smoke"});
  start("big", "\"" + printed_reading + R"(, \"photo\": \")" + long_filler + R"(\"}")");
  start("big-match", "made 2 " + long_filler);
  start("stderr", "\"" + printed_reading + "}\" >&2");
  start("typo", R"("{\"event\": \"told_user\"}")");
  start("typo-smoke", R"("{\"event\": \"told_user\"}")", {"--smoke"});
  start("plain", "no event here");

  for (const auto& [name, why] : {std::pair{"prefix", "text came before the JSON"},
                                  {"prefix-smoke", "text came before the JSON"},
                                  {"big", "the line was over 64 KiB"},
                                  {"big-match", "the line was over 64 KiB"}}) {
    const UserRun run = place.result(name);
    INFO(name);
    CHECK(run.status == 3);
    CHECK_THAT(run.said(),
               Contains(std::string{"sh on truck printed an event that was dropped as "} + why));
  }
  CHECK(place.result("stderr").status == 0);
  CHECK_THAT(place.result("stderr").said(), Contains("JSON counts only on standard output"));
  CHECK_THAT(place.result("typo").said(), Contains("did you mean 'told-user'?"));
  CHECK(place.result("typo-smoke").status == 3);
  CHECK(place.result("plain").status == 0);
  CHECK_THAT(place.result("plain").said(), !Contains("dropped") && !Contains("no check reads"));
}

TEST_CASE("a run of real programs says what it could not see") {
  UserPlace place;
  place.start_yaml("endless", short_journey(tidy_program("true")),
                   {"--set", "process.steps.road.run=[sleep, '600']", "--set",
                    "process.steps.tunnel.run=[sleep, '0']"});
  place.start_yaml("own-word", short_journey(tidy_program("sleep 1.2; echo made 2; echo kept 2")));
  place.start_yaml(
      "columns",
      short_journey(R"(programs: [{run: [sh, -c, 'seq 3; sleep 60'],
                                   events: [{match: '(?P<id>\d+)', event: produced}]}])",
                    R"(programs: [{run: [sh, -c, 'mkdir got; touch got/1 got/2 got/3; sleep 60']}],
                       collect: {run: [ls, got], events: [{match: '^(?P<id>\d+)', event: stored}]})"));
  place.start_yaml("traceback",
                   short_journey("programs: [{run: [/usr/bin/python3, -c, "
                                 "'import time; time.sleep(1); print(1 / 0)']}]"),
                   {"--no-shrink"});
  // Every 0.9 s, where it promised every 0.5 s.
  place.start_yaml(
      "slow",
      short_journey(tidy_program("for i in $(seq 2 20); do sleep 0.9; echo made $i; done",
                                 "produces: {every: 500ms}")),
      {"--set", "vary.outage=[6s]", "--json"});

  const UserRun endless = place.result("endless");
  CHECK_THAT(endless.said(), Contains("sleep of step road on truck was still running") &&
                                 !Contains("step tunnel on truck was"));
  const UserRun own_word = place.result("own-word");
  CHECK(own_word.status == 3);
  CHECK_THAT(own_word.said(), Contains("only the device itself says so"));
  CHECK(place.result("columns").events("stored").size() == 3);
  const UserRun traceback = place.result("traceback");
  CHECK_THAT(traceback.out, Contains("\n      Traceback (most recent call last):\n        File ") &&
                                Contains("\n      ZeroDivisionError"));
  CHECK_THAT(read_bytes(traceback.results / "report.html"), Contains("call last):\n  File "));
  CHECK_THAT(place.result("slow").out, Contains("due and never logged"));
}

TEST_CASE("resuming notices changed files and another ns-3") {
  UserPlace place;
  std::filesystem::create_directory(place / "app");
  place.write("app/version", "1");
  place.write("s.yaml", short_journey(tidy_program("true")) + "files: [app]\n");
  const auto resume = [&](const std::string& name) {
    place.start(name, {"run", "s.yaml", "--out", "out", "--resume"});
    return place.result(name);
  };
  REQUIRE(resume("first").status == 0);
  const UserRun same = resume("same");
  CHECK(same.status == 0);
  CHECK_THAT(same.said(), !Contains("warning"));

  place.write("app/plugin", "");
  CHECK_THAT(resume("added").said(), Contains("files have come or gone: app/plugin"));
  place.write("app/version", "2");
  const UserRun changed = resume("changed");
  CHECK(changed.status == 2);
  CHECK_THAT(changed.said(), Contains("'app/version' had another content"));

  place.write("app/version", "1");
  std::string manifest = read_bytes(place / "out/campaign.json");
  const std::string key = R"("ns-3": "3.)";
  place.write("out/campaign.json", manifest.insert(manifest.find(key) + key.size(), "9"));
  const UserRun other = resume("other");
  CHECK(other.status == 2);
  CHECK_THAT(other.said(), Contains("was begun on ns-3.9"));
}

// It admits every client, and refuses every subscription.
constexpr const char* stingy_broker = R"(
import socket, threading
def serve(client):
    while packet := client.recv(999):
        if packet[0] == 0x10: client.send(b"\x20\x02\x00\x00")
        if packet[0] == 0x82: client.send(b"\x90\x03" + packet[2:4] + b"\x80")
server = socket.create_server(("", 1883))
while True: threading.Thread(target=serve, args=(server.accept()[0],)).start()
)";

TEST_CASE(
    "a broker that refuses the built-in software is an error, and a stranger's topic is not") {
  UserPlace place;
  place.write("closed.conf", "listener 1883\n");
  place.write("open.conf", "listener 1883\nallow_anonymous true\n");
  place.write("stingy.py", stingy_broker);
  const auto start = [&](const std::string& name, const std::string& programs) {
    place.start_yaml(name,
                     short_journey("", "programs: [" + programs + "]") +
                         "files: [closed.conf, open.conf, stingy.py]\n"
                         "app: {real-broker: cloud, transactions: {steps: 0}}\n",
                     {"--set", "recover=4s", "--set", "checks=[cache-holds]"});
  };
  start("closed", "{run: [mosquitto, -c, closed.conf], ready: {port: 1883}}");
  start("stingy", "{run: [/usr/bin/python3, stingy.py], ready: {port: 1883}}");
  start("stranger", R"({run: [mosquitto, -c, open.conf], ready: {port: 1883}},
                       {run: [mosquitto_pub, -r, -t, "status/tank-50%", -m, ok], ready: {exit: 0}},
                       {run: [mosquitto_pub, -r, -t, "status/tr%75ck", -m, ok], name: other,
                        ready: {exit: 0}})");

  CHECK(place.result("closed").status == 3);
  CHECK_THAT(place.result("closed").said(), Contains("CONNACK code 5 (not authorised)"));
  CHECK(place.result("stingy").status == 3);
  CHECK_THAT(place.result("stingy").said(), Contains("the broker refused the subscription"));
  INFO(place.result("stranger").said());
  CHECK(place.result("stranger").status == 0);
}

}  // namespace
}  // namespace notspot::testing
