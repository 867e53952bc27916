#include "model/zones.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/generator_arguments.h"
#include "generator/thresholds.h"
#include "model/doubts.h"
#include "report/suite_listing.h"
#include "report/zones_listing.h"

namespace notspot {
namespace {

nlohmann::ordered_json zones_json(const Scenario& scenario, const Zones& zones) {
  using Json = nlohmann::ordered_json;
  const Process& process = scenario.process;
  Json listed = Json::array();
  for (const Zone& zone : zones.zones) {
    Json pairs = Json::array();
    for (const BorderPair& pair : zone.pairs)
      pairs.push_back(step_names(process, {pair.entry, pair.exit}));
    listed.push_back({{"steps", step_names(process, zone.steps)},
                      {"entries", step_names(process, zone.entries)},
                      {"exits", step_names(process, zone.exits)},
                      {"pairs", std::move(pairs)}});
  }
  Json document{{"name", scenario.name},
                {"threshold", zones.threshold},
                {"steps", process.steps.size()},
                {"transitions", process.transitions.size()},
                {"zones", std::move(listed)},
                {"unreachable", unreachable_names(process, zones)},
                {"cut_off", step_names(process, zones.unreachable.cut_off)},
                {"dead_ends", step_names(process, zones.unreachable.dead_ends)}};
  add_guard_fields(document, process, zones);
  if (zones.zones.empty()) document["note"] = explain_no_zones(process, zones);
  return document;
}

std::size_t steps_in_zones(const Zones& zones) {
  std::size_t steps = 0;
  for (const Zone& zone : zones.zones) steps += zone.steps.size();
  return steps;
}

class ZonesCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    scenario_.declare(arguments);
    arguments.flag("--thresholds", thresholds_,
                   "Show the zones, pairs and suite at every threshold where they change");
    generator_.declare(arguments);
    seed_.declare(arguments);
    arguments.flag("--json", json_, "Print one JSON document");
  }

  ExitStatus run() override {
    const Scenario scenario = scenario_.load(generator_.overrides());
    const Zones zones = find_zones(scenario.process, scenario.threshold);
    for (const Diagnostic& doubt : doubts_about(scenario, zones)) print_warning(doubt);
    if (json_) {
      nlohmann::ordered_json document = zones_json(scenario, zones);
      if (thresholds_) document["thresholds"] = thresholds_json(scenario);
      print_json(document);
    } else if (thresholds_) {
      print_thresholds(scenario);
    } else {
      print(zones_listing(scenario, zones));
    }
    return ExitStatus::fine;
  }

 private:
  void sweep(const Scenario& scenario,
             const std::function<void(const Zones&, const Suite&)>& show) const {
    sweep_thresholds(
        scenario, [&] { return generator_.options(seed_.value()); }, show);
  }

  nlohmann::ordered_json thresholds_json(const Scenario& scenario) const {
    nlohmann::ordered_json rows = nlohmann::ordered_json::array();
    sweep(scenario, [&](const Zones& zones, const Suite& suite) {
      rows.push_back({{"threshold", zones.threshold},
                      {"zones", zones.zones.size()},
                      {"zone_steps", steps_in_zones(zones)},
                      {"pairs", zones.pair_count()},
                      {"tests", suite.tests.size()},
                      {"total_steps", count_steps(suite.tests)},
                      {"total_cost", cost_json(suite, suite.total_cost)},
                      {"lower_bound", cost_json(suite, suite.lower_bound)},
                      {"optimal", suite.optimal()},
                      {"too_long", suite.too_long.size()}});
    });
    return rows;
  }

  // Row by row, since each may take a while.
  void print_thresholds(const Scenario& scenario) const {
    static constexpr std::string_view row = "{:<9}  {:>5}  {:>11}  {:>6}  {:>10}  {}\n";
    const auto print_row = [](const auto&... cells) { print(fmt::format(row, cells...)); };
    print(fmt::format("Suites for {}. Each row holds up to the next threshold.\n\n",
                      to_string(criteria_of(scenario))));
    print_row("threshold", "zones", "their steps", "pairs", "test cases", "cost");
    sweep(scenario, [&](const Zones& zones, const Suite& suite) {
      std::string cost = describe_cost(suite.cost, suite.total_cost);
      if (!suite.optimal())
        cost += " (at least " + describe_cost(suite.cost, suite.lower_bound) + ")";
      if (!suite.too_long.empty()) cost += fmt::format("; {} cannot fit", suite.too_long.size());
      print_row(zones.threshold, zones.zones.size(), steps_in_zones(zones), zones.pair_count(),
                suite.tests.size(), cost);
    });
  }

  ScenarioArguments scenario_;
  GeneratorArguments generator_;
  SeedArgument seed_;
  bool thresholds_ = false;
  bool json_ = false;
};

}  // namespace

CommandInfo zones_command() {
  return {"zones", "List the limited connectivity zones", std::make_unique<ZonesCommand>()};
}

}  // namespace notspot
