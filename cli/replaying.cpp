#include "cli/replaying.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/system/scratch_folder.h"
#include "base/text/text.h"
#include "base/version.h"
#include "cli/console.h"
#include "cli/exit_status.h"
#include "cli/run_json.h"
#include "controller/prepared_scenario.h"
#include "controller/replay.h"
#include "executors/factory.h"
#include "history/history_file.h"
#include "model/keys/values.h"
#include "report/digest.h"
#include "report/judgement_report.h"
#include "report/terminal.h"
#include "results/output_folder.h"
#include "results/parts.h"

namespace notspot {
namespace {

std::string describe_replayed(const Record& record, const RunFiles& files,
                              const ExecutorTraits& traits) {
  std::string text = Terminal{use_colour()}.bold(
      fmt::format("Run {} ({})", record.number, printable(record.name)));
  if (!traits.may_run_ahead && record.number > 1)
    text += ", after the " + counted(record.number - 1, "run") + " before it";
  text += "\n\n";
  if (traits.repeats == Repeats::path) {
    for (const std::string& event : record.path) text += "  " + wrapped(event, 2);
    return cause_of(record).empty() ? text : text + "\n" + wrapped(cause_of(record), 0);
  }
  if (record.judgement.verdict == Verdict::error) return text + record.error + "\n";
  return text + judgement_summary(record.judgement, read_history(files.history), use_colour());
}

std::string describe_likeness(const Replay& again, const Record& logged, Repeats repeats,
                              const Outcome& outcome) {
  const Terminal terminal{use_colour()};
  const Verdict verdict = outcome.verdict;
  const std::string why = verdict == again.record.judgement.verdict ? "" : outcome.reason + " ";
  if (!again.as_promised)
    return "The difference: " + again.difference + "\n\n" +
           terminal.verdict_line(Verdict::error, "The replay differs from the logged run.");
  if (repeats == Repeats::outages)
    return "The outages were repeated exactly. Real programs are not deterministic, so the "
           "rest\nof the history differs, and the verdict can.\n\n" +
           terminal.verdict_line(verdict, why + fmt::format("The logged verdict was {}.",
                                                            to_string(logged.judgement.verdict)));
  return terminal.verdict_line(
      verdict,
      why + (repeats == Repeats::path ? "The messages and the verdict are those of the logged run."
                                      : "The replay is identical to the logged run."));
}

}  // namespace

ExitStatus replay_and_present(const CampaignResults& results, const Record& logged,
                              const ReplayOptions& options) {
  namespace fs = std::filesystem;
  std::optional<OutputFolder> kept;
  std::optional<ScratchFolder> scratch;
  const PreparedScenario prepared{
      results.scenario,
      executor_factory({.pcap = options.pcap, .replayed = own_folder(results), .say = print_note})};
  const ExecutorTraits traits = prepared.executor->traits();
  const fs::path place = options.pcap || options.out
                             ? kept.emplace(OutputChoice{options.out}, "replay").path()
                             : scratch.emplace().path();
  const RunFiles files{fs::absolute(place) / fs::path{logged.history}.filename()};
  const Replay again = replay(results, logged, *prepared.executor, files);

  const bool identical = again.difference.empty();
  if (!identical && results.version != version())
    print_warning({{results.folder.string()},
                   fmt::format("these results were made by notspot {}, and this is {}",
                               results.version, version()),
                   "another version may give another history"});
  const Outcome outcome = outcome_of_replay(results, again.record);
  const Caveats caveats{again.record.judgement, results.scenario.expect};
  for (const Diagnostic& caveat : caveats.warnings()) print_warning(caveat);
  if (options.json) {
    nlohmann::ordered_json document = run_json(results, again.record);
    document["verdict"] = to_string(outcome.verdict);
    document["identical"] = identical;
    document["deterministic"] = again.promised == Repeats::history;
    document["same_outages"] = again.same_outages;
    if (!identical) document["difference"] = again.difference;
    if (kept) document["folder"] = place.string();
    print_json(document);
  } else {
    print(describe_replayed(again.record, files, traits) + "\n" +
          describe_likeness(again, logged, again.promised, outcome));
    if (kept) print("Its files are in " + printable(place.string()) + "\n");
  }
  return again.as_promised ? exit_status_of(outcome.verdict) : ExitStatus::no_verdict;
}

CampaignResults part_with_run(CampaignResults results, const std::string& number) {
  if (results.further.empty()) return results;
  return part_of(results, results.trials[record_numbered(results, number).trial].scenario);
}

const Record& record_numbered(const CampaignResults& results, const std::string& number) {
  if (results.records.empty())
    throw InputError{{results.folder.string()}, "these results hold no run"};
  const auto last = static_cast<std::int64_t>(results.records.back().number);
  const std::size_t wanted = read_integer(option_entry("NUMBER", number), 1, last);
  return *std::ranges::lower_bound(results.records, wanted, {}, &Record::number);
}

}  // namespace notspot
