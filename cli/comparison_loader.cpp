#include "cli/comparison_loader.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/system/scratch_folder.h"
#include "base/text/text.h"
#include "controller/batch/defect_finder.h"
#include "controller/batch/fact_finder.h"
#include "controller/single_run.h"
#include "executors/factory.h"
#include "model/property.h"
#include "model/scenario_reader.h"
#include "model/written_suite.h"
#include "report/compare/statistics.h"
#include "results/batch/batch_folder.h"
#include "results/batch/journal.h"
#include "results/batch/tables.h"
#include "results/outcome.h"
#include "results/result_folder.h"

namespace notspot {
namespace {

// Of test cases, kept to be drawn.
constexpr std::size_t most_steps_held = 4'000'000;

Seed process_digest(const Process& process) {
  Seed digest = process.start;
  for (const StepId end : process.ends) digest = derive_seed(digest, "end", end);
  for (const Step& step : process.steps)
    digest =
        derive_seed(digest, fmt::format("{} {}", step.name, step.outage), step.duration.count());
  for (const Transition& t : process.transitions)
    digest = derive_seed(digest, fmt::format("{} {} {} {}", t.from, t.to, t.outage, t.id));
  return digest;
}

Seed path_digest(const Process& process, const Path& path) {
  Seed digest = 0;
  for (const StepId step : path.steps) digest = derive_seed(digest, process.steps.at(step).name);
  for (const TransitionId id : path.transitions)
    digest = derive_seed(digest, process.transitions.at(id).id);
  return digest;
}

Factors factors_of(const Scenario& scenario, const std::vector<Setting>& swept,
                   const std::string& strategy) {
  Factors factors;
  for (const std::string& assignment : scenario.source.overrides) {
    const std::size_t equals = assignment.find('=');
    factors[assignment.substr(0, equals)] = assignment.substr(equals + 1);
  }
  for (const Setting& setting : swept) factors[setting.key] = setting.label;
  std::set<std::string> faults;
  for (const PlacedFault& fault : faults_of(scenario.app))
    faults.insert(describe_fault(scenario.process, fault));
  // Rules are a kind of strategy, and mean nothing to the other kinds.
  std::string& picker = factors.try_emplace("strategy", strategy).first->second;
  if (strategy == "rules" && factors.contains("rules")) picker += ": " + factors.at("rules");
  for (const std::string key : {"rules", "scenario", "name", "generator.algorithm", "app.faults"})
    factors.erase(key);
  factors["model"] = scenario.name;
  factors["threshold"] = fmt::format("{}", scenario.threshold);
  factors["criterion"] = to_string(criteria_of(scenario));
  factors["algorithm"] = to_string(scenario.generator.algorithm);
  factors["defect"] = faults.empty() ? "none" : joined({faults.begin(), faults.end()}, " + ");
  for (const Setting& setting : swept) {
    const std::string key = setting.key == "app.faults"            ? "defect"
                            : setting.key == "generator.algorithm" ? "algorithm"
                                                                   : setting.key;
    if (setting.is_labelled() && key != "strategy" && factors.contains(key))
      factors[key] = setting.label;
  }
  return factors;
}

// A point's faults. Only a batch records what its runs found of them; for other runs it is worked
// out here, which starts no program and no judge.
class PointFaults {
 public:
  PointFaults(Scenario scenario, const Zones& zones, std::optional<ScratchFolder>& scratch)
      : scenario_{std::move(scenario)}, zones_{zones}, scratch_{scratch} {
    std::erase_if(scenario_.expect.properties,
                  [](const auto& property) { return property->form == Property::Form::judge; });
  }

  std::vector<DefectFacts> facts() const {
    return defect_facts(scenario_.process, zones_, faults_of(scenario_.app));
  }

  DefectFinder finder() const {
    return {scenario_, zones_, faults_of(scenario_.app), executor_factory(), [this] {
              if (!scratch_) scratch_.emplace();
              return RunFiles{scratch_->path() / "again.jsonl"};
            }};
  }

  std::optional<Trial> trial_of(const TestCase& test, const std::string& name) const {
    for (Trial& trial : make_trials(scenario_, {test}))
      if (trial.name == name) return std::move(trial);
    return std::nullopt;
  }

 private:
  Scenario scenario_;
  const Zones& zones_;
  std::optional<ScratchFolder>& scratch_;
};

// Builds one campaign, run by run.
class CampaignBuilder {
 public:
  CampaignBuilder(std::shared_ptr<ComparedPoint> point, Seed seed, std::filesystem::path place,
                  const PointFaults& faults)
      : campaign_{std::move(point), seed, std::move(place)},
        faults_{faults},
        finder_{faults.finder()} {}

