#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/announce_length.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/emulator_executor.h"
#include "cli/exit_status.h"
#include "cli/progress_bar.h"
#include "cli/run_json.h"
#include "cli/smoke_run.h"
#include "cli/suite_arguments.h"
#include "controller/campaign.h"
#include "model/files.h"
#include "model/keys/values.h"
#include "model/text.h"
#include "report/campaign_report.h"
#include "report/digest.h"
#include "results/folder_layout.h"
#include "results/output_folder.h"

namespace notspot {
namespace {

constexpr std::int64_t budget_limit = 1'000'000'000;
constexpr std::int64_t jobs_limit = 256;

class RunCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    scenario_.declare(arguments);
    suite_.declare(arguments);
    seed_.declare(arguments);
    arguments.option("--out", "DIR", out_,
                     "Where results go (default: a new folder under notspot-out/)");
    arguments.flag("--overwrite", overwrite_, "Replace the earlier results in --out");
    arguments.option("--strategy", "S", strategy_,
                     "What picks each trial: rules (the default), sequential or random");
    arguments.option("--budget", "N", budget_,
                     "Stop after N runs (default: three times the number of trials)");
    arguments.flag("--fail-fast", fail_fast_, "Stop at the first run that fails");
    arguments.option(
        "-j,--jobs", "N", jobs_,
        "Trials side by side (default: one for each core, or up to 16 of real programs)");
    arguments.flag("--pcap", pcap_, "Keep packet captures beside each history");
    arguments.flag("--accept-approximate", accept_approximate_,
                   "Let a pass of real programs count at a speed over 1");
    arguments.flag("--smoke", smoke_, "Only try the wiring of real programs, in under a minute");
    junit_.declare(arguments);
    arguments.flag("--json", json_, "Print one JSON document");
  }

  ExitStatus run() override {
    CampaignOptions options = campaign_options();
    std::vector<std::string> overrides;
    if (accept_approximate_) overrides.emplace_back("accept-approximate=true");
    const Scenario scenario = suite_.load(scenario_, overrides);
    junit_.check();
    if (smoke_ && !has_programs(scenario))
      throw InputError{{"--smoke"}, "the scenario has no 'programs' to try", "leave it out"};
    rules_of(scenario);  // A bad rule is refused under any strategy, and before the slow parts.
    const Zones zones = find_zones(scenario.process, scenario.threshold);
    const auto executor =
        make_emulator_executor(scenario, zones, {.pcap = pcap_, .out = out_.value_or("")});
    if (!jobs_)
      options.jobs =
          std::min<std::size_t>(options.jobs * executor->crowding().runs_per_core, jobs_limit);
    if (zones.zones.empty()) return nothing_to_test(scenario, zones);

    const auto tests = suite_.tests(scenario, zones, options.seed, json_);
    if (!tests) {
      junit_.write(scenario, "campaign", {Verdict::fail, "The saved suite is obsolete."});
      return ExitStatus::failed;
    }
    if (smoke_) {
      return try_wiring(plan_smoke_test(scenario, zones, *tests), zones,
                        {options.seed, {out_, overwrite_}, pcap_, json_}, junit_);
    }
    std::optional<ProgressBar> progress;
    options.on_progress = [&](const CampaignResults& results) { progress->update(results); };
    Campaign campaign{scenario, zones, *tests, std::move(options)};

    const OutputFolder folder{{out_, overwrite_}, "run"};
    junit_.begin(scenario);
    announce_length(campaign.estimate(*executor), scenario);
    progress.emplace();
    const CampaignResults& results = campaign.run(*executor, folder.path());
    progress.reset();
    return present(results);
  }

 private:
  CampaignOptions campaign_options() const {
    CampaignOptions options{.seed = seed_.value(), .fail_fast = fail_fast_};
    if (overwrite_ && !out_)
      throw InputError{
          {"--overwrite"}, "there is nothing to replace", "name the folder with --out"};
    if (strategy_)
      options.strategy =
          strategy_names()[read_one_of(option_entry("--strategy", *strategy_), strategy_names())];
    if (budget_) options.budget = read_integer(option_entry("--budget", *budget_), 1, budget_limit);
    options.jobs = jobs_ ? read_integer(option_entry("--jobs", *jobs_), 1, jobs_limit)
                         : std::min<std::size_t>(available_cores(), jobs_limit);
    return options;
  }

  ExitStatus nothing_to_test(const Scenario& scenario, const Zones& zones) const {
    const std::string reason = explain_no_zones(scenario.process, zones);
    junit_.write(scenario, "campaign", {Verdict::none, reason});
    if (json_)
      print_json({{"verdict", to_string(Verdict::none)},
                  {"reason", reason},
                  {"runs", nlohmann::ordered_json::array()}});
    else
      print(reason + "\nNothing was run, so there is no verdict.\n");
    return ExitStatus::no_verdict;
  }

  // A campaign that stopped short can still pass, so it says so even where a script reads it.
  void warn_of_gaps(const CampaignResults& results, const Coverage& coverage) const {
    if (results.ending == Ending::budget)
      print_warning({{},
                     fmt::format("the {}budget of {} ended the campaign while trials were eligible",
                                 budget_ ? "" : "default ", counted(results.budget, "run")),
                     results.strategy == "rules" && !results.scenario.rules.empty()
                         ? "raise --budget, or retire a rule that never runs out with max-uses"
                         : "raise --budget"});
    const bool stopped_on_request =
        results.ending == Ending::fail_fast || results.ending == Ending::interrupted;
    if (!coverage.missing.empty() && !stopped_on_request)
      print_warning({{},
                     "no run covered " + printable(abridged(coverage.missing, 5)),
                     results.ending == Ending::exhausted && !results.scenario.rules.empty()
                         ? "a last rule 'not (tc/id = {log}:log/name)' runs what the others leave"
                         : ""});
  }

  ExitStatus present(const CampaignResults& results) const {
    const SummaryOptions style{.colour = use_colour(), .program = program_name()};
    const std::filesystem::path page = results.folder / report_file;
    write_file_atomically(page, campaign_page(results, style));
    junit_.write(results, style);
    const Digest digest = digest_of(results);
    warn_of_gaps(results, digest.executed);
    if (json_)
      print_json(campaign_json(results, digest.outcome, digest.executed));
    else
      print(campaign_summary(results, style));
    return exit_status_of(digest.outcome.verdict);
  }

  ScenarioArguments scenario_;
  SuiteArguments suite_;
  SeedArgument seed_;
  JunitArgument junit_;
  std::optional<std::string> out_;
  std::optional<std::string> strategy_;
  std::optional<std::string> budget_;
  std::optional<std::string> jobs_;
  bool overwrite_ = false;
  bool fail_fast_ = false;
  bool pcap_ = false;
  bool accept_approximate_ = false;
  bool smoke_ = false;
  bool json_ = false;
};

}  // namespace

CommandInfo run_command() {
  return {"run", "Run a scenario's trials, judge them, and write a report",
          std::make_unique<RunCommand>()};
}

}  // namespace notspot
