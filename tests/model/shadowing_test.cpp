#include "model/field/shadowing.h"

#include <catch2/catch.hpp>
#include <cmath>

#include "model/field/earth.h"
#include "model/field/reception.h"
#include "model/field/survey.h"
#include "tests/support/field.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

using namespace std::chrono_literals;

// Wi-Fi reaches 116 m, and loses 30 dB over each factor of ten.
const std::string drive_out = R"(
devices: {van: {link: wifi, at: [0, 0]}, cloud: {}}
process:
  start: out
  steps: {out: {duration: 300s, at: [300, 0]}, park: {duration: 10s}}
  transitions: [out -> park]
)";

Reception reception_of(const Scenario& scenario, Seed seed) {
  return {scenario.site, stations_for(scenario.site, scenario.devices[0].link.value()), seed};
}

TEST_CASE("shadows are normal, and their correlation falls exponentially with distance") {
  constexpr int seeds = 4000;
  const double apart = GENERATE(10.0, 50.0, 150.0);
  double squares = 0;
  double products = 0;
  double beyond_one_deviation = 0;
  for (Seed seed = 0; seed < seeds; ++seed) {
    const ShadowMap map{{6, 50}, derive_seed(seed, "test")};
    const double here = map.loss_db({70, -20});
    squares += here * here;
    products += here * map.loss_db({70 + 0.6 * apart, -20 + 0.8 * apart});
    beyond_one_deviation += here > 6 ? 1 : 0;
  }
  CHECK(std::sqrt(squares / seeds) == Approx(6).margin(0.2));
  CHECK(beyond_one_deviation / seeds == Approx(0.1587).margin(0.02));
  CHECK(products / squares == Approx(std::exp(-apart / 50)).margin(0.05));
}

TEST_CASE("fading draws the edge in to where half of the frames are strong enough") {
  // The medians of the exponential distribution, and of chi-squared with four degrees over four.
  CHECK(median_fade_db(1) == Approx(-10 * std::log10(std::log(2))));
  CHECK(median_fade_db(2) == Approx(-10 * std::log10(3.35669 / 4)).margin(1e-4));
  const Scenario scenario = scenario_with(drive_out, {}, {"radio.fading=rayleigh"});
  const auto gaps = reception_of(scenario, 1).gaps({{0s, {0, 0}}, {300s, {300, 0}}});
  REQUIRE(gaps.size() == 1);
  CHECK(to_seconds(gaps[0].begin) == Approx(116 * std::cbrt(std::log(2))));
}

TEST_CASE("the outages in shadows are where there is no signal, and survey gives their mean") {
  const Scenario scenario =
      scenario_with(drive_out, {}, {"radio.shadowing={deviation: 8dB, distance: 20m}"});
  constexpr int seeds = 300;
  double down = 0;
  int disagreements = 0;
  for (Seed seed = 0; seed < seeds; ++seed) {
    const Reception reception = reception_of(scenario, seed);
    const std::vector<Interval> gaps = reception.gaps({{0s, {0, 0}}, {300s, {300, 0}}});
    for (const Interval& gap : gaps)
      down += to_seconds(std::min<Duration>(gap.end, 300s) - gap.begin);
    for (Duration t = 5s; t < 300s; t += 10s) {
      const auto holds = [t](const Interval& gap) { return gap.begin <= t && t < gap.end; };
      disagreements += std::ranges::any_of(gaps, holds) == reception.covers({to_seconds(t), 0});
    }
  }
  CHECK(disagreements <= 10);  // Of 9,000, in slivers under 40 cm.
  const std::vector<SurveyedStep> surveyed = survey(scenario);
  CHECK(surveyed.at(0).outage == Approx(down / seeds / 300).margin(0.02));
  // 30 log10(300 / 116) is 12.38 dB, or 1.547 deviations.
  CHECK(surveyed.at(1).outage == Approx(0.9391).margin(0.0005));
}

TEST_CASE("a place with no link is put down to range, to an obstacle or to a shadow") {
  const Scenario scenario = scenario_with(drive_out +
                                              "obstacles: {hut: {wall: [[5, -1], [5, 1]], loss: "
                                              "1dB}, pass: {tunnel: [[40, 0], [70, 0]]}}\n",
                                          {});
  const Reception reception = reception_of(scenario, 1);
  CHECK(reception.blockage_at({50, 0}, scenario.site).obstacle->name == "pass");
  CHECK(reception.blockage_at({114, 0}, scenario.site).obstacle->name == "hut");
  CHECK(reception.blockage_at({200, 0}, scenario.site).kind == Blockage::Kind::range);
}

TEST_CASE("a radio key that could do nothing is refused") {
  const auto refusal = [](const std::vector<std::string>& overrides) {
    return error_from([&] { scenario_with(drive_out, {}, overrides); });
  };
  CHECK_THAT(refusal({"radio.handover=on"}), Catch::Contains("two masts"));
  CHECK_THAT(refusal({"radio.fading=1", "devices.van.link=plain"}),
             Catch::Contains("no device has a radio"));
  CHECK_THAT(refusal({"radio.adaptive-rate=on", "devices.van.link=lte"}),
             Catch::Contains("only Wi-Fi"));
  CHECK_THAT(refusal({"radio.fading=rice"}), Catch::Contains("rayleigh"));
}

TEST_CASE("a place in metres goes back to its latitude and longitude") {
  // A degree of a great circle is 111,195.08 m.
  CHECK(unproject({0, 111'195.08}, {45, 13}).latitude == Approx(46));
  CHECK(unproject({222'390.16, 0}, {0, 179}).longitude == Approx(-179));
  const GeoPoint back = unproject(project({-33.9, 18.6}, {-34, 18.4}), {-34, 18.4});
  CHECK((back.latitude == Approx(-33.9) && back.longitude == Approx(18.6)));
}

}  // namespace
}  // namespace notspot::testing