  void set_suite(SuiteFacts suite) {
    campaign_.tests = suite.tests.size();
    for (const TestCase& test : suite.tests)
      paths_.push_back(test.path.steps.empty() ? derive_seed(0, test.id)
                                               : path_digest(*campaign_.point->process, test.path));
    // Each seed scatters its own, so those go by their number.
    for (const DefectFacts& defect : std::exchange(suite.scattered, {}))
      campaign_.defects.push_back(
          {fmt::format("scattered defect {}", campaign_.defects.size() + 1), defect.kind});
    const std::vector<DefectFacts> faults = faults_.facts();
    for (const DefectFacts& fault : faults)
      campaign_.defects.push_back({faults.size() == 1 ? "" : fault.name, fault.kind});
    campaign_.suite = std::move(suite);
  }

  void add(const RunFacts& run, const Trial* trial = nullptr) {
    executed_.insert(run.executed.begin(), run.executed.end());
    for (const Exposure& part : run.exposures) exposures_[{part.step, part.plan}].add(part);
    const std::string_view variation =
        std::string_view{run.name}.substr(campaign_.suite.tests.at(run.test).id.size());
    campaign_.runs.push_back({run.name, run.test, derive_seed(paths_[run.test], variation),
                              run.verdict, run.checks, run.simulated, executed_.size(), run.seed,
                              run.history_digest,
                              campaign_.suite.tests[run.test].path.steps.size()});
    for (const auto& [name, value] : run.measurements) measured_[name].push_back(value);
    if (!campaign_.defects.empty()) credit(defects_in(run, trial));
  }

  ComparedCampaign finish(bool with_tests) {
    for (const auto& [key, part] : exposures_) campaign_.point->exposures[key].add(part);
    for (const auto& [name, values] : measured_)
      campaign_.point->measured[name].add(
          {{mean_of(values)}, values.size(), std::ranges::min(values), std::ranges::max(values)});
    if (!with_tests) campaign_.suite.tests = std::vector<TestCase>{};
    return std::move(campaign_);
  }

 private:
  DefectOutcome defects_in(const RunFacts& run, const Trial* trial) {
    if (run.defects) {
      finder_.recall(*run.defects);
      return *run.defects;
    }
    const std::optional<Trial> known =
        trial ? *trial : faults_.trial_of(campaign_.suite.tests[run.test], run.name);
    return known ? finder_.outcome_of(*known, run) : DefectOutcome{.untried = true};
  }

  void credit(const DefectOutcome& outcome) {
    for (const std::size_t defect : outcome.met) campaign_.defects.at(defect).met = true;
    for (const auto& [defect, check] : outcome.found) {
      double& first = campaign_.defects.at(defect).found_in;
      first = std::min(first, static_cast<double>(campaign_.runs.size()));
    }
    campaign_.failing_anyway += outcome.fails_anyway;
    campaign_.untried += outcome.untried;
  }

  ComparedCampaign campaign_;
  const PointFaults& faults_;
  DefectFinder finder_;
  std::map<std::string, Sample> measured_;
  std::vector<Seed> paths_;
  std::set<std::size_t> executed_;
  std::map<std::pair<StepId, LinkPlan>, Exposure> exposures_;
};

class ComparisonLoader {
 public:
  void load(const std::string& folder) {
    const auto namesakes = std::ranges::count(loaded_, folder);
    loaded_.push_back(folder);
    comparison.folders.push_back(
        {namesakes == 0 ? folder : fmt::format("{} ({})", folder, namesakes + 1)});
    try {
      if (holds_batch(folder))
        load_batch(folder);
      else
        load_run(folder);
    } catch (const InputError& error) {
      Diagnostic diagnostic = error.diagnostic();
      if (diagnostic.hint.starts_with("name a folder that 'run' wrote"))
        diagnostic.hint = "name a folder that 'run' or 'batch' wrote";
      throw InputError{diagnostic};
    } catch (const Interrupted&) {
      throw;
    } catch (const std::exception& error) {
      throw InputError{{folder}, std::string{"these results are damaged: "} + error.what()};
    }
  }

  ComparedResults comparison;

 private:
  std::shared_ptr<ComparedPoint> point_for(const Scenario& scenario, const Zones& zones,
                                           const Point& settings) {
    const Seed digest = process_digest(scenario.process);
    auto& process = processes_[digest];
    if (!process) process = std::make_shared<Process>(scenario.process);
    const ScenarioSource& source = scenario.source;
    Seed of_texts = derive_seed(0, source.text);
    for (const auto& [name, text] : source.attached)
      of_texts = derive_seed(derive_seed(of_texts, name), text);
    auto& texts = texts_[of_texts];
    if (!texts) texts = std::make_shared<ScenarioSource>(source);
    const GeneratorSettings& generator = scenario.generator;
    auto point = std::make_shared<ComparedPoint>(ComparedPoint{
        .folder = comparison.folders.size() - 1,
        .factors = factors_of(scenario, settings.swept, settings.strategy),
        .source = {source.file, {}, source.overrides},
        .texts = texts,
        .process = process,
        .problem = fmt::format("{} {} {} {} {}", digest, scenario.threshold,
                               to_string(criteria_of(scenario)), to_string(generator.cost),
                               generator.max_length.value_or(0)),
        .strategy = settings.strategy,
        .budget = settings.budget,
        .faults = faults_of(scenario.app).size(),
        .unreachable =
            zones.unreachable.limited_steps.size() + zones.unreachable.limited_transitions.size()});
    if (settings.budget) point->factors.emplace("budget", std::to_string(*settings.budget));
    return point;
  }

