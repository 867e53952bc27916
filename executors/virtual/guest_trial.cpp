#include "executors/virtual/guest_trial.h"

#include <stdexcept>

#include "emulator/programs/limits.h"
#include "model/field/field_outages.h"
#include "model/scenario_reader.h"
#include "model/schedule.h"
#include "model/variation_text.h"

namespace notspot {
namespace {

// Those that a smoke test cuts down.
template <class SomeScenario>
auto adjustable_times(SomeScenario& scenario) {
  std::vector times{&scenario.recover};
  for (auto& step : scenario.process.steps) {
    times.push_back(&step.duration);
    for (auto& restart : step.actions.restart) times.push_back(&restart.down);
  }
  return times;
}

Seed plan_digest(const Scenario& scenario, const Zones& zones, const Trial& trial, Seed seed) {
  const Schedule schedule = make_schedule(scenario, zones, trial, seed);
  Seed digest = derive_seed(0, variation_yaml(trial.variation), schedule.end.count());
  const auto add = [&](std::size_t what, Interval time) {
    digest = derive_seed(derive_seed(digest + what, {}, time.begin.count()), {}, time.end.count());
  };
  for (const Visit& visit : schedule.visits) add(visit.step, visit.time);
  for (const PlannedOutage& outage : schedule.outages) add(outage.device, outage.time);
  for (const FieldOutage& outage : schedule.field_outages) add(outage.device, outage.time);
  return digest;
}

}  // namespace

GuestMessage trial_message(const Scenario& scenario, const Zones& zones, const Trial& trial,
                           Seed seed) {
  std::vector<std::int64_t> times;
  for (const Duration* time : adjustable_times(scenario)) times.push_back(time->count());
  const ScenarioSource& source = scenario.source;
  return {{"file", source.file},
          {"text", source.text},
          {"overrides", source.overrides},
          {"attached", source.attached},
          {"times", times},
          {"outages", scenario.outages},
          {"max-lag", max_lag(scenario.programs, 1).count()},
          {"field", has_field_outages(scenario)},
          {"name", trial.name},
          {"test", trial.test.id},
          {"steps", trial.test.path.steps},
          {"transitions", trial.test.path.transitions},
          {"variation", variation_yaml(trial.variation)},
          {"seed", seed},
          {"digest", plan_digest(scenario, zones, trial, seed)}};
}

GuestTrial trial_in(const GuestMessage& message) {
  GuestTrial given{.scenario = parse_scenario({.file = message.at("file"),
                                               .text = message.at("text"),
                                               .overrides = message.at("overrides"),
                                               .attached = message.at("attached")}),
                   .seed = message.at("seed")};
  Scenario& scenario = given.scenario;
  std::size_t at = 0;
  for (Duration* time : adjustable_times(scenario))
    *time = Duration{message.at("times").at(at++).get<std::int64_t>()};
  scenario.programs.max_lag = Duration{message.at("max-lag").get<std::int64_t>()};
  scenario.outages = message.at("outages");
  if (has_field_outages(scenario) && !message.at("field")) clear_field(scenario);
  given.zones = find_zones(scenario.process, scenario.threshold);

  given.trial = {message.at("name"),
                 {message.at("test"), {message.at("steps"), message.at("transitions")}},
                 read_variation(message.at("variation"), scenario)};
  if (plan_digest(scenario, given.zones, given.trial, given.seed) != message.at("digest"))
    throw std::runtime_error{"the scenario is no longer what its text says, as a guest needs it"};
  return given;
}

}  // namespace notspot
