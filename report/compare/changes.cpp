#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/text.h"
#include "base/text/units.h"
#include "report/compare/sections.h"

namespace notspot {
namespace {

// In the order of the table. A trial counts once, under the first change that any check shows.
enum class Change {
  newly_fails,
  fails_untried,
  still_fails,
  unjudged,
  no_longer_passes,
  mended,
  now_passes
};
constexpr std::array change_names{"newly fails",      "fails, and was not run before",
                                  "still fails",      "no longer judged",
                                  "no longer passes", "mended",
                                  "now passes"};

std::string name_of(Change change) { return change_names.at(static_cast<std::size_t>(change)); }

// One trial in one folder. A failure in any of its runs counts.
struct TrialResult {
  std::string name;
  // By check, and under no name for a failure that is no check's, such as a crash.
  std::map<std::string, Verdict> verdicts;
  bool has_error = false;
  Verdict worst_run = Verdict::none;

  void add(const ComparedRun& run) {
    name = run.name;
    has_error |= run.verdict == Verdict::error;
    std::map<std::string, Verdict> given = run.checks.by_name();
    worst_run = std::max(worst_run, run.verdict);
    const bool checks_failed = run.verdict == Verdict::fail && !run.checks.failed().empty();
    given[""] = checks_failed ? Verdict::pass : run.verdict;
    for (const auto& [check, verdict] : given) {
      Verdict& worst = verdicts[check];
      if (worst != Verdict::fail)
        worst = verdict == Verdict::fail ? verdict : std::max(worst, verdict);
    }
  }

