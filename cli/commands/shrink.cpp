#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text/text.h"
#include "cli/check_argument.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/replaying.h"
#include "cli/shrinking.h"
#include "controller/prepared_scenario.h"
#include "executors/factory.h"
#include "model/written_suite.h"
#include "report/terminal.h"
#include "results/output_folder.h"
#include "results/parts.h"
#include "results/result_folder.h"

namespace notspot {
namespace {

std::string describe_shrunk(const Record& failed, const Shrunk& shrunk) {
  const Terminal terminal{use_colour()};
  const auto line = [&](std::string_view topic, const std::string& text) {
    return terminal.bold(fmt::format("{:<8}", topic)) + wrapped(text, 8);
  };
  std::string text = line("Run", fmt::format("{} ({})", failed.number, failed.name));
  text += line("Before", size_phrase(shrunk.before) + ", " + format_duration(shrunk.before.length));
  text += line("After", size_phrase(shrunk.after) + ", " + format_duration(shrunk.after.length));
  text += line("Path", joined(shrunk.after.steps, " -> ") +
                           (shrunk.shortest_path ? " (no shorter one fails)" : ""));
  const auto& findings = shrunk.judgement.findings;
  const auto finding = std::ranges::find(findings, shrunk.check, &Finding::check);
  text += line("Fails", finding == findings.end()
                            ? shrunk.judgement.remark
                            : fmt::format("{}: {}", to_string(finding->check), finding->summary));
  text += line("Search", counted(shrunk.runs, "run") +
                             (shrunk.finished      ? ""
                              : shrunk.interrupted ? "; interrupted, so it may get smaller"
                                                   : "; raise --budget, and it may get smaller"));
  if (shrunk.failed_again)
    text +=
        line("Again", *shrunk.failed_again ? "it failed in two more runs"
                                           : "it does not fail in every run: it depends on timing");
  return text + "\nRun it: " + terminal.bold(printable(command_to_run(shrunk))) + "\n";
}

class ShrinkCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("DIR", folder_, "A result folder that 'run' wrote");
    arguments.positional("NUMBER", number_, "The number of a run in it that failed");
    arguments.option("--check", "CHECK", check_,
                     "The check that must go on failing (default: the first that failed)");
    arguments.offer(check_names());
    arguments.option("--budget", "N", budget_, "Try at most N runs (default: 200)");
    arguments.option("--out", "DIR", out_,
                     "Where the scenario goes (default: a new folder under notspot-out/)");
    arguments.flag("--json", json_, "Print one JSON document");
  }

  ExitStatus run() override {
    ShrinkOptions options;
    if (budget_) options.most_runs = read_integer(option_entry("--budget", *budget_), 1, 100'000);
    const CampaignResults results = part_with_run(load_results(folder_), number_);
    require_process(results.scenario);
    if (check_) options.check = read_check_option("--check", *check_, results.scenario.expect);
    const Record& failed = failed_record(results, options.check);
    const PreparedScenario original{results.scenario,
                                    executor_factory({.replayed = own_folder(results)})};
    if (!original.executor->traits().quick)
      options.on_smaller = [](const std::string& gain) { print_note("Fails: " + printable(gain)); };

    const OutputFolder out{{out_}, "shrink"};
    const std::optional<Shrunk> shrunk = shrink_on_emulator(results, failed, out.path(), options);
    if (!shrunk)
      throw std::runtime_error{fmt::format(
          "the failure of run {} did not come back in a scenario of its own, so nothing was "
          "shrunk; 'replay' repeats the run as it was",
          failed.number)};
    json_ ? print_json(shrunk_json(*shrunk)) : print(describe_shrunk(failed, *shrunk));
    return ExitStatus::fine;
  }

 private:
  const Record& failed_record(const CampaignResults& results, std::optional<Check> check) const {
    const Record& record = record_numbered(results, number_);
    const auto fails = [&](const Record& one) {
      const Finding* finding = check ? finding_for(one, *check) : nullptr;
      return check ? finding && finding->verdict == Verdict::fail
                   : one.judgement.verdict == Verdict::fail;
    };
    if (fails(record)) return record;
    std::vector<std::string> numbers;
    for (const Record& other : results.records)
      if (fails(other)) numbers.push_back(std::to_string(other.number));
    throw InputError{{folder_},
                     fmt::format("run {} did not fail{}, so there is nothing to shrink",
                                 record.number, check ? " " + *check_ : ""),
                     numbers.empty() ? "no run did" : "those that did: " + abridged(numbers, 12)};
  }

  std::string folder_;
  std::string number_;
  std::optional<std::string> check_;
  std::optional<std::string> budget_;
  std::optional<std::string> out_;
  bool json_ = false;
};

}  // namespace

CommandInfo shrink_command() {
  return {"shrink", "Make a failed run as small as still fails, and save it as a scenario",
          std::make_unique<ShrinkCommand>()};
}

}  // namespace notspot
