#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include <algorithm>
#include "base/system/files.h"
#include "base/text/text.h"
#include "cli/announce_length.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/exit_status.h"
#include "cli/explanations.h"
#include "cli/output_file.h"
#include "cli/prepared_scenarios.h"
#include "cli/progress_bar.h"
#include "cli/resumption.h"
#include "cli/run_json.h"
#include "cli/shrinking.h"
#include "cli/smoke_run.h"
#include "cli/suite_arguments.h"
#include "executors/factory.h"
#include "model/doubts.h"
#include "model/field/field_outages.h"
#include "model/keys/values.h"
#include "model/written_suite.h"
#include "report/campaign_report.h"
#include "report/digest.h"
#include "report/quoting.h"
#include "report/zones_listing.h"
#include "results/folder_layout.h"
#include "results/manifest.h"
#include "results/output_folder.h"
#include "results/parts.h"

namespace notspot {
namespace {

constexpr std::int64_t jobs_limit = 256;

class RunCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    scenario_.allow_several();
    scenario_.declare(arguments);
    scenario_.allow_ttcn3();
    suite_.declare(arguments);
    seed_.declare(arguments);
    arguments.option("--out", "DIR", out_,
                     "Where results go (default: a new folder under notspot-out/)");
    arguments.flag("--overwrite", overwrite_, "Replace the earlier results in --out");
    arguments.flag("--resume", resume_, "Go on with the campaign in --out, if there is one");
    arguments.option("--strategy", "S", strategy_,
                     "What picks each trial: rules (the default), sequential or random");
    arguments.offer(strategy_names());
    arguments.option(
        "--budget", "N|TIME", budget_,
        "Stop after N runs, or a time on the clock such as 10min (default: three runs a trial)");
    arguments.flag("--fail-fast", fail_fast_, "Stop at the first run that fails");
    arguments.option(
        "-j,--jobs", "N", jobs_,
        "Trials side by side (default: one for each core, or up to 16 of real programs)");
    arguments.flag("--pcap", pcap_, "Keep packet captures beside each history");
    arguments.flag("--accept-approximate", accept_approximate_,
                   "Let a pass of real programs count at a speed over 1");
    arguments.flag("--smoke", smoke_, "Only try the wiring of real programs, in under a minute");
    arguments.flag("--explain", explain_, "Say why each trial was picked");
    arguments.flag("--shrink", shrink_, "Shrink one failure of each kind, even where that is slow");
    arguments.flag("--no-shrink", no_shrink_, "Shrink none");
    junit_.declare(arguments);
    arguments.flag("--json", json_, "Print one JSON document");
  }

  ExitStatus run() override {
    CampaignOptions options = campaign_options();
    std::vector<std::string> overrides;
    if (accept_approximate_) overrides.emplace_back("accept-approximate=true");
    std::vector<Scenario> given;
    given.reserve(scenario_.count());
    for (std::size_t position = 0; position < scenario_.count(); ++position)
      given.push_back(suite_.load_nth(position, scenario_, overrides));
    check_given(given);
    std::optional<Resumption> resumption =
        resume_ ? Resumption::of(*out_, {given.front(),
                                         seed_.given(),
                                         strategy_,
                                         junit_.file(),
                                         {given.begin() + 1, given.end()}})
                : std::nullopt;
    if (resumption) {
      given = resumption->earlier.further;
      given.insert(given.begin(), resumption->earlier.scenario);
    }
    const PreparedScenarios prepared{std::move(given),
                                     {.pcap = pcap_,
                                      .out = out_.value_or(""),
                                      .replayed = resumption ? resumption->earlier.folder : "",
                                      .warn = print_warning,
                                      .say = print_note}};
    Executor& executor = prepared.executor();
    traits_ = executor.traits();
    if (shrink_ && !traits_.can_be_shrunk)
      throw InputError{{"--shrink"}, "this scenario's runs cannot be shrunk", "leave it out"};
    for (const PreparedScenario& part : prepared.parts())
      for (const Diagnostic& doubt : doubts_about(part.scenario, part.zones)) print_warning(doubt);
    if (!jobs_)
      options.jobs =
          std::min<std::size_t>(options.jobs * executor.crowding().runs_per_core, jobs_limit);
    if (resumption) {
      const std::string runs = counted(resumption->earlier.records.size(), "run");
      Campaign campaign = prepared.resumed(std::move(resumption->earlier), std::move(options));
      print_note("Going on after " + runs +
                 (traits_.may_run_ahead ? "." : ", which are repeated first for what they leave."));
      return conduct(campaign, executor, resumption->folder);
    }

    std::vector<std::vector<TestCase>> suites;
    for (const PreparedScenario& part : prepared.parts()) {
      const Scenario& scenario = part.scenario;
      const Zones& zones = part.zones;
      auto tests = suite_.tests(scenario, zones, options.seed, json_);
      if (tests && tests->empty()) return nothing_to_test(scenario, zones);
      if (!tests) {
        junit_.write(scenario, "campaign", {Verdict::fail, "The saved suite is obsolete."});
        return ExitStatus::failed;
      }
      if (smoke_) {
        return try_wiring(plan_smoke_test(scenario, zones, *tests), zones,
                          {options.seed, {out_, overwrite_}, pcap_, json_}, junit_);
      }
      suites.push_back(std::move(*tests));
    }
    Campaign campaign = prepared.campaign(std::move(suites), std::move(options));
    // What --resume finds here by now is a campaign that never finished a run.
    const OutputFolder folder{{out_, overwrite_ || (resume_ && holds_results(*out_))}, "run"};
    return conduct(campaign, executor, folder);
  }

