#include "cli/comparison_output.h"

#include <algorithm>
#include <functional>

#include "base/system/files.h"
#include "base/system/scratch_folder.h"
#include "base/text/text.h"
#include "cli/console.h"
#include "controller/batch/fact_finder.h"
#include "controller/single_run.h"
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
      const Scenario scenario = parse_scenario(source);
      std::filesystem::path file = campaign.place / history_path(position + 1);
      const bool again = !exists(file);
      const ScratchFolder scratch;
      if (again) {
        file = scratch.path() / "again.jsonl";
        simulate(scenario, campaign, campaign.runs[position], {file});
      }
      if (!exists(file) || file_size(file) > largest_history ||
          history_digest(file) != campaign.runs[position].history_digest)
        return std::nullopt;
      RecoveredHistory found{read_history(file), scenario.expect, again};
      return found.history.empty() ? std::nullopt : std::optional{std::move(found)};
    } catch (const InputError&) {
      return std::nullopt;  // Such as a program that is not installed. The page says how to run it.
    }
  }

 private:
  void simulate(const Scenario& scenario, const ComparedCampaign& campaign, const ComparedRun& run,
                const RunFiles& files) {
    // Reading a result folder starts none of its programs.
    if (!runs_inside_simulator(scenario) || run.verdict == Verdict::error) return;
    const std::vector<Trial> trials = make_trials(scenario, {campaign.suite.tests.at(run.test)});
    const auto trial = std::ranges::find(trials, run.name, &Trial::name);
    if (trial == trials.end()) return;
    const Zones zones = find_zones(scenario.process, scenario.threshold);
    const auto executor = make_executor(scenario, zones);
    const Duration cost = executor->expected_time(*trial);
    if (cost > allowance_) return;
    allowance_ -= cost;
    // Nor a judge. The scenario keeps its properties, since they bear on what is logged.
    Expectations unjudged = scenario.expect;
    unjudged.properties.clear();
    run_single(*executor, unjudged, *trial, run.seed, files);
  }

  // Of expected time and not the clock's, so that the same folders give the same page.
  Duration allowance_ = std::chrono::seconds{10};
};

}  // namespace

void write_comparison_page(ComparedResults& comparison, const std::vector<ReportSection>& sections,
                           const std::filesystem::path& file) {
  comparison.program = program_name();
  comparison.history_of =
      std::bind_front(&HistorySource::history_of, std::make_shared<HistorySource>());
  write_file_atomically(file, compare_page(comparison, sections));
}

void print_findings(const std::vector<ReportSection>& sections) {
  for (const ReportSection& section : sections) {
    if (!section.answer.empty()) print(printable(section.answer) + "\n");
    for (std::size_t i = 0; i < std::min<std::size_t>(section.findings.size(), 6); ++i)
      print(printable(section.findings[i]) + "\n");
  }
}

}  // namespace notspot
