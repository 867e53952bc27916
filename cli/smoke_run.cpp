#include "cli/smoke_run.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text/text.h"
#include "cli/console.h"
#include "cli/exit_status.h"
#include "controller/prepared_scenario.h"
#include "executors/factory.h"
#include "report/wiring.h"

namespace notspot {
namespace {

nlohmann::ordered_json matched_json(const MatchedLines& matched) {
  return {{"lines", matched.lines}, {"examples", matched.examples}};
}

nlohmann::ordered_json wiring_json(const Wiring& wiring, const std::filesystem::path& folder) {
  auto programs = nlohmann::ordered_json::array();
  for (const ProgramMatches& program : wiring.programs) {
    auto patterns = nlohmann::ordered_json::array();
    for (const PatternMatches& pattern : program.patterns) {
      patterns.push_back({{"match", pattern.match}, {"event", pattern.event}});
      patterns.back().update(matched_json(pattern.matched));
    }
    programs.push_back({{"device", program.device},
                        {"program", program.program},
                        {"patterns", std::move(patterns)},
                        {"json", matched_json(program.json)},
                        {"unmatched", matched_json(program.unmatched)}});
  }
  auto readings = nlohmann::ordered_json::array();
  for (const ReadingsSeen& seen : wiring.readings)
    readings.push_back(
        {{"device", seen.device}, {"produced", seen.produced}, {"stored", seen.stored}});
  return {{"smoke", true},
          {"verdict", to_string(wiring.outcome.verdict)},
          {"reason", wiring.outcome.reason},
          {"folder", folder.string()},
          {"problems", wiring.problems},
          {"notes", wiring.notes},
          {"readings", std::move(readings)},
          {"programs", std::move(programs)}};
}

}  // namespace

ExitStatus try_wiring(const SmokeTest& test, const Zones& /*zones*/, const SmokeOptions& options,
                      const JunitArgument& junit) {
  const PreparedScenario prepared{
      test.scenario,
      executor_factory({.pcap = options.pcap, .out = options.out.folder.value_or("")})};
  const OutputFolder folder{options.out, "smoke"};
  const RunFiles files{folder.path() / "smoke.jsonl"};
  if (exists(files.folder()) && !exists(files.history)) {
    throw InputError{{folder.path().string()},
                     "this folder holds 'smoke', which no smoke test wrote",
                     "move it away, or name another folder with --out"};
  }
  files.remove();
  junit.begin(test.scenario);
  print_note(fmt::format("Trying the wiring for {}, on {} with its times cut down.",
                         format_duration(test.length), printable(test.trial.name)));

  const Record record = run_smoke_test(test, *prepared.executor, options.seed, files);
  const Wiring wiring = examine_wiring(test.scenario, record, files);
  junit.write(test.scenario, "wiring", wiring.outcome, wiring_summary(wiring, files, false));
  if (options.json)
    print_json(wiring_json(wiring, folder.path()));
  else
    print(wiring_summary(wiring, files, use_colour()));
  return exit_status_of(wiring.outcome.verdict);
}

}  // namespace notspot
