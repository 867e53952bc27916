#include "model/variation.h"

#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "model/schedule.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

using namespace std::chrono_literals;

const std::string every_kind =
    "vary={outage: 5s, restart: {program: device, down: 2s}, drop: reset, direction: uplink, "
    "fade: 1s, second-outage: 1min, power-on: offline, cut-on: send}";

TEST_CASE("a variation is named by its parts, and each part reads back as itself") {
  const Variation whole = all_variations(scenario_from(sketch("S*"), {every_kind}).vary).at(0);
  CHECK(to_string(whole) ==
        "5s+restart-device-2s+reset+uplink+fade-1s+second-1min+power-on+on-send");
  Variation rest = whole;
  std::vector<std::string> settings;
  for (const VariationPart& part : variation_parts(whole)) {
    settings.push_back(fmt::format("vary.{}=[{}]", part.key, part.yaml));
    rest = without_part(rest, part.key);
  }
  CHECK(rest == Variation{});
  CHECK(all_variations(scenario_from(sketch("S*"), settings).vary) == std::vector{whole});
}

TEST_CASE("kinds that cannot be played are refused") {
  const auto error = [](const std::vector<std::string>& settings) {
    return error_from([&] { scenario_from(sketch("S*"), settings); });
  };
  CHECK_THAT(error({"vary.fade=5s", "outages=sampled"}),
             Catch::Contains("'outages: sampled' has none"));
  CHECK(error({"vary.fade=none", "outages=sampled"}) == "no error");
  CHECK_THAT(error({"vary.cut-on=stord"}), Catch::Contains("did you mean 'stored'?"));
  CHECK_THAT(error({"vary.restart=cloud"}), Catch::Contains("unknown program or device 'cloud'"));
}

TEST_CASE("packets to cut at are named one by one, or in ranges") {
  const auto names = [](const std::string& vary) {
    std::string all;
    for (const Variation& one : all_variations(scenario_from(sketch("S*"), {vary}).vary))
      all += to_string(one) + " ";
    return all;
  };
  CHECK(names("vary.cut-at=[none, before-uplink-9..10, after-1]") ==
        "as-modelled cut-before-uplink-9 cut-before-uplink-10 cut-after-1 ");
  CHECK(names("vary.second-cut-at=after-downlink-2") == "second-cut-after-downlink-2 ");
  for (const std::string bad : {"before-0", "before-01", "before-10001", "before-3..2", "3",
                                "before-1..", "before-1..uplink-2", "after-1x", "before--1"})
    CHECK_THAT(error_from([&] { names("vary.cut-at=" + bad); }),
               Catch::Contains("names no packet"));
  CHECK_THAT(error_from([&] { names("vary.cut-at=[before-1..3, before-2]"); }),
             Catch::Contains("in the list twice"));
}

TEST_CASE("a fleet's members are devices, and the process waits for the last of them") {
  const Scenario scenario =
      scenario_from("devices: {van: {link: plain, count: 3, spread: 20s}}\n" + sketch("S->Z*->E"));
  REQUIRE(scenario.devices.size() == 4);
  CHECK(scenario.devices[2].name == "van-3");
  const Schedule schedule = make_schedule(scenario, find_zones(scenario.process, 0.5),
                                          {"T1", {"T1", path_of(scenario.process, "S Z E")}}, 1);
  std::vector<Interval> outages;
  outages.reserve(schedule.outages.size());
  for (const PlannedOutage& outage : schedule.outages) outages.push_back(outage.time);
  CHECK(outages == std::vector<Interval>{{30s, 60s}, {40s, 70s}, {50s, 80s}});
  CHECK(schedule.end == 90s + 3min);
}

TEST_CASE("fleets that make no sense are refused") {
  const auto error = [](const std::string& devices) {
    return error_from([&] { scenario_from("devices: {" + devices + "}\n" + sketch("S*")); });
  };
  CHECK_THAT(error("a: {count: 2}"), Catch::Contains("only a device with a link"));
  CHECK_THAT(error("a: {link: plain, spread: 1s}"), Catch::Contains("only a fleet"));
  CHECK_THAT(error("a: {link: plain, count: 2}, a-2: {}"),
             Catch::Contains("another device's name"));
  CHECK_THAT(error("a: {link: plain, count: 1500}, b: {link: plain, count: 501}"),
             Catch::Contains("over the limit of 2000"));
}

}  // namespace
}  // namespace notspot::testing
