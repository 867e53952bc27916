#include "model/zones.h"

#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/scenario_arguments.h"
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
  if (zones.zones.empty()) document["note"] = explain_no_zones(process, zones);
  return document;
}

class ZonesCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    scenario_.declare(arguments);
    arguments.flag("--json", json_, "Print one JSON document");
  }

  ExitStatus run() override {
    const Scenario scenario = scenario_.load();
    const Zones zones = find_zones(scenario.process, scenario.threshold);
    if (json_)
      print_json(zones_json(scenario, zones));
    else
      print(zones_listing(scenario, zones));
    return ExitStatus::fine;
  }

 private:
  ScenarioArguments scenario_;
  bool json_ = false;
};

}  // namespace

CommandInfo zones_command() {
  return {"zones", "List the limited connectivity zones", std::make_unique<ZonesCommand>()};
}

}  // namespace notspot
