#include "controller/replay.h"

#include <fmt/core.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "base/text/text.h"
#include "base/version.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/emulator_executor.h"
#include "cli/exit_status.h"
#include "cli/run_json.h"
#include "cli/scratch_folder.h"
#include "cli/ttcn3/commands.h"
#include "history/history_file.h"
#include "model/keys/values.h"
#include "report/judgement_report.h"
#include "report/terminal.h"
#include "results/output_folder.h"
#include "results/result_folder.h"

namespace notspot {
namespace {

namespace fs = std::filesystem;

std::string describe_replay(const Replay& again, const RunFiles& files,
                            std::optional<Verdict> of_real_programs) {
  const Record& record = again.record;
  const Terminal terminal{use_colour()};
  const std::string title = fmt::format("Run {} ({})", record.number, printable(record.name));
  std::string text = terminal.bold(title) + "\n\n";
  text += record.judgement.verdict == Verdict::error
              ? record.error + "\n"
              : judgement_summary(record.judgement, read_history(files.history), use_colour());
  if (of_real_programs && again.same_outages)
    return text +
           "\nThe outages were repeated exactly. Real programs are not deterministic, so the "
           "rest\nof the history differs, and the verdict can.\n\n" +
           terminal.verdict_line(
               record.judgement.verdict,
               fmt::format("The logged verdict was {}.", to_string(*of_real_programs)));
  if (again.difference.empty())
    return text + "\n" +
           terminal.verdict_line(record.judgement.verdict,
                                 "The replay is identical to the logged run.");
  return text + "\nThe difference: " + again.difference + "\n\n" +
         terminal.verdict_line(Verdict::error, "The replay differs from the logged run.");
}

class ReplayCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("DIR", folder_, "A result folder that 'run' wrote");
    arguments.positional("NUMBER", number_, "The run's number in it");
    arguments.flag("--pcap", pcap_, "Write packet captures");
    arguments.option("--out", "DIR", out_,
                     "Keep the new history and captures here (with --pcap, by default in a new "
                     "folder under notspot-out/)");
    arguments.flag("--json", json_, "Print one JSON document");
  }

  ExitStatus run() override {
    const CampaignResults results = load_results(folder_);
    const Record& logged = chosen_record(results);
    if (results.scenario.ttcn3 && pcap_)
      throw InputError{{"--pcap"}, "this does not go with 'ttcn3'"};
    if (results.scenario.ttcn3) return replay_testcase(results, logged, out_, json_);
    const Zones zones = find_zones(results.scenario.process, results.scenario.threshold);
    const auto executor = make_emulator_executor(results.scenario, zones,
                                                 {.pcap = pcap_, .replayed = results.folder});

    std::optional<OutputFolder> kept;
    std::optional<ScratchFolder> scratch;
    const fs::path place = pcap_ || out_ ? kept.emplace(OutputChoice{out_}, "replay").path()
                                         : scratch.emplace().path();
    const RunFiles files{fs::absolute(place) / fs::path{logged.history}.filename()};
    const Replay again = replay(results, logged, *executor, files);

    const bool identical = again.difference.empty();
    if (!identical && results.version != version())
      print_warning({{folder_},
                     fmt::format("these results were made by notspot {}, and this is {}",
                                 results.version, version()),
                     "another version may give another history"});
    const bool real = has_programs(results.scenario);
    if (json_) {
      nlohmann::ordered_json document = run_json(results, again.record);
      document["identical"] = identical;
      document["deterministic"] = !real;
      document["same_outages"] = again.same_outages;
      if (!identical) document["difference"] = again.difference;
      if (kept) document["folder"] = place.string();
      print_json(document);
    } else {
      print(describe_replay(again, files,
                            real ? std::optional{logged.judgement.verdict} : std::nullopt));
      if (kept) print("Its files are in " + printable(place.string()) + "\n");
    }
    return identical || (real && again.same_outages)
               ? exit_status_of(again.record.judgement.verdict)
               : ExitStatus::no_verdict;
  }

 private:
  const Record& chosen_record(const CampaignResults& results) const {
    if (results.records.empty()) throw InputError{{folder_}, "these results hold no run"};
    const auto last = static_cast<std::int64_t>(results.records.size());
    return results.records[read_integer(option_entry("NUMBER", number_), 1, last) - 1];
  }

  std::string folder_;
  std::string number_;
  std::optional<std::string> out_;
  bool pcap_ = false;
  bool json_ = false;
};

}  // namespace

CommandInfo replay_command() {
  return {"replay", "Run a logged trial again, and compare its history",
          std::make_unique<ReplayCommand>()};
}

}  // namespace notspot
