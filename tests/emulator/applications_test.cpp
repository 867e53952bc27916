#include <ns3/inet-socket-address.h>
#include <ns3/packet.h>
#include <ns3/random-variable-stream.h>
#include <ns3/socket.h>
#include <ns3/string.h>
#include <ns3/udp-socket-factory.h>

#include <catch2/catch.hpp>
#include <set>

#include "emulator/application.h"
#include "emulator/preflight.h"
#include "tests/emulator/trials.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

// Records what happens to it, and greets `Peer` at the step "shop".
class Witness : public ns3::Application {
 public:
  static ns3::TypeId GetTypeId() {
    static const ns3::TypeId type =
        ns3::TypeId{"Witness"}
            .SetParent<ns3::Application>()
            .AddConstructor<Witness>()
            .AddAttribute("Peer", "", ns3::AddressValue{},
                          ns3::MakeAddressAccessor(&Witness::peer_), ns3::MakeAddressChecker())
            .AddAttribute("Says", "", ns3::StringValue{"started"},
                          ns3::MakeStringAccessor(&Witness::says_), ns3::MakeStringChecker());
    return type;
  }

 private:
  void StartApplication() override {
    record(*this, says_,
           {Field::integer(
               "drawn", ns3::CreateObject<ns3::UniformRandomVariable>()->GetInteger(0, 1 << 30))});
    socket_ = ns3::Socket::CreateSocket(GetNode(), ns3::UdpSocketFactory::GetTypeId());
    socket_->Bind(ns3::InetSocketAddress{ns3::Ipv4Address::GetAny(), 7});
    socket_->SetRecvCallback(ns3::MakeCallback(&Witness::receive, this));
    on_step(*this, [this](const std::string& step) {
      record(*this, "saw", {Field::text("state", step)});
      if (step == "shop" && !peer_.IsInvalid())
        socket_->SendTo(ns3::Create<ns3::Packet>(1), 0, peer_);
    });
    if (device_name(*this) != "truck") return;
    on_restart(*this, [this](const ns3::Time& down) {
      record(*this, "rests", {Field::integer("for", down.GetMilliSeconds())});
    });
  }

  void StopApplication() override { record(*this, "stopped"); }

  void receive(ns3::Ptr<ns3::Socket> socket) {
    ns3::Address sender;
    socket->RecvFrom(sender);
    const ns3::Ipv4Address address = ns3::InetSocketAddress::ConvertFrom(sender).GetIpv4();
    CHECK(address_of(device_at(address)) == address);
    record(*this, "greeted", {Field::text("by", device_at(address))});
  }

  ns3::Address peer_;
  std::string says_;
  ns3::Ptr<ns3::Socket> socket_;
};

NS_OBJECT_ENSURE_REGISTERED(Witness);

// The tunnel lasts from 60 s to 360 s. The run ends 3 min after the last step, at 600 s.
Scenario witnessed(std::vector<std::string> overrides = {}, const std::string& link = "plain") {
  overrides.insert(overrides.begin(),
                   {"devices.truck.applications={type: Witness, attributes: {Peer: 'cloud:7'}}",
                    "devices.cloud.applications=Witness"});
  return tunnel_scenario(link, overrides);
}

std::string refusal_of(const std::string& setting) {
  return error_from([&] {
    const Scenario scenario = witnessed({setting});
    preflight(scenario, find_zones(scenario.process, scenario.threshold));
  });
}

TEST_CASE("applications replace the built-in software, and hear of each step") {
  const History history = play(witnessed());
  CHECK(events_of(history, "produced").empty());
  CHECK(times_of(history, "saw", "depot") == std::vector{0.0});
  CHECK(times_of(history, "saw", "tunnel") == std::vector{60.0});
  const History stops = events_of(history, "stopped");
  REQUIRE(stops.size() == 2);
  CHECK(to_seconds(stops[0].t) == Approx(600));
  CHECK(judge(history, {}).verdict == Verdict::none);
}

TEST_CASE("applications: StartTime and StopTime count from the first step") {
  const History history = play(witnessed(
      {"devices.cloud.applications={type: Witness, attributes: {StartTime: 5s, StopTime: 1min}}"}));
  CHECK(to_seconds(events_of(history, "started").back().t) == 5);
  CHECK(to_seconds(events_of(history, "stopped").front().t) == 60);
}

TEST_CASE("applications: the hub hears every member of a large fleet") {
  std::set<std::string> greeters;
  for (const Event& event :
       events_of(play(witnessed({"devices.truck.count=40", "process.steps.tunnel.outage=0",
                                 "process.steps.depot.outage=1"})),
                 "greeted"))
    greeters.emplace(event.field("by").value());
  CHECK(greeters.size() == 40);
  CHECK(greeters.contains("truck-40"));
}

TEST_CASE("applications reach each other over every kind of link") {
  const std::string link = GENERATE("plain", "wifi", "lte", "lr-wpan");
  const History greetings = events_of(
      play(witnessed(
          {"process.steps={depot: {duration: 5s}, tunnel: {duration: 5s}, shop: {duration: 5s}}",
           "recover=1s"},
          link)),
      "greeted");
  REQUIRE(greetings.size() == 1);
  CHECK(greetings[0].field("by") == "truck");
}

TEST_CASE("applications: a restart is handled, or is an error") {
  const History history = play(witnessed({"vary.restart={program: truck, down: 2s}"}));
  REQUIRE(events_of(history, "rests").size() == 1);
  CHECK(events_of(history, "rests")[0].field("for") == "2000");
  CHECK(to_seconds(events_of(history, events::restart).at(0).t) == 210);
  CHECK_THROWS_WITH(play(witnessed({"vary.restart=cloud"})),
                    "'cloud' is to restart, and no application of it has called on_restart");
}

TEST_CASE("applications cannot record the harness's events, or incomplete ones") {
  const auto saying = [](const std::string& kind) {
    return play(witnessed({"devices.truck.applications.attributes.Says=" + kind}));
  };
  CHECK_THROWS_WITH(saying("link-up"),
                    "Witness on 'truck' recorded a bad event: only notspot makes 'link-up'");
  CHECK_THROWS_WITH(saying("produced"), Catch::Contains("'id'"));
}

TEST_CASE("applications: what cannot run is refused before any trial") {
  const std::string attributes = "devices.truck.applications.attributes.";
  CHECK(refusal_of(attributes + "StartTime=3s") == "no error");
  CHECK_THAT(refusal_of("devices.cloud.applications=Witnes"),
             Catch::Contains("did you mean 'Witness'?"));
  CHECK_THAT(refusal_of("devices.cloud.applications=ns3::Node"),
             Catch::Contains("this program has no ns-3 application 'ns3::Node'"));
  CHECK_THAT(refusal_of(attributes + "Peers=cloud"), Catch::Contains("did you mean 'Peer'?"));
  CHECK_THAT(refusal_of(attributes + "Peer=clod:7"), Catch::Contains("did you mean 'cloud'?"));
  CHECK_THAT(refusal_of(attributes + "Peer=cloud:70000"), Catch::Contains("from 0 to 65535"));
  CHECK_THAT(refusal_of(attributes + "StartTime=soon"),
             Catch::Contains("'StartTime' cannot be 'soon'"));
  CHECK_THAT(refusal_of("app.sample=2s"), Catch::Contains("which 'applications' replace"));
  CHECK_THAT(refusal_of("devices.cloud.programs={run: [sleep, '1']}"),
             Catch::Contains("do not go with real programs"));
}

}  // namespace
}  // namespace notspot::testing
