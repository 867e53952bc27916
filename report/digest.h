// The figures that the terminal summary and the page both show, worked out once.
#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "generator/coverage.h"
#include "report/campaign_report.h"
#include "results/outcome.h"

namespace notspot {

// The order of the columns in every table of verdicts.
inline constexpr std::array<Verdict, 5> verdict_columns{
    Verdict::pass, Verdict::fail, Verdict::inconc, Verdict::none, Verdict::error};

class VerdictCounts {
 public:
  void add(Verdict verdict) { ++counts_.at(static_cast<std::size_t>(verdict)); }
  std::size_t of(Verdict verdict) const { return counts_.at(static_cast<std::size_t>(verdict)); }

 private:
  std::array<std::size_t, verdict_columns.size()> counts_{};
};

struct CheckDigest {
  CheckInfo info;
  VerdictCounts runs;
  std::string why_idle;  // Where it judged nothing in any run.
  // The worst that the check itself gave: a run in which the harness failed says nothing of it.
  Verdict verdict = Verdict::none;
};

// Runs that went wrong alike: in the same checks, or with the same error.
struct Trouble {
  Verdict verdict = Verdict::fail;
  std::vector<Check> checks;
  std::vector<const Record*> runs;
  const Record* example = nullptr;  // The shortest, or of derived trials the mildest.
  std::string whereabouts;          // Of the device in that example, where the geometry cut it off.
};

// Points into the results, which must outlive it.
struct Digest {
  Outcome outcome;
  Zones zones;
  std::size_t test_cases = 0;
  std::size_t total_steps = 0;
  Coverage planned;
  Coverage executed;  // By runs that did not end in an error.
  VerdictCounts runs;
  Duration simulated{};
  std::vector<CheckDigest> checks;  // Those that are not off.
  std::vector<Trouble> troubles;    // Failures, then errors, then inconclusive runs.
  Caveats caveats;
  std::vector<std::string> not_entered;  // The limited parts within reach that no such run took.
  std::map<CoverageItem, std::vector<std::size_t>> runs_by_goal;  // Of those executed.
  std::set<CoverageItem> crossed_online;  // By a run in which no link went down there.
};

Digest digest_of(const CampaignResults& results);

const Finding* finding_for(const Record& record, Check check);

// Phrases, as plain text.
std::string coverage_phrase(const Coverage& coverage, const Criteria& criteria);
inline std::string coverage_phrase(const Coverage& coverage, Criterion criterion) {
  return coverage_phrase(coverage, Criteria{criterion});
}
// The reason for the outcome. A pass that leaves part of the criterion untested says so.
std::string outcome_phrase(const Digest& digest, const Criteria& criteria);
inline std::string outcome_phrase(const Digest& digest, Criterion criterion) {
  return outcome_phrase(digest, Criteria{criterion});
}
std::string ending_phrase(const CampaignResults& results);
// What bears on its verdict besides the checks. Often empty.
const std::string& cause_of(const Record& record);
std::string trouble_title(const Trouble& trouble);
// What happened in its example: one sentence for each check, or the error.
std::vector<std::string> trouble_causes(const Trouble& trouble);
std::vector<std::string> unreachable_limited_parts(const Process& process, const Zones& zones);
std::vector<std::string> checks_switched_off(const Expectations& expect);
// For a command that is typed where the options say.
std::filesystem::path seen_from(const SummaryOptions& options, const std::filesystem::path& path);
std::string shrunk_command(const SummaryOptions& options, const ShrunkNote& shrunk);
std::string replay_command(const CampaignResults& results, const SummaryOptions& options,
                           const Record& record);
std::string shrink_command_for(const CampaignResults& results, const SummaryOptions& options,
                               const Record& record);

}  // namespace notspot
