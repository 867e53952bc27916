// Every command and every output gives the same answer on the same runs.
#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "base/random.h"
#include "tests/cli/batch_place.h"

namespace notspot::testing {
namespace {

using Catch::Contains;

// One trial, with what is known of it by construction.
struct DrawnCampaign {
  std::string scenario;
  std::string verdict;
  bool loses_excused_readings = false;
};

DrawnCampaign draw_campaign(Seed seed) {
  const auto one_in = [&](Seed count, const char* purpose) {
    return derive_seed(seed, purpose) % count == 0;
  };
  const bool forgetful = one_in(2, "fault");
  const bool excused = one_in(2, "limit");     // The outage is longer than the cache must last.
  const bool idle_named = one_in(3, "named");  // There are no transactions.
  const bool no_outage = one_in(4, "outage");  // The field has nothing that takes a link away.
  std::string scenario = R"(
devices: {van: {link: plain}, cloud: {}}
process:
  start: road
  steps: {road: {duration: 20s}, tunnel: {duration: 70s, outage: 0.9}}
  transitions: [road -> tunnel]
app:
  sample: 10s
  transactions: {steps: 0}
)";
  if (forgetful) scenario += "  faults: [offline-data-not-cached]\n";
  if (no_outage) scenario += "outages: field\n";
  if (excused) scenario += "vary: {outage: [61min]}\n";
  scenario += "expect:\n  consistent-data: {}\n";
  if (idle_named) scenario += "  atomic-transactions: {}\n";
  if (forgetful && !no_outage && !excused) return {scenario, "fail"};
  return {scenario, idle_named || no_outage ? "none" : "pass", forgetful && !no_outage};
}

TEST_CASE("run, replay, check, batch, compare, JUnit and the page agree") {
  const DrawnCampaign drawn = draw_campaign(GENERATE(range(1, 13)));
  INFO(drawn.scenario);
  const BatchPlace place{"keep: all\n"};
  place.write("s.yaml", drawn.scenario);
  const int status = drawn.verdict == "pass" ? 0 : drawn.verdict == "fail" ? 1 : 3;
  const std::string headline = status == 0 ? "PASS" : status == 1 ? "FAIL" : "NO VERDICT";
  const std::string caveat = "readings never arrived";
  const auto tells_of_loss = [&](const std::string& text) {
    return text.find(caveat) != std::string::npos;
  };

  for (std::vector<std::string> command : std::vector<std::vector<std::string>>{
           {"run", "s.yaml", "--out", "run", "--overwrite", "--no-shrink", "--junit", "j.xml"},
           {"replay", "run", "1"},
           {"check", "run/runs/0001.jsonl", "--scenario", "s.yaml"},
           {"batch", "study.yaml", "--out", "batch"}}) {
    INFO(command[0]);
    const SubprocessResult text = place.notspot(command);
    CHECK(text.status == status);
    CHECK(tells_of_loss(text.err) == drawn.loses_excused_readings);
    if (command[0] != "batch") CHECK_THAT(text.out, Contains("\n" + headline + "  "));
    command.emplace_back("--json");
    const SubprocessResult json = place.notspot(command);
    const nlohmann::json document = nlohmann::json::parse(json.out);
    CHECK(json.status == status);
    CHECK(document.at("verdict") == drawn.verdict);
    CHECK(tells_of_loss(document.at("caveats").dump()) == drawn.loses_excused_readings);
  }
  CHECK(place.column("batch/suites.csv", "verdict") == std::vector{drawn.verdict});
  CHECK_THAT(place.read("run/report.html"), Contains("<title>" + headline + ":"));
  const std::string junit = place.read("j.xml");
  CHECK((junit.find("<failure") != std::string::npos) == (status == 1));
  CHECK((junit.find("<error") != std::string::npos) == (status == 3));

  const SubprocessResult compared =
      place.notspot({"compare", "run", "batch", "--json", "-o", "c.html"});
  const nlohmann::json folders = nlohmann::json::parse(compared.out)["tables"]["folders"];
  REQUIRE(folders.size() == 2);
  for (const nlohmann::json& folder : folders) CHECK(folder.at("verdict") == drawn.verdict);
  for (const std::string& output :
       {junit, place.read("run/report.html"), place.read("c.html"), compared.out, compared.err})
    CHECK(tells_of_loss(output) == drawn.loses_excused_readings);
}

TEST_CASE("a batch that is stopped after a failure has failed") {
  // The campaign never ends, so the failure is in a journal that has no end.
  const BatchPlace place{
      "keep: none\nbudget: 1000000\n"
      "set: {app.faults: [offline-data-not-cached], rules: [{select: tc}]}\n"};
  const SubprocessResult batch = place.shell(R"(set -m
    "$0" batch study.yaml -j 1 --out out --json & batch=$!
    until grep -qs '"run":.*"verdict":"fail"' out/campaigns/*/log.jsonl; do kill -0 $batch || exit 9; sleep 0.05; done
    kill -INT $batch; wait $batch)");
  CHECK(batch.status == 1);
  CHECK(nlohmann::json::parse(batch.out)["verdict"] == "fail");
}

TEST_CASE("batch and compare say that a budget left trials unrun") {
  const BatchPlace place{"budget: 1\nseeds: 2\n"};
  const std::string warning = "in 2 campaigns, the budget of 1 run ended the campaign";
  CHECK_THAT(place.batch("out").err, Contains(warning));
  CHECK_THAT(place.notspot({"compare", "out"}).err, Contains(warning));
}

TEST_CASE("a history with no outage gives no verdict, unless it shows a failure") {
  const BatchPlace place{""};
  const auto check = [&](const std::string& stored) {
    place.write("h.jsonl", R"({"t": 1, "device": "truck", "event": "produced", "id": 1, "value": 5}
{"t": 1.1, "device": "cloud", "event": "stored", "source": "truck", "id": 1, "value": )" +
                               stored + "}\n" + R"({"t": 400, "event": "end"})");
    return place.notspot({"check", "h.jsonl"});
  };
  CHECK(check("5").status == 3);
  CHECK_THAT(check("5").out, Contains("No link went down"));
  CHECK(check("6").status == 1);
}

}  // namespace
}  // namespace notspot::testing