  Verdict of(const std::string& check) const {
    const Verdict verdict = verdicts.contains(check) ? verdicts.at(check) : Verdict::none;
    return has_error && verdict != Verdict::fail ? Verdict::error : verdict;
  }
};

using TrialPair = std::array<TrialResult, 2>;  // Before and after.

std::optional<Change> change_of(const TrialPair& pair, const std::string& check) {
  const Verdict before = pair[0].of(check);
  const Verdict after = pair[1].of(check);
  if (after == Verdict::fail) {
    if (before == Verdict::fail) return Change::still_fails;
    return pair[0].name.empty() ? Change::fails_untried : Change::newly_fails;
  }
  if (before == Verdict::pass && after != Verdict::pass && !pair[1].name.empty())
    return Change::no_longer_passes;
  if ((before == Verdict::inconc || before == Verdict::error) && after == Verdict::pass)
    return Change::now_passes;
  if (before != Verdict::fail) return std::nullopt;
  // Only a pass shows that something was mended.
  return after == Verdict::pass ? Change::mended : Change::unjudged;
}

std::map<Change, std::vector<std::string>> changes_by_check(const TrialPair& pair) {
  std::set<std::string> seen;
  for (const TrialResult& side : pair)
    for (const auto& [check, verdict] : side.verdicts) seen.insert(check);
  std::map<Change, std::vector<std::string>> checks;
  for (const std::string& check : check_columns(seen))
    if (const auto change = change_of(pair, check);
        change && !check.empty() && seen.contains(check))
      checks[*change].push_back(check);
  // The trial's own verdict is worth a mention where the checks do not explain it.
  const bool crashed = pair[0].of("") == Verdict::fail || pair[1].of("") == Verdict::fail;
  if (const auto change = change_of(pair, ""); change && (crashed || checks.empty()))
    checks[*change].emplace_back(crashed && seen.size() > 1 ? "a crash" : "its own verdict");
  return checks;
}

// The factors that vary inside a folder say which campaigns belong together.
FactorKeys matching_keys(const std::array<Campaigns, 2>& folders) {
  FactorKeys keys;
  bool several_seeds = false;
  for (const Campaigns& campaigns : folders) {
    const FactorKeys own = without(differing_factors(campaigns), keys);
    keys.insert(keys.end(), own.begin(), own.end());
    several_seeds |= group_by(campaigns, {"seed"}).size() > 1;
  }
  if (several_seeds) keys.emplace_back("seed");
  return keys;
}

std::vector<TrialPair> paired_trials(const Campaigns& campaigns) {
  std::vector<TrialPair> pairs;
  std::map<Seed, std::size_t> positions;
  for (const ComparedCampaign* campaign : campaigns) {
    for (const ComparedRun& run : campaign->runs) {
      const auto [entry, is_new] = positions.emplace(run.trial, pairs.size());
      if (is_new) pairs.emplace_back();
      pairs[entry->second].at(campaign->point->folder).add(run);
    }
  }
  return pairs;
}

}  // namespace

ReportSection changes_section(const ComparedResults& comparison) {
  using enum ReportColumn::Format;
  ReportSection section{"what-changed", "What changed"};
  const Campaigns campaigns = with_runs(all_campaigns(comparison));
  std::array<Campaigns, 2> sides;
  if (comparison.folders.size() == sides.size())
    for (const ComparedCampaign* campaign : campaigns)
      sides.at(campaign->point->folder).push_back(campaign);
  const FactorKeys keys = matching_keys(sides);
  ReportTable& table = section.tables.emplace_back(
      ReportTable{"changes", "Trials that changed, or that fail in either",
                  "Trials are matched by their steps and their variation, whatever their names. "
                  "Each counts once, under the gravest change of any check.",
                  factor_columns(keys, {{"change", "change", text},
                                        {"before", "trial before", text},
                                        {"after", "trial after", text},
                                        {"verdict_before", "verdict before", text},
                                        {"verdict_after", "verdict after", text},
                                        {"checks", "checks", text},
                                        {"also", "other checks", text}})});
  if (sides[0].empty() || sides[1].empty()) return section;

  std::map<Change, std::vector<ReportRow>> rows;
  std::size_t in_both = 0;
  std::size_t only_before = 0;
  for (const CampaignGroup& group : group_by(campaigns, keys)) {
    for (const TrialPair& pair : paired_trials(group.campaigns)) {
      in_both += !pair[0].name.empty() && !pair[1].name.empty();
      only_before += pair[1].name.empty() && pair[0].worst_run == Verdict::pass;
      const std::map<Change, std::vector<std::string>> checks = changes_by_check(pair);
      if (checks.empty()) continue;
      const Change change = checks.begin()->first;
      std::vector<std::string> others;
      for (const auto& [other, names] : checks)
        if (other != change) others.push_back(name_of(other) + ": " + joined(names));
      ReportRow& row = rows[change].emplace_back(group.labels).text(name_of(change));
      for (const TrialResult& side : pair) row.text(side.name);
      for (const TrialResult& side : pair)
        row.text(side.name.empty() ? "" : to_string(side.worst_run));
      row.text(joined(checks.at(change))).text(joined(others, "; "));
    }
  }

  const auto tally_of = [&](Change change) { return rows[change].size(); };
  section.findings.push_back(fmt::format(
      "From {} to {}, of {} in both: {} newly failing, {} mended, {} still failing.",
      comparison.folders[0].name, comparison.folders[1].name, counted(in_both, "trial"),
      tally_of(Change::newly_fails), tally_of(Change::mended), tally_of(Change::still_fails)));
  if (const std::size_t count = tally_of(Change::fails_untried))
    section.findings.push_back(counted(count, "trial") + " failed that had not run before.");
  if (const std::size_t count = tally_of(Change::unjudged))
    section.findings.push_back(counted(count, "trial") +
                               " failed before, and now did not run or got no verdict there.");
  if (const std::size_t count = tally_of(Change::no_longer_passes))
    section.findings.push_back(counted(count, "trial") +
                               " passed a check before that is now inconclusive or not judged.");
  if (const std::size_t count = tally_of(Change::now_passes))
    section.findings.push_back(counted(count, "trial") +
                               " passed a check that was inconclusive before.");
  if (only_before > 0)
    section.findings.push_back(counted(only_before, "trial") +
                               " passed before, and did not run now.");
  for (const auto& [change, own] : rows)
    table.rows.insert(table.rows.end(), own.begin(), own.end());
  return section;
}

}  // namespace notspot
