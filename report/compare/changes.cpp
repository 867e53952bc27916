#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/text.h"
#include "base/text/units.h"
#include "report/compare/sections.h"

namespace notspot {
namespace {

// In the order of the table.
enum class Change { newly_fails, fails_untried, unjudged, mended, still_fails };
constexpr std::array change_names{"newly fails", "fails, and was not run before",
                                  "no longer judged", "mended", "still fails"};

// One trial in one folder. A failure in any of its runs counts.
struct TrialResult {
  std::string name;
  // By check, and under no name for a failure that is no check's, such as a crash.
  std::map<std::string, Verdict> verdicts;
  bool has_error = false;

  void add(const ComparedRun& run) {
    name = run.name;
    has_error |= run.verdict == Verdict::error;
    std::map<std::string, Verdict> given = run.checks.by_name();
    if (run.verdict != Verdict::fail || run.checks.failed().empty()) given[""] = run.verdict;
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
  if (before != Verdict::fail) return std::nullopt;
  // Only a pass shows that something was mended.
  return after == Verdict::pass ? Change::mended : Change::unjudged;
}

// The factors that vary inside a folder say which campaigns belong together.
FactorKeys matching_keys(const std::array<Campaigns, 2>& folders) {
  FactorKeys keys;
  bool several_seeds = false;
  for (const Campaigns& campaigns : folders) {
    FactorKeys own = without(varying_factors(campaigns), keys);
    if (group_by(campaigns, {"model"}).size() < 2) own = without(own, {"model"});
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
      ReportTable{"changes", "Trials that fail in either",
                  "Trials are matched by their steps and their variation, whatever their names.",
                  factor_columns(keys, {{"change", "change", text},
                                        {"before", "trial before", text},
                                        {"after", "trial after", text},
                                        {"checks", "checks", text}})});
  if (sides[0].empty() || sides[1].empty()) return section;

  std::map<Change, std::vector<ReportRow>> rows;
  std::size_t in_both = 0;
  for (const CampaignGroup& group : group_by(campaigns, keys)) {
    for (const TrialPair& pair : paired_trials(group.campaigns)) {
      in_both += !pair[0].name.empty() && !pair[1].name.empty();
      std::map<Change, std::vector<std::string>> checks;
      std::set<std::string> seen;
      for (const TrialResult& side : pair)
        for (const auto& [check, verdict] : side.verdicts) seen.insert(check);
      // A trial that no check judges gives its own verdict.
      const std::string otherwise = seen.size() > 1 ? "a crash" : "its own verdict";
      for (const std::string& check : check_columns(seen))
        if (const std::optional<Change> change = change_of(pair, check))
          checks[*change].push_back(check.empty() ? otherwise : check);
      for (const auto& [change, names] : checks)
        rows[change]
            .emplace_back(group.labels)
            .text(change_names.at(static_cast<std::size_t>(change)))
            .text(pair[0].name)
            .text(pair[1].name)
            .text(joined(names));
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
  for (const auto& [change, own] : rows)
    table.rows.insert(table.rows.end(), own.begin(), own.end());
  return section;
}

}  // namespace notspot
