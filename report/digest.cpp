#include "report/digest.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/lists.h"
#include "base/text/text.h"
#include "generator/goals_reached.h"
#include "model/field/itinerary.h"
#include "report/blocked_ways.h"
#include "report/presentation.h"
#include "report/quoting.h"
#include "report/zones_listing.h"
#include "results/harshness.h"

namespace notspot {
namespace {

std::string name_of_check(Check check) { return std::string{to_string(check)}; }

// Each test case once, however many of its trials there are.
std::vector<Path> distinct_paths(const std::vector<const Trial*>& trials) {
  std::set<std::string_view> seen;
  std::vector<Path> paths;
  for (const Trial* trial : trials)
    if (seen.insert(trial->test.id).second) paths.push_back(trial->test.path);
  return paths;
}

// Where every crossing is cut, all runs of a test case reach the same.
void add_executed_goals(Digest& digest, const CampaignResults& results, const GoalSet& goals) {
  const Scenario& scenario = results.scenario;
  std::map<std::string_view, std::vector<Goal>> met_by_test;
  std::map<Goal, std::vector<std::size_t>> runs;
  for (const Record& record : results.records) {
    if (!ran_to_its_end(record)) continue;
    const TestCase& test = results.trials.at(record.trial).test;
    const auto [met, is_new] = met_by_test.try_emplace(test.id);
    if (is_new) met->second = goals.met_by(test.path);
    for (const Goal& goal : may_cross_online(scenario)
                                ? goals_reached(scenario, digest.zones, goals, test.path,
                                                {record.path, record.link_devices})
                                : met->second)
      runs[goal].push_back(record.number);
  }
  for (const Goal& goal : goals.goals()) {
    const CoverageItem item = goals.describe(scenario.process, goal);
    const auto found = runs.find(goal);
    (found == runs.end() ? digest.executed.missing : digest.executed.covered).push_back(item);
    if (found != runs.end()) digest.runs_by_goal[item] = std::move(found->second);
  }
  for (const auto& [test, met] : met_by_test)
    for (const Goal& goal : met)
      if (!runs.contains(goal))
        digest.crossed_online.insert(goals.describe(scenario.process, goal));
}

void add_coverage(Digest& digest, const CampaignResults& results) {
  const Scenario& scenario = results.scenario;
  std::vector<const Trial*> executed;
  for (const Record& record : results.records)
    if (ran_to_its_end(record)) executed.push_back(&results.trials.at(record.trial));

  const std::vector<Path> paths = distinct_paths(pointers_to(results.trials));
  digest.test_cases = paths.size();
  for (const Path& path : paths) digest.total_steps += path.steps.size();
  const GoalSet goals{digest.zones, criteria_of(scenario)};
  const std::vector<Path> walked = distinct_paths(executed);
  digest.planned = goals.measure(scenario.process, paths);
  add_executed_goals(digest, results, goals);
  digest.not_entered = limited_parts_missed(scenario.process, digest.zones, walked);
}

std::string count_goals(std::size_t count, Criterion criterion) {
  switch (criterion) {
    case Criterion::all_border_pairs: return counted(count, "feasible pair");
    case Criterion::each_border_once:
    case Criterion::each_border_visited: return counted(count, "border", "entries and exits");
    case Criterion::each_limited_transition: return counted(count, "limited transition");
    case Criterion::each_step: return counted(count, "step");
    case Criterion::each_transition_pair: return counted(count, "transition pair");
    case Criterion::prime_paths: return counted(count, "prime path");
    case Criterion::each_transition:
    case Criterion::random_walk: break;
  }
  return counted(count, "transition");
}

CheckDigest digest_check(const CampaignResults& results, const CheckInfo& info) {
  CheckDigest check{info};
  for (const Record& record : results.records) {
    const Finding* finding = finding_for(record, info.check);
    check.runs.add(finding ? finding->verdict : Verdict::error);
    if (!finding || finding->verdict == Verdict::error) continue;
    check.verdict = std::max(check.verdict, finding->verdict);
    if (check.why_idle.empty()) check.why_idle = finding->summary;
  }
  if (check.verdict != Verdict::none) check.why_idle.clear();
  return check;
}

// Each failure goes with the mildest one that accounts for it, which is its group's example.
std::vector<Trouble> failures_by_cause(const CampaignResults& results,
                                       const std::vector<const Record*>& runs) {
  std::vector<std::pair<Harshness, const Record*>> mildest_first;
  mildest_first.reserve(runs.size());
  for (const Record* run : runs)
    mildest_first.emplace_back(harshness_of(results.trials[run->trial], *run), run);
  std::ranges::stable_sort(mildest_first, {}, [](const auto& entry) {
    return std::pair{entry.first.kinds.size(), entry.first.outage};
  });
  std::vector<Trouble> groups;
  std::vector<const Harshness*> causes;
  for (const auto& entry : mildest_first) {
    const auto explains = [&](const Harshness* cause) { return accounts_for(*cause, entry.first); };
    const std::size_t group = std::ranges::find_if(causes, explains) - causes.begin();
    if (group == causes.size()) {
      causes.push_back(&entry.first);
      groups.push_back({.example = entry.second});
    }
    groups[group].runs.push_back(entry.second);
  }
  for (Trouble& group : groups) std::ranges::sort(group.runs, {}, &Record::number);
  return groups;
}

// Derived trials differ so widely that one check may well fail for several reasons.
std::vector<Trouble> troubles_in(const CampaignResults& results, Verdict verdict,
                                 const std::vector<const Record*>& runs) {
  if (verdict == Verdict::fail && has_derived_trials(results))
    return failures_by_cause(results, runs);
  return {{verdict, {}, runs}};
}

// Checks that gave `verdict` in just the same runs most likely saw one cause.
void add_check_troubles(Digest& digest, const CampaignResults& results, Verdict verdict) {
  for (const CheckDigest& check : digest.checks) {
    std::vector<const Record*> runs;
    for (const Record& record : results.records) {
      if (verdict == Verdict::inconc && !record.judgement.remark.empty()) continue;
      const Finding* finding = finding_for(record, check.info.check);
      if (record.judgement.verdict == verdict && finding && finding->verdict == verdict)
        runs.push_back(&record);
    }
    if (runs.empty()) continue;
    for (const Trouble& trouble : troubles_in(results, verdict, runs)) {
      const auto alike = std::ranges::find(digest.troubles, trouble.runs, &Trouble::runs);
      (alike == digest.troubles.end() ? digest.troubles.emplace_back(trouble) : *alike)
          .checks.push_back(check.info.check);
    }
  }
}

// Runs whose verdict is not, or not only, their checks'. They go together where the cause is the
// same, and so is the program that it names, or else the error or what the testcase said.
void add_cause_troubles(Digest& digest, const CampaignResults& results, Verdict verdict) {
  std::map<std::pair<Cause, std::string_view>, std::size_t> positions;
  for (const Record& record : results.records) {
    const Judgement& judgement = record.judgement;
    const bool by_words = verdict == Verdict::error || judgement.cause == Cause::testcase;
    if (judgement.verdict != verdict || (!by_words && judgement.remark.empty())) continue;
    const auto [entry, is_new] = positions.try_emplace(
        {judgement.cause, by_words ? cause_of(record) : judgement.culprit}, digest.troubles.size());
    if (is_new) digest.troubles.push_back({verdict});
    digest.troubles[entry->second].runs.push_back(&record);
  }
}

std::string_view cause_title(const Judgement& judgement) {
  if (judgement.cause == Cause::testcase) return to_string(judgement.verdict);
  if (judgement.verdict == Verdict::error) return "the harness failed";
  switch (judgement.cause) {
    case Cause::crash: return "a program crashed";
    case Cause::never_ready: return "a program never came back";
    case Cause::lag: return "too much lag";
    case Cause::speed: return "only approximate";
    default: return judgement.verdict == Verdict::fail ? "a failure" : "no sure verdict";
  }
}

// A bare name is looked up wherever it is typed.
std::string program_word(const SummaryOptions& options) {
  const std::filesystem::path program = options.program;
  if (program.is_absolute() || !program.has_parent_path()) return shell_word(options.program);
  const std::filesystem::path way = seen_from(options, program);
  return shell_word((way.has_parent_path() ? way : "." / way).string());
}

std::string whereabouts_in(const CampaignResults& results, const Zones& zones,
                           const Trouble& trouble) {
  if (trouble.checks.empty() || !results.further.empty() || !has_geometry(results.scenario))
    return {};
  const RunWays ways{results, zones, *trouble.example};
  for (const Check check : trouble.checks)
    if (std::string where = ways.whereabouts(*finding_for(*trouble.example, check)); !where.empty())
      return where;
  return {};
}

std::string command_on_run(std::string_view command, const CampaignResults& results,
                           const SummaryOptions& options, const Record& record) {
  return fmt::format("{} {} {} {}", program_word(options), command,
                     shell_path(seen_from(options, results.folder).string()), record.number);
}

}  // namespace

void digest_process(Digest& digest, const CampaignResults& results) {
  digest.zones = find_zones(results.scenario.process, results.scenario.threshold);
  add_coverage(digest, results);
  for (const CheckInfo& info : checks_of(results.scenario.expect))
    digest.checks.push_back(digest_check(results, info));
}

Digest digest_of(const CampaignResults& results) {
  Digest digest{.outcome = outcome_of(results)};
  presentation_of(results).digest(digest, results);
  digest.caveats = campaign_caveats(results, digest.executed.missing);
  for (const Record& record : results.records) {
    digest.runs.add(record.judgement.verdict);
    digest.simulated += record.execution;
  }
  for (const Verdict verdict : {Verdict::fail, Verdict::error, Verdict::inconc}) {
    add_cause_troubles(digest, results, verdict);
    if (verdict != Verdict::error) add_check_troubles(digest, results, verdict);
  }
  for (Trouble& trouble : digest.troubles) {
    if (trouble.example) continue;
    trouble.example = trouble.runs.front()->judgement.cause == Cause::testcase
                          ? trouble.runs.front()  // Its replay repeats the runs before it.
                          : *std::ranges::min_element(trouble.runs, {}, &Record::execution);
  }
  for (Trouble& trouble : digest.troubles)
    trouble.whereabouts = whereabouts_in(results, digest.zones, trouble);
  return digest;
}

const Finding* finding_for(const Record& record, Check check) {
  const std::vector<Finding>& findings = record.judgement.findings;
  const auto found = std::ranges::find(findings, check, &Finding::check);
  return found == findings.end() ? nullptr : &*found;
}

std::string coverage_phrase(const Coverage& coverage, const Criteria& criteria) {
  const std::size_t all = coverage.covered.size() + coverage.missing.size();
  return fmt::format(
      "{} of {}", coverage.covered.size(),
      criteria.size() > 1 ? counted(all, "goal") : count_goals(all, criteria.front()));
}

std::string outcome_phrase(const Digest& digest, const Criteria& criteria) {
  if (digest.outcome.verdict != Verdict::pass || digest.executed.missing.empty())
    return digest.outcome.reason;
  return fmt::format("{} The campaign covered only {}.", digest.outcome.reason,
                     coverage_phrase(digest.executed, criteria));
}

std::string ending_phrase(const CampaignResults& results) {
  std::set<std::size_t> tried;
  for (const Record& record : results.records) tried.insert(record.trial);
  const std::size_t left = results.trials.size() - tried.size();
  const std::string rest = left == 0 ? "" : ", with " + counted(left, "trial") + " never run";
  switch (results.ending) {
    case Ending::exhausted:
      if (has_derived_trials(results)) return "no rule had a trial left to pick or derive" + rest;
      return left == 0 ? "every trial was run" : "no rule had a trial left to pick" + rest;
    case Ending::budget: return "the budget ran out" + rest;
    case Ending::fail_fast: return "stopped at the first failure" + rest;
    case Ending::stop_when: return "a 'stop-when' rule ended it" + rest;
    case Ending::interrupted: return "interrupted" + rest;
    case Ending::unfinished: break;
  }
  return "not finished" + rest;
}

const std::string& cause_of(const Record& record) {
  return record.error.empty() ? record.judgement.remark : record.error;
}

std::string trouble_title(const Trouble& trouble) {
  const std::string runs = counted(trouble.runs.size(), "run");
  if (trouble.checks.empty())
    return fmt::format("{} in {}", cause_title(trouble.runs.front()->judgement), runs);
  return joined(mapped(trouble.checks, name_of_check)) +
         (trouble.verdict == Verdict::fail ? " failed in " : " undecided in ") + runs;
}

std::vector<std::string> trouble_causes(const Trouble& trouble) {
  constexpr std::size_t longest_cause = 7000;
  if (trouble.checks.empty()) return {shortened(cause_of(*trouble.example), longest_cause)};
  std::vector<std::string> causes;
  for (const Check check : trouble.checks) {
    const std::string& summary = finding_for(*trouble.example, check)->summary;
    causes.push_back(trouble.checks.size() == 1 ? summary
                                                : fmt::format("{}: {}", to_string(check), summary));
  }
  if (!trouble.whereabouts.empty()) causes.push_back(trouble.whereabouts);
  return causes;
}

std::vector<std::string> unreachable_limited_parts(const Process& process, const Zones& zones) {
  return unreachable_names(process, zones);
}

std::vector<std::string> checks_switched_off(const Expectations& expect) {
  return mapped(expect.off, name_of_check);
}

std::filesystem::path seen_from(const SummaryOptions& options, const std::filesystem::path& path) {
  std::error_code unknown;
  return options.typed_in.empty() ? path
                                  : proximate(absolute(path), absolute(options.typed_in), unknown);
}

std::string shrunk_command(const SummaryOptions& options, const ShrunkNote& shrunk) {
  if (shrunk.file.empty()) return shrunk.command;
  return fmt::format("{} run {}{}", program_word(options),
                     shell_path(seen_from(options, shrunk.file).string()),
                     shrunk.seed == 1 ? "" : fmt::format(" --seed {}", shrunk.seed));
}

std::string replay_command(const CampaignResults& results, const SummaryOptions& options,
                           const Record& record) {
  return command_on_run("replay", results, options, record);
}

std::string shrink_command_for(const CampaignResults& results, const SummaryOptions& options,
                               const Record& record) {
  return command_on_run("shrink", results, options, record);
}

}  // namespace notspot