 private:
  void check_given(const std::vector<Scenario>& scenarios) const {
    junit_.check(json_);
    check_shared_campaign(scenarios);
    for (const Scenario& scenario : scenarios)
      if (overwrite_) spare_inputs(scenario);
    if (!smoke_) return;
    if (scenarios.size() > 1)
      throw InputError{{"--smoke"}, "this tries one scenario at a time", "name only one"};
    require_process(scenarios.front());
    if (runs_inside_simulator(scenarios.front()))
      throw InputError{{"--smoke"}, "the scenario has no 'programs' to try", "leave it out"};
  }

  ExitStatus conduct(Campaign& campaign, Executor& executor, const OutputFolder& folder) {
    const CampaignResults& results = campaign.results();
    for (const Diagnostic& warning : campaign.warnings()) print_warning(warning);
    junit_.begin(results.scenario);
    if (!results.time_budget && traits_.may_run_ahead)
      announce_length(campaign.estimate(executor), results.scenario);
    progress_.emplace();
    try {
      campaign.run(executor, folder.path());
    } catch (const InputError&) {
      throw;
    } catch (const std::exception& error) {
      progress_.reset();
      Diagnostic failure = diagnostic_of(error);
      failure.hint = "the finished runs are kept; once that is mended, go on with --resume --out " +
                     shell_path(folder.path().string());
      print_error(failure);
      return ExitStatus::no_verdict;
    }
    progress_.reset();
    return present(results, executor);
  }

  // Such as a shrunk scenario, run into the folder that it lies in.
  void spare_inputs(const Scenario& scenario) const {
    std::error_code unknown;
    for (const std::string& input : files_read_for(scenario))
      if (const auto results = results_holding(input);
          results && equivalent(*results, out_.value_or(""), unknown))
        throw InputError{
            {input}, "--overwrite would remove this input", "name another folder with --out"};
  }

  CampaignOptions campaign_options() {
    CampaignOptions options{.seed = seed_.value(), .fail_fast = fail_fast_};
    if (overwrite_ && !out_)
      throw InputError{
          {"--overwrite"}, "there is nothing to replace", "name the folder with --out"};
    if (resume_ && (!out_ || overwrite_ || smoke_))
      throw InputError{
          {"--resume"},
          out_ ? "this does not go with --overwrite or --smoke" : "there is nothing to resume",
          out_ ? "leave one out" : "name the folder with --out"};
    options.on_progress = [this](const CampaignResults& results) { progress_->update(results); };
    if (strategy_)
      options.strategy =
          strategy_names()[read_one_of(option_entry("--strategy", *strategy_), strategy_names())];
    if (budget_) {
      const YamlEntry budget = option_entry("--budget", *budget_);
      if (budget_->find_first_not_of("0123456789+-., ") == std::string::npos)
        options.budget = read_integer(budget, 1, budget_limit);
      else
        options.time_budget = read_duration(budget, std::chrono::milliseconds{1});
    }
    options.jobs = jobs_ ? read_integer(option_entry("--jobs", *jobs_), 1, jobs_limit)
                         : std::min<std::size_t>(available_cores(), jobs_limit);
    return options;
  }

