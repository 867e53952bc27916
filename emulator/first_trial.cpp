#include "emulator/first_trial.h"

#include "emulator/emulate.h"
#include "model/scenario_reader.h"

namespace notspot {

History play_first_trial() {
  static bool played = false;
  if (std::exchange(played, true)) return {};
  const Scenario scenario = parse_scenario({.text = R"(
app: {sample: 5s}
recover: 10s
process: {start: cut, steps: {cut: {duration: 45s, outage: 1}}}
)"});
  History history;
  emulate(scenario, find_zones(scenario.process, scenario.threshold), {.test = {.path = {{0}}}}, {},
          [&](Event event) { history.push_back(std::move(event)); });
  return history;
}

}  // namespace notspot
