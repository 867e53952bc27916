#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/system/files.h"
#include "tests/support/field.h"
#include "tests/support/program.h"

namespace notspot::testing {
namespace {

const std::string traced_lorry = R"(devices: {lorry: {link: {kind: plain, trace: data/drive.up}}}
process: {start: drive, steps: {drive: {}}}
)";

void write_traced_lorry(const TempDir& folder, const std::string& trace) {
  std::filesystem::create_directory(folder.path() / "data");
  folder.write("data/drive.up", trace);
  folder.write("lorry.yaml", traced_lorry);
}

TEST_CASE("a scenario with only a trace runs, and replays after the trace has gone") {
  const TempDir folder;
  write_traced_lorry(folder, mahimahi_of({{100, 50'000}, {150'000, 160'000}}, 100));
  const std::string out = folder.path() / "out";
  const SubprocessResult run =
      run_notspot({"run", folder.path() / "lorry.yaml", "--out", out, "--json"});
  REQUIRE(run.status == 0);
  CHECK(nlohmann::json::parse(run.out)["runs"][0]["checks"]["offline-notice"] == "pass");

  folder.write("data/drive.up", "no trace any more\n");
  CHECK(nlohmann::json::parse(run_notspot({"replay", out, "1", "--json"}).out)["identical"] ==
        true);
  std::filesystem::remove_all(folder.path() / "data");
  CHECK(nlohmann::json::parse(run_notspot({"replay", out, "1", "--json"}).out)["identical"] ==
        true);
}

TEST_CASE("a campaign is not resumed with another trace") {
  const TempDir folder;
  write_traced_lorry(folder, "100\n5000\n");
  const std::vector<std::string> run{"run", "lorry.yaml", "--out", "out", "--resume"};
  REQUIRE(run_notspot(run, folder.path()).status != 2);
  folder.write("data/drive.up", "100\n6000\n");
  CHECK_THAT(run_notspot(run, folder.path()).err, Catch::Contains("had another content"));
}

TEST_CASE("a run is shrunk with the trace that it had") {
  const TempDir folder;
  write_traced_lorry(folder, "start,end\n5,25\n");
  REQUIRE(run_notspot({"run", "lorry.yaml", "--out", "out", "--set", "process.steps.drive.outage=1",
                       "--set", "process.steps.drive.duration=1min", "--set",
                       "app.faults=[offline-data-not-cached]"},
                      folder.path())
              .status == 1);
  std::filesystem::remove_all(folder.path() / "data");
  run_notspot({"shrink", "out", "1", "--out", "small"}, folder.path());
  CHECK(read_bytes(folder.path() / "small/data/drive.up") == "start,end\n5,25\n");
}

TEST_CASE("a trace that has no outage gives no verdict") {
  const TempDir folder;
  write_traced_lorry(folder, "100\n");
  const SubprocessResult run = run_notspot({"run", "lorry.yaml"}, folder.path());
  CHECK(run.status == 3);
  CHECK_THAT(run.out, Catch::Contains("take no link away"));
}

TEST_CASE("a malformed trace gets its line number and exit status 2") {
  const TempDir folder;
  write_traced_lorry(folder,
                     "\xef\xbb\xbf"
                     "10\r\n20\r\n3O\r\n");
  for (const auto& [command, file] : {std::pair{"run", "lorry.yaml"}, {"trace", "data/drive.up"}}) {
    const SubprocessResult result = run_notspot({command, file}, folder.path());
    CHECK(result.status == 2);
    CHECK_THAT(result.err,
               Catch::StartsWith("data/drive.up:3:1: error: '3O' is not a millisecond\n"));
  }
}

TEST_CASE("trace shows a recording's gaps") {
  const TempDir folder;
  const std::string file = folder.write("t", "1000\n3000\n3500\n12000\n");
  const auto facts = nlohmann::json::parse(run_notspot({"trace", file, "--json"}).out);
  CHECK(facts["gaps"].size() == 2);
  CHECK(facts["total_gap_s"] == 10.5);
  CHECK(facts["mean_mbit_s"] == Approx(4 * 12000.0 / 12 / 1e6));
  CHECK_THAT(
      run_notspot({"trace", file, "--gap", "5s"}).out,
      Catch::EndsWith("gaps                  1\n  starts_s  duration_s\n       3.5         8.5\n"));
}

TEST_CASE("a run plays a table's times of day from its first row") {
  const TempDir folder;
  folder.write("up.csv", "start,end,state\n14:00:00,14:10:00,up\n14:11:00,14:20:00,up\n");
  folder.write("s.yaml", R"(devices:
  van: {link: {kind: plain, trace: up.csv}}
app: {sample: 60s, transactions: {steps: 0}, commands: off, settings: off}
process: {start: drive, steps: {drive: {}}}
)");
  REQUIRE(run_notspot({"run", "s.yaml", "--out", "out"}, folder.path()).status == 0);
  std::vector<double> changes;
  std::istringstream history{read_bytes(folder.path() / "out/runs/0001.jsonl")};
  for (std::string line; std::getline(history, line);)
    if (const auto event = nlohmann::json::parse(line);
        event["event"] == "link-down" || event["event"] == "link-up")
      changes.push_back(event["t"]);
  CHECK(changes == std::vector{600.0, 660.0});
}

TEST_CASE("trace and learn take the option that their message shows") {
  const TempDir folder;
  folder.write("t.csv", "time,device,state\n0,a,up\n0,b,up\n60,a,down\n70,b,up\n150,a,up\n");
  const SubprocessResult refused = run_notspot({"trace", "t.csv"}, folder.path());
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, Catch::Contains("--device a;"));
  CHECK(nlohmann::json::parse(
            run_notspot({"trace", "t.csv", "--device", "a", "--json"}, folder.path())
                .out)["total_gap_s"] == 90);

  folder.write("l.csv",
               "Tour;At;Place;RSRP\n1;0;dock;-80\n1;1;cold;-120\n1;4;cold;-90\n1;5;park;-80\n");
  const SubprocessResult learned =
      run_notspot({"learn", "l.csv", "-o", "l.yaml", "--column", "trip=Tour", "--column", "time=2",
                   "--column", "step=place", "--unit", "min", "--offline-when", "RSRP < -110"},
                  folder.path());
  REQUIRE(learned.status == 0);
  CHECK_THAT(read_bytes(folder.path() / "l.yaml"),
             Catch::Contains("cold: {duration: 4min, outage: 0.75}"));
}

TEST_CASE("trace warns of what a scenario would refuse") {
  const TempDir folder;
  const auto gpx = [](const std::string& first, const std::string& second) {
    return R"(<gpx version="1.1" creator="x"><trk><trkseg>
<trkpt lat="10.000" lon="10">)" +
           first + R"(</trkpt>
<trkpt lat="10.001" lon="10">)" +
           second + "</trkpt>\n</trkseg></trk></gpx>";
  };
  const auto warnings = [&](const std::string& text) {
    const SubprocessResult result = run_notspot({"trace", folder.write("r", text), "--json"});
    REQUIRE(result.status == 0);
    CHECK(nlohmann::json::parse(result.out)["duration_s"] >= 0);
    return result.err;
  };
  const std::string early = "<time>2025-03-01T08:59:00Z</time>",
                    late = "<time>2025-03-01T09:00:00Z</time>";
  CHECK(warnings(gpx(early, late)).empty());
  CHECK_THAT(warnings(gpx(late, early)), Catch::Contains("r:3:1: warning: time goes backwards"));
  CHECK_THAT(warnings(gpx("", "")), Catch::Contains("have no times"));
  CHECK_THAT(warnings("$node_(0) set X_ 1\n$node_(1) set X_ 1\n"), Catch::Contains("has 2 nodes"));
  CHECK_THAT(warnings("start,end\n31d,32d\n"), Catch::Contains("a trial at most 30 d"));
}

TEST_CASE("a movement file may begin as ns-2's own samples do") {
  const TempDir folder;
  const std::string file = folder.write("m.tcl",
                                        "set god_ [God instance]\n$node_(0) set X_ 1\n$node_(0) "
                                        "set Y_ 1\n$ns_ at 1 \"$node_(0) setdest 5 5 1\"\n");
  const auto facts = nlohmann::json::parse(run_notspot({"trace", file, "--json"}).out);
  CHECK(facts["format"] == "ns-2");
  CHECK(facts["nodes"].size() == 1);
  CHECK(facts["setdests"] == 1);
}

TEST_CASE("survey writes a copy that differs only in its outages, and in paths where it must") {
  const auto scenario = [](const char* route, const char* out, const char* back) {
    return std::string{"# Our yard.\r\ndevices:\r\n  tug: {link: wifi}   # the red one\r\n"} +
           "process:\r\n  steps:\r\n    out: {route: " + route + out + "}\r\n" +
           "    back:\r\n      outage: " + back + " # a guess\r\n      at: [100, 0]\r\n" +
           "  start: out\r\n  transitions: [out -> back]\r\n";
  };
  const TempDir folder;
  folder.write("way.tcl", "$node_(0) set X_ 0\n$ns_ at 0 \"$node_(0) setdest 200 0 2\"\n");
  folder.write("yard.yaml", scenario("way.tcl", "", "10%"));
  std::filesystem::create_directory(folder.path() / "sub");
  const auto surveyed = [&](const std::string& copy) {
    REQUIRE(run_notspot({"survey", "yard.yaml", "-o", copy}, folder.path()).status == 0);
    return read_bytes(folder.path() / copy);
  };
  // 84 m of 200 m, and of 100 m, lie beyond the range of 116 m.
  CHECK(surveyed("copy.yaml") == scenario("way.tcl", ", outage: 0.42", "0.84"));
  CHECK(surveyed("sub/copy.yaml") == scenario("\"../way.tcl\"", ", outage: 0.42", "0.84"));
  for (const char* input : {"yard.yaml", "way.tcl"})
    CHECK(run_notspot({"survey", "yard.yaml", "-o", input}, folder.path()).status == 2);
  CHECK(read_bytes(folder.path() / "yard.yaml") == scenario("way.tcl", "", "10%"));
}

TEST_CASE("the shipped depot is surveyed, and its copy passes") {
  const TempDir folder;
  const SubprocessResult survey =
      run_notspot({"survey", source_dir() / "scenarios/depot.yaml", "-o", "copy.yaml", "--json"},
                  folder.path());
  REQUIRE(survey.status == 0);
  const auto underpass = nlohmann::json::parse(survey.out)["steps"][7];
  CHECK(underpass["name"] == "underpass");
  CHECK(underpass["outage"] == 0.857);  // 120 m of 140 m.
  CHECK(run_notspot({"run", "copy.yaml"}, folder.path()).status == 0);
}

}  // namespace
}  // namespace notspot::testing
