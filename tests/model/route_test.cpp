#include "model/field/route.h"

#include <catch2/catch.hpp>

#include "model/field/earth.h"
#include "tests/support/field.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

using namespace std::chrono_literals;

// A thousandth of a degree on a sphere of radius 6,371,008.8 m.
constexpr double millidegree = 111.195;

std::string point_xml(const std::string& latitude, const std::string& time = "") {
  return "<trkpt lat='" + latitude + "' lon='0'>" +
         (time.empty() ? "" : "<time>2024-05-01T" + time + "</time>") + "</trkpt>\n";
}

std::string track_xml(const std::string& points, const std::string& name = "") {
  return "<trk><name>" + name + "</name><trkseg>\n" + points + "</trkseg></trk>";
}

Step routed_step(const std::string& keys, const std::string& file, const std::string& top = "") {
  return scenario_with(top + "process: {start: S, steps: {S: {" + keys + "}}}", {{"r", file}})
      .process.steps[0];
}

std::string route_error(const std::string& keys, const std::string& file) {
  const std::string error = error_from([&] { routed_step(keys, file); });
  return error.substr(0, error.find('\n'));
}

const std::string northwards =
    "<gpx>" +
    track_xml(
        point_xml("0", "12:00:00Z") + point_xml("0.001") + point_xml("0.004", "14:00:40+02:00"),
        "out") +
    track_xml(point_xml("0.004", "12:01:00Z") + point_xml("0.002", "12:01:40Z"), "back") + "</gpx>";

TEST_CASE("places on the earth become metres east and north") {
  CHECK(project({0.001, 0}, {0, 0}) == Position{0, millidegree});
  // At 60 degrees a parallel is half as long as the equator.
  CHECK(project({60, 10.002}, {60, 10}).x == Approx(millidegree).margin(0.001));
  CHECK(project({0, -179.9995}, {0, 179.9995}) == Position{millidegree, 0});
}

TEST_CASE("a GPX route gives its step a duration and a place, and keeps its pace") {
  const Step step = routed_step("route: r", northwards);
  CHECK(step.duration == 100s);
  CHECK(step.at->y == Approx(2 * millidegree));
  CHECK(position_at(step.route->track, 10s).y == Approx(millidegree));
  CHECK(position_at(step.route->track, 50s).y == Approx(4 * millidegree));
  CHECK(routed_step("route: r, duration: 5s", northwards).duration == 5s);
  CHECK(routed_step("route: r", northwards, "origin: {lat: 0.002, lon: 0}\n").at == Position{});
}

TEST_CASE("a route can be one track, a part, or at another speed") {
  for (const std::string track : {"back", "2"}) {
    const Step step = routed_step("route: {file: r, track: " + track + "}", northwards);
    CHECK(step.duration == 40s);
    CHECK(step.route->track[0].at.y == Approx(4 * millidegree));
  }
  const Step part = routed_step("route: {file: r, from: 20s, to: 30s}", northwards);
  CHECK(part.duration == 10s);
  CHECK(part.at->y == Approx(3 * millidegree));
  CHECK(to_seconds(routed_step("route: {file: r, speed: 36km/h}", northwards).duration) ==
        Approx(6 * millidegree / 10));
}

TEST_CASE("points without times take the mean speed, or need one") {
  const std::string mixed = point_xml("0") + point_xml("0.002", "12:00:00Z") +
                            point_xml("0.003", "12:00:10Z") + point_xml("0.004");
  CHECK(to_seconds(routed_step("route: r", "<gpx>" + track_xml(mixed) + "</gpx>").duration) ==
        Approx(40));
  const std::string planned =
      "<g:gpx xmlns:g='x'><g:rte><g:rtept lat='0' lon='0'/><g:rtept lat='0.001' "
      "lon='0'/></g:rte></g:gpx>";
  CHECK(route_error("route: r", planned) ==
        "test.yaml:1:40: error: the route's points have no times");
  CHECK(routed_step("route: r, duration: 1min", planned).at->y == Approx(millidegree));
}

