#include "controller/in_turn.h"

#include <fmt/core.h>

#include "base/system/files.h"
#include "controller/single_run.h"
#include "controller/workers/interruption.h"
#include "controller/workers/observation.h"
#include "history/history_file.h"

namespace notspot {

std::optional<Record> run_in_turn(Executor& executor, const Trial& trial, Seed seed,
                                  const RunFiles& files, const Expectations& expect) {
  const Interruption interruption;
  History history;
  std::optional<Record> broken;
  std::filesystem::create_directories(files.folder());
  try {
    executor.execute({trial, seed, files.folder()},
                     [&](Event event) { history.push_back(std::move(event)); });
  } catch (const std::exception& error) {
    broken = harness_error(error.what());
  }
  if (interruption.requested()) return std::nullopt;
  std::string lines;
  for (const Event& event : history) lines += to_json_line(event);
  write_file_atomically(files.history, lines);
  return broken ? broken : executor.observe_run(history, expect);
}

void catch_up(Executor& executor, const CampaignResults& results, std::span<const Record> logged,
              const RunFiles& scratch) {
  for (const Record& record : logged) {
    const auto again = run_in_turn(executor, results.trials.at(record.trial), record.seed, scratch,
                                   results.scenario.expect);
    scratch.remove();
    if (!again) throw Interrupted{};
    if (again->judgement.verdict != record.judgement.verdict)
      throw std::runtime_error{fmt::format(
          "the system under test did not come back to its logged state: run {} gave {}, and now "
          "gives {}",
          record.number, to_string(record.judgement.verdict), to_string(again->judgement.verdict))};
  }
}

}  // namespace notspot
