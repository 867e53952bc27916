// Properties, through every command.
#include <catch2/catch.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "history/history_file.h"
#include "tests/cli/batch_place.h"

namespace notspot::testing {
namespace {

using Catch::Contains;
using Verdicts = std::map<std::string, std::string>;

// The built-in software tells its user of an outage after 15 s.
class PropertyPlace : public BatchPlace {
 public:
  explicit PropertyPlace(const std::string& more) : BatchPlace{"keep: none\n"} {
    write("s.yaml", R"(
app: {sample: 5s}
devices: {van: {link: plain}, cloud: {}}
process:
  start: road
  steps: {road: {duration: 10s}, tunnel: {duration: 60s, outage: 0.9}}
  transitions: [road -> tunnel]
)" + more);
  }

  nlohmann::json json(std::vector<std::string> words, int status) const {
    words.emplace_back("--json");
    const SubprocessResult result = notspot(words);
    INFO(result.err);
    CHECK(result.status == status);
    return nlohmann::json::parse(result.out);
  }
};

TEST_CASE("a property is a check in reports, rules, shrinking, limits and batches") {
  const PropertyPlace place{R"(
properties:
  <b>calm: {never: {event: told-user, state: offline}}
  Verdict: {after: {event: link-down}, then: {event: link-up}, within: 2min}
)"};
  const nlohmann::json run = place.json({"run", "s.yaml", "--out", "r", "--junit", "j.xml"}, 1);
  CHECK(run["runs"][0]["checks"]["<b>calm"] == "fail");
  CHECK(run["runs"][0]["checks"]["Verdict"] == "pass");
  for (const char* file : {"j.xml", "r/report.html"})
    CHECK_THAT(place.read(file), Contains("&lt;b&gt;calm") && !Contains("<b>calm"));
  CHECK_THAT(place.read("r/report.html"), Contains("van told-user state=offline"));
  CHECK(place.json({"replay", "r", "1"}, 1)["identical"] == true);

  const SubprocessResult log =
      place.notspot({"log", "r", "--failed", "<b>calm", "--where",
                     R"(log/checks/_b_calm = "fail" and log/nearness/Verdict = 0.5)"});
  CHECK_THAT(log.out, Contains("T1"));
  CHECK_THAT(log.err, !Contains("warning"));

  const nlohmann::json shrunk = place.json({"shrink", "r", "1", "--check", "<b>calm"}, 0);
  CHECK(shrunk["checks"]["<b>calm"] == "fail");
  CHECK(shrunk["outages"][0]["seconds"] < 30);
  const nlohmann::json limit =
      place.json({"limit", "s.yaml", "--check", "Verdict", "--max", "3min"}, 0);
  CHECK(limit["checks"]["Verdict"]["survives"] == 120);

  CHECK(place.batch("b").status == 1);
  CHECK(place.column("b/runs.csv", "<b>calm") == std::vector<std::string>{"fail"});
  CHECK(place.column("b/runs.csv", "run.Verdict") == std::vector<std::string>{"pass"});
  const nlohmann::json tables = place.json({"compare", "b", "-o", "c.html"}, 0)["tables"];
  CHECK(tables["defects-by-check"][0]["<b>calm"] == 1);
  CHECK_THAT(place.read("c.html"), !Contains("<b>calm"));
}

TEST_CASE("a selector that nothing can match gets a warning, and its property no pass") {
  const PropertyPlace place{R"(
properties:
  a: {after: {event: link_up}, then: {event: told-user}, within: 1min}
  b: {never: {event: produced, device: vann}}
  c: {sum: byte, of: {event: traffic}, at-most: 1MB}
)"};
  for (const SubprocessResult& result : {place.notspot({"run", "s.yaml"}), place.batch("b")}) {
    CHECK(result.status == 3);
    CHECK_THAT(result.err, Contains("s.yaml:10:14: warning: the property 'a' can match no event") &&
                               Contains("did you mean 'link-up'?") &&
                               Contains("no device 'vann'") && Contains("no field 'byte'"));
  }
}

TEST_CASE("a judge's status is its verdict, and its output the message") {
  const PropertyPlace place{"checks: []\nproperties: {own: {judge: [sh, judge.sh]}}"};
  const auto [status, verdict, exit_status] = GENERATE(table<int, std::string, int>(
      {{0, "pass", 0}, {1, "fail", 1}, {3, "inconc", 3}, {2, "error", 3}}));
  place.write("judge.sh",
              R"(echo "$(grep -c link-down "$1") cut"; exit )" + std::to_string(status));
  const nlohmann::json run = place.json({"run", "s.yaml", "--out", "r"}, exit_status)["runs"][0];
  CHECK(run["checks"]["own"] == verdict);
  CHECK_THAT(run["summaries"]["own"], Contains("1 cut"));
  CHECK(place.json({"check", "r/runs/0001.jsonl", "--scenario", "s.yaml"},
                   exit_status)["verdict"] == verdict);
  std::filesystem::remove(place / "judge.sh");
  CHECK(place.json({"replay", "r", "1"}, exit_status)["checks"]["own"] == verdict);
  if (status == 1)
    CHECK(place.json({"shrink", "r", "1", "--budget", "3"}, 0)["checks"]["own"] == "fail");
}

TEST_CASE("reading or comparing results starts no judge") {
  const PropertyPlace place{"properties: {own: {judge: [sh, -c, 'touch started']}}"};
  REQUIRE(place.notspot({"run", "s.yaml", "--out", "r"}).status == 0);
  REQUIRE(place.batch("b").status == 0);
  REQUIRE(std::filesystem::remove(place / "started"));
  CHECK(place.notspot({"log", "r"}).status == 0);
  CHECK(place.notspot({"compare", "r"}).status == 0);
  CHECK(place.notspot({"compare", "b", "-o", "c.html"}).status == 0);
  CHECK_THAT(place.read("c.html"), Contains("Timeline"));  // So the run was simulated again.
  CHECK(!exists(place / "started"));
}

TEST_CASE("the wire's events agree with a capture, and change nothing else in the history") {
  const PropertyPlace place{"vary: {drop: [reset]}"};
  REQUIRE(place.notspot({"run", "s.yaml", "--out", "plain"}).status == 0);
  REQUIRE(place
              .notspot({"run", "s.yaml", "--out", "wire", "--pcap", "--set",
                        "log-events=[traffic, connection-attempt, connection-reset]"})
              .status == 0);
  History rest;
  std::map<std::string, long> totals;
  for (const Event& event : read_history(place / "wire/runs/0001.jsonl")) {
    if (event.kind == "traffic")
      for (const Field& field : event.fields) totals[field.name] += std::stol(field.value);
    else if (event.kind.starts_with("connection-") || event.kind == "harness-logged")
      ++totals[event.kind];
    else
      rest.push_back(event);
  }
  CHECK(totals["harness-logged"] == 3);
  CHECK(rest == read_history(place / "plain/runs/0001.jsonl"));

  // A frame has 16 bytes of pcap and 2 of PPP before its IP packet.
  const std::string capture = place.read("wire/runs/0001/van.pcap");
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(capture.at(at)); };
  long packets = 0;
  long bytes = 0;
  std::set<std::string> dialling_ports;
  for (std::size_t at = 24; at < capture.size(); ++packets) {
    const int length = byte(at + 8) + 256 * byte(at + 9);
    if (byte(at + 18 + 33) == 0x02) dialling_ports.insert(capture.substr(at + 18 + 20, 2));
    bytes += length - 2;
    at += 16 + length;
  }
  // The capture lacks the forged reset, which has two bare headers.
  CHECK(totals["connection-reset"] >= 1);
  CHECK(totals["packets"] == packets + 1);
  CHECK(totals["bytes"] == bytes + 40);
  CHECK(totals["connection-attempt"] == std::ssize(dialling_ports));
}

SubprocessResult run_virtually(const std::string& scenario, const TempDir& folder,
                               const std::vector<std::string>& settings) {
  std::vector<std::string> words{"run", source_dir() / scenario, "--json", "--set",
                                 "clock=virtual"};
  for (const std::string& setting : settings) words.insert(words.end(), {"--set", setting});
  return run_notspot(words, folder.path());
}

Verdicts verdicts_of(const SubprocessResult& run) {
  INFO(run.err);
  return nlohmann::json::parse(run.out).at("runs").at(0).at("checks");
}

TEST_CASE("each of the guide's properties passes on the sound kiosk, and fails on its defect",
          "[guest]") {
  const Verdicts property_by_fault{
      {"none", ""},         {"fatal", "no-fatal"},    {"hammers", "gentle"},
      {"chatty", "frugal"}, {"blocks", "responsive"}, {"corrupts", "firmware"}};
  const TempDir folder;
  for (const auto& [fault, broken] : property_by_fault) {
    const SubprocessResult run =
        run_virtually("scenarios/kiosk/kiosk.yaml", folder, {"devices.kiosk.env.FAULT=" + fault});
    Verdicts expected;
    for (const auto& [other, name] : property_by_fault)
      if (!name.empty()) expected[name] = name == broken ? "fail" : "pass";
    INFO(fault);
    CHECK(verdicts_of(run) == expected);
    CHECK(run.status == (broken.empty() ? 0 : 1));
    CHECK_THAT(run.err, !Contains("warning"));
  }
}

TEST_CASE("properties catch a FATAL line and a download that never ends, beside sound readings",
          "[guest]") {
  const TempDir folder;
  const SubprocessResult run =
      run_virtually("tests/cli/cases/own-properties/s.yaml", folder,
                    {"properties={calm: {never: {event: error}}, typo: {never: {event: eror}}, "
                     "fetched: {eventually: {event: command-ended, status: 0}}}"});
  Verdicts verdicts = verdicts_of(run);
  CHECK(verdicts["calm"] == "fail");
  CHECK(verdicts["fetched"] == "fail");
  CHECK(verdicts["cache-delivered"] == "pass");
  CHECK_THAT(run.err, Contains("nothing here makes 'eror' events") && Contains("'told_user'") &&
                          !Contains("'error' events were logged"));
}

TEST_CASE("curl fetches the right firmware through an outage, but starts it over", "[guest]") {
  const TempDir folder;
  const SubprocessResult run = run_virtually(
      "tests/cli/cases/curl-firmware-resume/s.yaml", folder,
      {R"(devices.cloud.programs[1].events=[{match: 'from byte (?P<at>\d+)', event: request}])",
       "devices.truck.collect=[{run: [wc, -c, fw.bin], events: {match: '^(?P<bytes>\\d+)', event: "
       "image}}]",
       "properties={resumes: {count: {event: request, at: 0}, at-most: 1}, "
       "whole: {eventually: {event: image, bytes: 1500000}}, "
       "hash: {eventually: {event: command-ended, step: fetch, status: 0}}}"});
  Verdicts verdicts = verdicts_of(run);
  CHECK(verdicts["resumes"] == "fail");
  CHECK(verdicts["hash"] == "pass");
  CHECK(verdicts["whole"] == "pass");
}

}  // namespace
}  // namespace notspot::testing