  void load_batch(const std::filesystem::path& folder) {
    const BatchManifest manifest = read_batch_manifest(folder);
    const Study& study = manifest.study;
    ComparedFolder& summary = comparison.folders.back();
    summary.study = study.name;
    summary.planned = study.campaign_count();
    for (const Axis& axis : study.axes)
      summary.swept.insert(summary.swept.end(), axis.begin(), axis.end());
    for (const auto& [name, number] : manifest.versions)
      summary.versions +=
          fmt::format("{}{} {}", summary.versions.empty() ? "" : ", ", name, number);

    for (std::size_t index = 0; index < study.point_count(); ++index) {
      const Point settings = point_at(study, index);
      const Scenario scenario = parse_scenario(settings.source);
      const Zones zones = find_zones(scenario.process, scenario.threshold);
      const auto point = point_for(scenario, zones, settings);
      const PointFaults faults{scenario, zones, scratch_};
      bool first = true;
      for (const Seed seed : study.seeds) {
        const std::filesystem::path place = folder / campaign_path(settings, seed);
        CampaignBuilder builder{point, seed, place, faults};
        const auto finish = [&](const JournalEnd& /*end*/) {
          comparison.campaigns.push_back(
              builder.finish(std::exchange(first, false) && steps_held_ < most_steps_held));
          steps_held_ += count_steps(comparison.campaigns.back().suite.tests);
          ++summary.finished;
        };
        read_journal(place / journal_file,
                     {.suite = [&](SuiteFacts suite) { builder.set_suite(std::move(suite)); },
                      .run = [&](const RunFacts& run) { builder.add(run); },
                      .end = finish});
      }
    }
    const BatchSurvey survey = survey_batch(study, folder);
    summary.verdict = survey.verdict;
    summary.caveats = survey.caveats;
    if (summary.finished == 0)
      throw InputError{{folder.string()},
                       "no campaign of this batch has finished",
                       "run the batch again to carry on"};
  }

  // The folder has its test cases but no lower bound, so the generator is asked for that.
  static Suite suite_of(const CampaignResults& results, const Zones& zones) {
    const Scenario& scenario = results.scenario;
    Suite suite;
    if (!written_suite_of(scenario))
      suite = generate_suite(scenario, zones, {.seed = results.seed});
    suite.tests.clear();
    for (const Trial& trial : results.trials)
      if (trial.parent.empty() && (suite.tests.empty() || suite.tests.back().id != trial.test.id))
        suite.tests.push_back(trial.test);
    suite.total_cost = cost_of_tests(scenario, suite.tests);
    return suite;
  }

  void load_run(const std::filesystem::path& folder) {
    const CampaignResults results = load_results(folder);
    if (!results.further.empty())
      throw InputError{{folder.string()},
                       "a campaign over several scenarios cannot be compared",
                       "run each scenario into a folder of its own"};
    const Scenario& scenario = results.scenario;
    const Zones zones = find_zones(scenario.process, scenario.threshold);
    const Suite suite = suite_of(results, zones);
    Point settings{.strategy = results.strategy};
    if (results.ending == Ending::budget) settings.budget = results.budget;
    const PointFaults faults{scenario, zones, scratch_};
    CampaignBuilder builder{point_for(scenario, zones, settings), results.seed, folder, faults};
    builder.set_suite(suite_facts(scenario, zones, suite));
    const FactFinder finder{scenario, zones, suite.tests};
    for (const Record& record : results.records) {
      const Trial& trial = results.trials[record.trial];
      builder.add(finder.facts_of(record, trial, folder / record.history), &trial);
    }
    comparison.campaigns.push_back(builder.finish(true));
    ComparedFolder& summary = comparison.folders.back();
    summary.verdict = outcome_of(results).verdict;
    summary.caveats = campaign_caveats(results);
    summary.planned = 1;
    summary.finished =
        results.ending != Ending::unfinished && results.ending != Ending::interrupted;
  }

  std::vector<std::string> loaded_;
  std::map<Seed, std::shared_ptr<const Process>> processes_;
  std::map<Seed, std::shared_ptr<const ScenarioSource>> texts_;
  std::size_t steps_held_ = 0;
  std::optional<ScratchFolder> scratch_;
};

}  // namespace

ComparedResults load_comparison(const std::vector<std::string>& folders) {
  ComparisonLoader loader;
  for (const std::string& folder : folders) loader.load(folder);
  settle_factors(loader.comparison);
  return std::move(loader.comparison);
}

}  // namespace notspot
