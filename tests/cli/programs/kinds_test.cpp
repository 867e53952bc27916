#include <algorithm>
#include <catch2/catch.hpp>

#include "base/system/files.h"
#include "history/event_form.h"
#include "tests/cli/programs/user_place.h"

namespace notspot::testing {
namespace {

using namespace std::chrono_literals;

// Each end sends the other 20 datagrams a second, and they share an idle TCP connection.
constexpr const char* chatter = R"(
import itertools, select, socket, sys, time
peer = sys.argv[1]
udp = socket.socket(type=socket.SOCK_DGRAM)
udp.bind(("", 7))
if peer == "truck":
    tcp = socket.create_server(("", 8)).accept()[0]
else:
    tcp = socket.create_connection((peer, 8))
watched = [udp, tcp]
for number in itertools.count():
    udp.sendto(b"x", (peer, 7))
    time.sleep(0.05)
    while ready := select.select(watched, [], [], 0)[0]:
        try:
            if not ready[0].recv(9):
                watched.remove(ready[0])
            else:
                print('{"event": "heard"}')
        except ConnectionResetError:
            print('{"event": "was-reset"}')
)";

// In the tunnel, which lasts from 1 s to 4 s. Its first second is left to what was on its way.
long count_in_tunnel(const UserRun& run, std::string_view kind, std::string_view device) {
  return std::ranges::count_if(run.events(kind), [&](const Event& event) {
    return event.device == device && event.t > 2s && event.t < 4s;
  });
}

TEST_CASE("a link's flow loses what a real program sends in an outage, whoever stops it",
          "[guest]") {
  UserPlace place;
  place.write("chatter.py", chatter);
  for (const std::string drop : {"silent", "portal", "unreachable"}) {
    place.start_yaml(
        drop,
        short_journey(
            "programs: [{run: [/usr/bin/python3, chatter.py, cloud]}]",
            "programs: [{run: [/usr/bin/python3, chatter.py, truck], ready: {port: 8}}]") +
            "files: [chatter.py]\nlog-events: [link-flow]\nvary: {outage: [3s], drop: [" + drop +
            "]}\n",
        {"--set", "clock=virtual"});
    const UserRun run = place.result(drop);
    INFO(drop << ": " << run.said());
    const History flows = run.events("link-flow");
    REQUIRE(flows.size() == 2);
    CHECK(number_field(flows[0], "lost").value() == Approx(3 * 20).margin(3));
  }
}

TEST_CASE("real programs meet each kind of outage") {
  UserPlace place;
  place.write("chatter.py", chatter);
  const std::string journey =
      short_journey("programs: [{run: [/usr/bin/python3, chatter.py, cloud]}]",
                    "programs: [{run: [/usr/bin/python3, chatter.py, truck], ready: {port: 8}}]") +
      "files: [chatter.py]\n";
  const auto start = [&](const std::string& name, const std::string& kind) {
    place.start_yaml(name, journey + "vary: {outage: [3s], " + kind + "}\n");
  };
  start("silent", "drop: [silent]");
  start("reset", "drop: [reset]");
  start("uplink", "direction: [uplink]");
  start("downlink", "direction: [downlink]");
  start("fade", "fade: [2900ms]");
  start("cut-on", "cut-on: [send]");

  const auto heard = [&](const std::string& name, std::string_view device) {
    const UserRun run = place.result(name);
    INFO(name << ": " << run.said());
    REQUIRE(run.events("link-down").size() == 1);
    return count_in_tunnel(run, "heard", device);
  };
  CHECK(heard("silent", "truck") + heard("silent", "cloud") == 0);
  CHECK(place.result("silent").events("was-reset").empty());
  CHECK(place.result("reset").events("was-reset").size() == 2);
  CHECK(heard("uplink", "cloud") == 0);
  CHECK(heard("uplink", "truck") > 10);
  CHECK(heard("downlink", "truck") == 0);
  CHECK(heard("downlink", "cloud") > 10);
  // Of 80 datagrams at most, the fade lets a third through.
  const long through_fade = heard("fade", "truck") + heard("fade", "cloud");
  CHECK((through_fade > 0 && through_fade < 55));
  CHECK(place.result("cut-on").events("link-down").at(0).field("on") == "send");
}

TEST_CASE("simulated devices talk to a real broker", "[guest]") {
  UserPlace place;
  for (const std::string name : {"fleet-mosquitto.yaml", "fleet-broker.conf"})
    place.write(name, read_bytes(source_dir() / "scenarios/real" / name));
  Words options;
  for (const char* setting :
       {"devices.van.count=3", "devices.shop.count=1", "process.steps.depot.duration=2s",
        "process.steps.tunnel.duration=4s", "process.steps.deliver.duration=1s", "app.sample=500ms",
        "app.keep-alive=1s", "recover=8s", "expect={cache-delivered: {within: 7s}}",
        "checks=[cache-holds]", "max-lag=1min"})
    options.insert(options.end(), {"--set", setting});
  place.start_file("sound", "fleet-mosquitto.yaml", options);
  options.insert(options.end(), {"--set", "app.faults=[offline-data-not-cached]"});
  place.start_file("faulty", "fleet-mosquitto.yaml", options);
  for (const auto& [name, status] : {std::pair{"sound", 0}, {"faulty", 1}}) {
    const UserRun run = place.result(name);
    INFO(run.said());
    CHECK(run.status == status);
    CHECK(run.events("link-down").size() == 3);
  }
}

}  // namespace
}  // namespace notspot::testing
