// Runs in which a bare pass, or a failure, would say more than the run has shown.
#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "base/system/files.h"
#include "tests/support/program.h"

namespace notspot::testing {
namespace {

using Catch::Contains;

// A reading every 10 s, and a tunnel from 10 s to 110 s.
class TunnelPlace {
 public:
  TunnelPlace() {
    folder.write("s.yaml", R"(
app: {sample: 10s}
devices: {van: {link: plain}, cloud: {}}
process:
  start: road
  steps: {road: {duration: 10s}, tunnel: {duration: 100s, outage: 0.9}}
  transitions: [road -> tunnel]
)");
    folder.write("trace.csv", "start,end\n200,300\n");
  }

  SubprocessResult command(std::vector<std::string> words,
                           const std::vector<std::string>& settings = {}) const {
    for (const std::string& setting : settings) words.insert(words.end(), {"--set", setting});
    return run_notspot(words, folder.path());
  }

  SubprocessResult run(const std::vector<std::string>& settings) const {
    return command({"run", "s.yaml", "--json", "--junit", "junit.xml"}, settings);
  }

  SubprocessResult check(const std::string& lines) const {
    folder.write("h.jsonl",
                 R"({"t": 0, "device": "cloud", "event": "stored", "source": "van", "id": 1})"
                 "\n" +
                     lines + R"({"t": 260, "event": "end"})");
    return command({"check", "h.jsonl"});
  }

  TempDir folder;
};

const std::string forgetful_van = "app.faults=[offline-data-not-cached]";
const std::string traced_van = "devices.van.link={kind: plain, trace: trace.csv}";
const std::string no_tunnel = "process.steps.tunnel.outage=0";

TEST_CASE("a pass tells of readings that were lost in an outage too long to judge") {
  const TunnelPlace place;
  const std::string caveat = "in 1 run, readings never arrived and were not judged";
  // The cache holds 50 s. Offline from power-on, the outages last 20 s and 110 s.
  const SubprocessResult run =
      place.run({"app.cache=5", "vary.outage=[10s, 100s]", "expect.cache-holds.for=100s",
                 "vary.power-on=offline", "checks=[cache-holds]"});
  CHECK(run.status == 0);
  CHECK_THAT(run.err, Contains(caveat));
  CHECK_THAT(run.out, Contains("But " + caveat));
  CHECK_THAT(read_bytes(place.folder.path() / "junit.xml"), Contains(caveat));
  CHECK_THAT(place.run({}).err, !Contains("not judged"));
}

TEST_CASE("check tells what it could not judge") {
  const TunnelPlace place;
  const auto line = [](int t, const std::string& device, const std::string& rest) {
    return nlohmann::json{{"t", t}, {"device", device}, {"event", rest}, {"id", t > 100 ? 2 : 1}}
               .dump() +
           "\n";
  };
  const std::string online = line(0, "van", "produced");
  CHECK(place.check(online).err.empty());
  CHECK_THAT(place.check(online + line(200, "van", "produced")).err,
             Contains("overdue at the end"));
  CHECK(place.check(online + line(259, "van", "produced")).err.empty());
  CHECK_THAT(place.check(online + line(9, "bus", "link-down") + line(20, "bus", "link-up")).err,
             Contains("no event told of its software"));
  const SubprocessResult stale = place.check(
      line(50, "van", "link-down") + line(60, "van", "produced") + line(70, "van", "link-up"));
  CHECK(stale.status == 3);
  CHECK_THAT(stale.out, Contains("stale"));
}

TEST_CASE("a campaign in which no link went down has no verdict") {
  const TunnelPlace place;
  // The trace stops with the last step, before its outage.
  for (const auto& settings : {std::vector<std::string>{traced_van, "outages=field"},
                               std::vector<std::string>{"outages=field"}}) {
    const SubprocessResult run = place.run(settings);
    CHECK(run.status == 3);
    CHECK_THAT(run.out, Contains("No link went down"));
  }
}

TEST_CASE("a kind of outage with nothing to shape is refused") {
  const TunnelPlace place;
  for (const std::string kind : {"outage=[5s]", "restart=[van]", "drop=[reset]"}) {
    const SubprocessResult run = place.run({traced_van, no_tunnel, "vary." + kind});
    CHECK(run.status == 2);
    CHECK_THAT(run.err, Contains("shapes the outages of zones"));
  }
  CHECK(place.run({traced_van, "outages=field", "vary.fade=[5s]"}).status == 2);
}

TEST_CASE("a restart may not keep the software stopped through a deadline") {
  const TunnelPlace place;
  // It stops 50 s before the return, and online-notice allows 60 s after it.
  CHECK(place.run({"vary.restart={program: van, down: 55s}"}).status == 0);
  const SubprocessResult run = place.run({"vary.restart={program: van, down: 110s}"});
  CHECK(run.status == 2);
  CHECK_THAT(run.err, Contains("shorten the restart's 'down'"));
  CHECK(place.run({"process.steps.road.restart={program: van, down: 3min}"}).status == 2);
  // On the road, no notice of an outage is due.
  CHECK(place
            .run({"process.steps.road.restart={program: van, down: 5s}", "checks=[offline-notice]",
                  "expect.offline-notice.within=3s"})
            .status != 2);
}

TEST_CASE("a stop that covers the deadline of a notice is no false alarm") {
  const TunnelPlace place;
  // Peers must know of the return 90 s after it, and rightly hear of the stop 5 s before that.
  CHECK(place
            .run({"process.steps.tunnel.duration=10s", "process.steps.yard.duration=85s",
                  "process.steps.reboot.restart={program: van, down: 10s}",
                  "process.transitions=[road -> tunnel -> yard -> reboot]"})
            .status == 0);
}

TEST_CASE("commands that are overdue at the end leave no verdict") {
  const SubprocessResult run =
      TunnelPlace{}.run({"app.faults=[subscription-not-restored]",
                         "vary={outage: [5s], drop: [reset]}", "recover=100s"});
  CHECK(run.status == 3);
  CHECK_THAT(run.out, Contains("had yet to receive"));
}

TEST_CASE("a failure that only a trace causes is shrunk") {
  const TunnelPlace place;
  REQUIRE(place
              .command({"run", "s.yaml", "--out", "out", "--no-shrink"},
                       {traced_van, no_tunnel, forgetful_van})
              .status == 1);
  const SubprocessResult shrunk = place.command({"shrink", "out", "1", "--out", "small", "--json"});
  REQUIRE(shrunk.status == 0);
  const nlohmann::json outages = nlohmann::json::parse(shrunk.out)["outages"];
  REQUIRE(outages.size() == 1);
  CHECK(outages[0]["seconds"] < 100);
  CHECK(place.command({"run", "small/shrunk.yaml", "--no-shrink"}).status == 1);
}

TEST_CASE("limit counts a loss however long the device was offline before the crossing") {
  const TunnelPlace place;
  // 26 readings last 260 s, of which 200 s have gone at the tunnel.
  const SubprocessResult limit =
      place.command({"limit", "s.yaml", "--check", "cache-holds", "--max", "2min", "--resolution",
                     "10s", "--json"},
                    {"app.cache=26", "expect.cache-holds.for=2min",
                     "process.steps.road.duration=200s", "vary.power-on=offline"});
  CHECK(nlohmann::json::parse(limit.out)["checks"]["cache-holds"]["result"] == "edge");
}

}  // namespace
}  // namespace notspot::testing