  ExitStatus nothing_to_test(const Scenario& scenario, const Zones& zones) const {
    std::string reason = explain_no_goals(scenario, zones);
    if (has_field_outages(scenario) && zones.zones.empty())
      reason = "The geometry and traces take no link away, and there is " + reason;
    if (scenario_.count() > 1) reason = printable(scenario.name) + ": " + reason;
    junit_.write(scenario, "campaign", {Verdict::none, reason});
    if (json_)
      print_json({{"verdict", to_string(Verdict::none)},
                  {"reason", reason},
                  {"runs", nlohmann::ordered_json::array()}});
    else
      print(reason + "\nNothing was run, so there is no verdict.\n");
    return ExitStatus::no_verdict;
  }

  bool wants_shrinking(const CampaignResults& results, const Digest& digest,
                       const Executor& executor) const {
    if (no_shrink_ || results.ending == Ending::interrupted) return false;
    if (has_derived_trials(results) && traits_.can_be_shrunk && !traits_.on_wall_clock) return true;
    // The trials that failed may be much shorter than the longest.
    const auto is_quick = [&](const Trouble& trouble) {
      return trouble.verdict != Verdict::fail ||
             executor.expected_time(results.trials.at(trouble.example->trial)) <=
                 std::chrono::seconds{1};
    };
    const bool quick = traits_.quick || (traits_.can_be_shrunk && traits_.repeatable() &&
                                         std::ranges::all_of(digest.troubles, is_quick));
    return shrink_ || (!json_ && !results.time_budget && quick);
  }

  ExitStatus present(const CampaignResults& results, const Executor& executor) const {
    SummaryOptions style{.colour = use_colour(), .program = program_name()};
    const auto write_page = [&](const CampaignResults& part) {
      write_file_atomically(own_folder(part) / report_file, campaign_page(part, style));
    };
    for_each_part(results, write_page);
    if (!results.further.empty()) write_page(results);
    junit_.write(results, style);
    const Digest digest = digest_of(results);
    for (const Diagnostic& caveat : digest.caveats.warnings()) print_warning(caveat);
    std::map<std::size_t, Shrunk> examples;
    for_each_part(results, [&](const CampaignResults& part) {
      const bool stopped =
          std::ranges::any_of(examples, [](auto& one) { return one.second.interrupted; });
      if (digest.outcome.verdict != Verdict::fail || stopped) return;
      if (const Digest own = digest_of(part); wants_shrinking(part, own, executor))
        examples.merge(shrink_examples(part, own));
    });
    for (const auto& [number, shrunk] : examples)
      style.shrunk[number] = {size_phrase(shrunk.after), command_to_run(shrunk), shrunk.file,
                              shrunk.seed};
    if (!examples.empty()) for_each_part(results, write_page);
    std::vector<Explanation> explanations;
    if (explain_) explanations = explain_campaign(results, [](const Record&) { return true; });

    if (json_) {
      nlohmann::ordered_json document = campaign_json(results, digest.outcome, digest.executed);
      document["coverage"]["not_entered"] = digest.not_entered;
      add_explanations(document, explanations);
      for (const auto& [number, shrunk] : examples)
        document["runs"][number - 1]["shrunk"] = shrunk_json(shrunk);
      print_json(document);
    } else {
      print(explanations_text(explanations) + campaign_summary(results, style));
    }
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
  bool resume_ = false;
  bool explain_ = false;
  bool shrink_ = false;
  bool no_shrink_ = false;
  bool json_ = false;
  ExecutorTraits traits_;
  std::optional<ProgressBar> progress_;
};

}  // namespace

CommandInfo run_command() {
  return {"run", "Run a scenario's trials, judge them, and write a report",
          std::make_unique<RunCommand>()};
}

}  // namespace notspot
