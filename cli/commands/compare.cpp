#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/system/files.h"
#include "base/system/scratch_folder.h"
#include "base/text/text.h"
#include "cli/commands.h"
#include "cli/comparison_loader.h"
#include "cli/console.h"
#include "cli/output_file.h"
#include "controller/batch/fact_finder.h"
#include "controller/replay.h"
#include "executors/factory.h"
#include "history/history_file.h"
#include "model/scenario_reader.h"
#include "report/compare/compare_report.h"

namespace notspot {
namespace {

// Finds a run's history on disk, or else simulates it again, which gives the same bytes.
class HistorySource {
 public:
  std::optional<RecoveredHistory> history_of(const ComparedCampaign& campaign,
                                             std::size_t position) {
    constexpr std::uintmax_t largest_history = std::uintmax_t{16} << 20;
    try {
      ScenarioSource source = campaign.point->source;
      source.text = campaign.point->texts->text;
      source.attached = campaign.point->texts->attached;
      CampaignResults results{.scenario = parse_scenario(source)};
      const Expectations expect = results.scenario.expect;
      std::filesystem::path file = campaign.place / history_path(position + 1);
      const bool again = !exists(file);
      const ScratchFolder scratch;
      if (again) {
        file = scratch.path() / "again.jsonl";
        simulate(results, campaign, campaign.runs[position], {file});
      }
      if (!exists(file) || file_size(file) > largest_history ||
          history_digest(file) != campaign.runs[position].history_digest)
        return std::nullopt;
      RecoveredHistory found{read_history(file), expect, again};
      return found.history.empty() ? std::nullopt : std::optional{std::move(found)};
    } catch (const InputError&) {
      return std::nullopt;  // Such as a program that is not installed. The page says how to run it.
    }
  }

 private:
  void simulate(CampaignResults& results, const ComparedCampaign& campaign, const ComparedRun& run,
                const RunFiles& files) {
    const Scenario& scenario = results.scenario;
    // Reading a result folder starts none of its programs.
    if (!runs_inside_simulator(scenario) || run.verdict == Verdict::error) return;
    results.scenario.expect.properties.clear();  // Nor a judge: only the history is wanted.
    results.trials = make_trials(scenario, {campaign.suite.tests.at(run.test)});
    const auto trial = std::ranges::find(results.trials, run.name, &Trial::name);
    if (trial == results.trials.end()) return;
    const Zones zones = find_zones(scenario.process, scenario.threshold);
    const auto executor = make_executor(scenario, zones);
    const Duration cost = executor->expected_time(*trial);
    if (cost > allowance_) return;
    allowance_ -= cost;
    replay(results,
           {.trial = static_cast<std::size_t>(trial - results.trials.begin()), .seed = run.seed},
           *executor, files);
  }

  // Of expected time and not the clock's, so that the same folders give the same page.
  Duration allowance_ = std::chrono::seconds{10};
};

class CompareCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positionals("DIR", folders_,
                          "Folders that 'run' or 'batch' wrote; of two, the earlier first");
    arguments.option("-o,--output", "FILE", output_,
                     "The page to write (default: comparison.html, or none with --json)");
    arguments.flag("--json", json_, "Print the tables as one JSON document");
  }

  ExitStatus run() override {
    if (!output_ && !json_) output_ = "comparison.html";
    if (output_) check_output();
    ComparedResults comparison = load_comparison(folders_);
    for (const ComparedFolder& folder : comparison.folders) {
      for (const Diagnostic& caveat : folder.caveats.warnings())
        print_warning({{folder.name}, caveat.message, caveat.hint});
      if (folder.finished < folder.planned)
        print_warning({{folder.name},
                       fmt::format("only {} of {} finished", folder.finished,
                                   counted(folder.planned, "campaign"))});
    }
    const std::vector<ReportSection> sections = compare_sections(comparison);
    if (output_) {
      HistorySource histories;
      comparison.program = program_name();
      comparison.history_of = std::bind_front(&HistorySource::history_of, &histories);
      write_file_atomically(*output_, compare_page(comparison, sections));
    }
    if (json_) {
      nlohmann::ordered_json document{{"tables", compare_tables_json(sections)}};
      if (output_) document["report"] = *output_;
      print_json(document);
      return ExitStatus::fine;
    }
    for (const ReportSection& section : sections)
      for (std::size_t i = 0; i < std::min<std::size_t>(section.findings.size(), 6); ++i)
        print(printable(section.findings[i]) + "\n");
    print("Report: " + printable(*output_) + "\n");
    return ExitStatus::fine;
  }

 private:
  // Before the slow part, and so that a slip of the hand replaces no result.
  void check_output() const {
    const std::filesystem::path file = *output_;
    claim_output({"-o", *output_, {}, json_});
    for (const std::string extension : {".csv", ".json", ".jsonl", ".sqlite", ".yaml", ".yml"})
      if (file.extension() == extension)
        throw InputError{{*output_}, "the report is a web page", "end its name with .html"};
  }

  std::vector<std::string> folders_;
  std::optional<std::string> output_;
  bool json_ = false;
};

}  // namespace

CommandInfo compare_command() {
  return {"compare", "Compare runs and batches in one report", std::make_unique<CompareCommand>()};
}

}  // namespace notspot