TEST_CASE("a malformed GPX file is refused with its line") {
  const auto error = [](const std::string& points) {
    return route_error("route: r",
                       "<gpx>" + track_xml(point_xml("0", "12:00:00Z") + points) + "</gpx>");
  };
  CHECK(error(point_xml("91")) == "r:3:1: error: 'lat' cannot be '91'");
  CHECK(error("<trkpt lat='1'/>") == "r:3:1: error: the point has no 'lon'");
  CHECK(error(point_xml("1", "noon")) == "r:3:1: error: '2024-05-01Tnoon' is not a time");
  CHECK(error(point_xml("1", "11:00:00Z")) == "r:3:1: error: time goes backwards at this point");
  CHECK_THAT(error("<trkpt lat='1' lon='1'>"),
             Catch::StartsWith("r:3:") && Catch::Contains("not well-formed"));
  CHECK(route_error("route: r", "<kml/>") == "r:1:1: error: this is not GPX: its root is <kml>");
  CHECK(route_error("route: {file: r, track: 3}", northwards) ==
        "test.yaml:1:57: error: r has no track '3'");
}

const std::string two_nodes = R"ns($node_(7) set X_ 1
$ns_ at 20 "$node_(0) setdest 30 40 4"
$god_ set-dist 0 1 16777215
$ns_ at 0.0 "$node_(0) setdest 30 0 3"
$ns_ at 25 "$node_(0) setdest 0 20 10" ;# before it has arrived
$ns_ at 40 "$node_(0) set X_ -5"
$ns_ at 50 "$node_(0) setdest -5 30 1"
$ns_ at 52 "$node_(0) setdest -5 30 0"
$node_(0) set X_ 0
$node_(0) set Y_ 0
)ns";

TEST_CASE("an ns-2 node goes, waits, turns, jumps and stops as it is told") {
  const Track expected{{0s, {0, 0}},    {10s, {30, 0}},  {20s, {30, 0}},
                       {25s, {30, 20}}, {28s, {0, 20}},  {40s, {0, 20}},
                       {40s, {-5, 20}}, {50s, {-5, 20}}, {52s, {-5, 22}}};
  CHECK((routed_step("route: {file: r, node: 0}", two_nodes).route->track == expected));
}

TEST_CASE("the members of a fleet take an ns-2 file's nodes in turn") {
  const std::string yaml = "devices: {car: {link: wifi, count: 2, route: r}}\n" + sketch("S->E");
  const Scenario scenario = scenario_with(yaml, {{"r", two_nodes}});
  CHECK(scenario.devices[0].route->track.back().at == Position{-5, 22});
  CHECK(scenario.devices[1].route->track.back().at == Position{1, 0});
  CHECK_THAT(error_from([&] {
               scenario_with(yaml, {{"r", two_nodes}}, {"devices.car.count=3"});
             }),
             Catch::Contains("the fleet has 3 members, and the file only 2 nodes"));
  CHECK_THAT(error_from([&] {
               scenario_with(yaml, {{"r", two_nodes}}, {"process.steps.E.at=[1, 1]"});
             }),
             Catch::Contains("step 'E' moves 'car', which follows a route of its own"));
}

TEST_CASE("a malformed ns-2 file is refused with its line") {
  const auto error = [](const std::string& line) {
    return route_error("route: r", "$node_(0) set X_ 0\n" + line);
  };
  CHECK(error("$ns_ at 1 \"$node_(0) setdest 1,5 2 3\"") ==
        "r:2:30: error: '1,5' is not a coordinate");
  CHECK(error("$ns_ at 1 \"$node_(0) setdest 1 2 -3\"") == "r:2:34: error: '-3' is not a speed");
  CHECK(error("$ns_ at -1 \"$node_(0) setdest 1 2 3\"") == "r:2:9: error: '-1' is not a time");
  CHECK(error("$ns_ at 1 \"$node_(0) setdest 1 2 3") == "r:2:1: error: a quote is not closed");
  CHECK(error("$node_(x) set X_ 0") == "r:2:1: error: '$node_(x)' is not a node");
  CHECK(error("puts hello") == "r:2:1: error: 'puts hello' is no movement");
  CHECK(error("$ns_ at 1 \"$node_(1) setdest 1 2 3\"") ==
        "r:2:1: error: node 1 moves, but no line says where it starts");
  CHECK(route_error("route: r", two_nodes) == "test.yaml:1:40: error: r has 2 nodes");
  CHECK(route_error("route: {file: r, node: 1}", two_nodes) ==
        "test.yaml:1:56: error: r has no node 1");
}

}  // namespace
}  // namespace notspot::testing
