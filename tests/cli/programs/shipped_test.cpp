#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>
#include <set>

#include "base/system/files.h"
#include "model/scenario_reader.h"
#include "tests/cli/programs/user_place.h"

namespace notspot::testing {
namespace {

using namespace std::chrono_literals;
using Catch::Contains;

Words setting(const Words& assignments) {
  Words options{"--json", "--set", "max-lag=1min", "--set", "clock=real"};
  for (const std::string& assignment : assignments)
    options.insert(options.end(), {"--set", assignment});
  return options;
}

// Of the readings made from `from` to `to`.
std::size_t never_stored(const UserRun& run, Duration from, Duration to) {
  std::set<std::string> lost;
  for (const Event& event : run.events("produced"))
    if (event.t >= from && event.t < to) lost.emplace(event.field("id").value_or(""));
  for (const Event& event : run.events("stored"))
    lost.erase(std::string{event.field("id").value_or("")});
  return lost.size();
}

void check_verdicts(const UserRun& run, const std::string& verdict, std::size_t runs = 1) {
  INFO(run.said());
  const nlohmann::json document = nlohmann::json::parse(run.out);
  CHECK(run.status == (verdict == "pass" ? 0 : 1));
  REQUIRE(document["runs"].size() == runs);
  for (const nlohmann::json& one : document["runs"]) CHECK(one["checks"]["cache-holds"] == verdict);
}

void check_smoke(const UserPlace& place) {
  const UserRun good = place.result("good");
  CHECK(good.status == 0);
  CHECK_THAT(good.said(), Contains(R"(lines produced: reading (?P<id>\d+) reading 1 )") &&
                              Contains("The wiring works"));

  CHECK_THAT(place.result("traced").said(), Contains("The wiring works"));

  const UserRun ids = place.result("ids");
  CHECK(ids.status == 3);
  CHECK_THAT(ids.said(),
             Contains("the id 'no-1' was stored, and truck produced only ids like '1'"));

  const UserRun typo = place.result("typo");
  CHECK(typo.status == 3);
  CHECK_THAT(typo.said(), Contains("0 lines produced: raeding") &&
                              Contains("no event reading 1 ") &&
                              Contains("of sensor on truck matched nothing"));
  CHECK_THAT(read_bytes(place / "reports/smoke.xml"), Contains(R"(errors="1")"));
}

TEST_CASE("the shipped scenarios, cut short, give the verdicts that they promise", "[guest]") {
  UserPlace place;
  for (const auto& entry : std::filesystem::directory_iterator{source_dir() / "scenarios/real"})
    if (entry.is_regular_file()) place.write(entry.path().filename(), read_bytes(entry));
  const Words shorter =
      setting({"process.steps.road.duration=1s", "process.steps.tunnel.duration=6s",
               "process.steps.depot.duration=1ms", "recover=9s",
               "expect={cache-delivered: {within: 8s}, consistent-data: {duplicates: allowed}}",
               "checks=[cache-holds, consistent-data]"});
  for (const std::string name : {"paho-qos0", "paho-qos1", "paho-queue", "tls-gateway"})
    place.start_file(name, name + ".yaml", shorter);
  // A bridge that has timed out takes 6 s to try again, which would be past these limits.
  Words bridge = shorter;
  bridge.insert(bridge.end(), {"--set", "vary.outage=[3s]"});
  place.start_file("mosquitto-bridge", "mosquitto-bridge.yaml", bridge);
  // libcoap tries again after 2 to 3 s, and after twice as long.
  const Words coap =
      setting({"process.steps.road.duration=1500ms", "process.steps.tunnel.duration=2s",
               "recover=8s", "expect.cache-delivered.within=10s"});
  place.start_file("coap", "coap.yaml", coap);
  Words once = coap;
  once.insert(once.end(), {"--set", "devices.truck.env.OPTIONS=-N"});
  place.start_file("coap-once", "coap.yaml", once);

  place.start("init", {"init", "--tunnel", "20min"});
  REQUIRE(place.result("init").status == 0);
  place.start_file("good", "tunnel.yaml", {"--smoke"});
  place.write("trace.csv", "start,end\n5,9\n");
  place.start_file("traced", "tunnel.yaml",
                   {"--smoke", "--set", "devices.truck.link.trace=trace.csv", "--set",
                    "process.steps.tunnel.outage=0", "--set", "vary={outage: [as-modelled]}"});
  place.start_file("ids", "tunnel.yaml",
                   {"--smoke", "--set", "devices.cloud.programs[2].events[1].id=no-${id}"});
  place.start_file("typo", "tunnel.yaml",
                   {"--smoke", "--junit", "reports/smoke.xml", "--set",
                    R"(devices.truck.programs[1].events[1].match='raeding (?P<id>\d+)')"});

  // 30 readings fall into the tunnel, of which the queue holds 10.
  check_verdicts(place.result("paho-qos0"), "fail");
  CHECK(never_stored(place.result("paho-qos0"), 1s, 7s) == Approx(30).margin(4));
  check_verdicts(place.result("paho-queue"), "fail");
  CHECK(never_stored(place.result("paho-queue"), 1s, 7s) == Approx(20).margin(4));
  check_verdicts(place.result("paho-qos1"), "pass");
  check_verdicts(place.result("tls-gateway"), "pass", 2);
  CHECK(place.result("tls-gateway").events("program-stopped", 2).size() == 1);
  check_verdicts(place.result("mosquitto-bridge"), "pass");
  check_verdicts(place.result("coap"), "pass");
  check_verdicts(place.result("coap-once"), "fail");
  check_smoke(place);
}

TEST_CASE("init writes a gate for every tunnel up to the given length, and replaces nothing") {
  UserPlace place;
  const auto init = [&](const Words& arguments) {
    place.start("init", arguments);
    return place.result("init");
  };
  REQUIRE(init({"init", "--tunnel", "3h", "-o", "ci/gate.yaml"}).status == 0);
  const Scenario gate = read_scenario(place / "ci/gate.yaml");
  CHECK(gate.programs.clock == ClockKind::virtual_time);
  CHECK(gate.vary.outage.front() == 5s);
  CHECK(gate.vary.outage.back() == 3h);
  CHECK(gate.expect.cache_holds_for == 3h);  // The default of 1h would excuse the longest.
  CHECK(gate.expect.duplicates_allowed);
  CHECK(gate.expect.named.contains(Check::cache_holds));
  CHECK(gate.recover > gate.expect.cache_delivered_within);
  CHECK(exists(place / "ci" / gate.programs.files.at(0).value));

  place.write("mine.yaml", "mine");
  CHECK(init({"init", "--tunnel", "1min", "-o", "mine.yaml"}).status == 2);
  CHECK(init({"run", "ci/gate.yaml", "--junit", "mine.yaml"}).status == 2);
  CHECK(read_bytes(place / "mine.yaml") == "mine");
  CHECK_THAT(init({"init", "--tunnel", "20"}).err, Contains("--tunnel"));
  CHECK_FALSE(exists(place / "tunnel.yaml"));
  CHECK_FALSE(exists(place / "notspot-out"));
}

}  // namespace
}  // namespace notspot::testing
