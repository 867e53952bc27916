#include <fmt/core.h>

#include <set>

#include "base/text/text.h"
#include "model/ttcn3.h"
#include "report/quoting.h"
#include "report/terminal.h"
#include "report/ttcn3/testcase_report.h"
#include "results/folder_layout.h"

namespace notspot {

void digest_testcases(Digest& digest, const CampaignResults& results) {
  const Ttcn3Suite& suite = *results.scenario.ttcn3;
  digest.test_cases = suite.testcases.size();
  std::set<std::string_view> covered;
  std::set<std::string_view> ran;
  for (const Record& record : results.records) {
    covered.insert(record.covered.begin(), record.covered.end());
    ran.insert(results.trials.at(record.trial).test.id);
  }
  for (const std::string& item : coverage_items(suite))
    (covered.contains(item) ? digest.executed.covered : digest.executed.missing).push_back(item);
  if (digest.outcome.verdict == Verdict::pass && ran.size() < digest.test_cases)
    digest.outcome.reason += fmt::format(" {} of {} never ran.", digest.test_cases - ran.size(),
                                         counted(digest.test_cases, "testcase"));
}

std::string covered_phrase(const CampaignResults& results, const Digest& digest) {
  const Coverage& coverage = digest.executed;
  return fmt::format(
      "{} of {}", coverage.covered.size(),
      counted(coverage.covered.size() + coverage.missing.size(),
              results.scenario.ttcn3->coverage.empty() ? "testcase" : "coverage object"));
}

std::string testcase_outcome(const CampaignResults& results, const Digest& digest) {
  if (digest.outcome.verdict != Verdict::pass || digest.executed.missing.empty() ||
      results.scenario.ttcn3->coverage.empty())
    return digest.outcome.reason;
  return fmt::format("{} The campaign covered only {}.", digest.outcome.reason,
                     covered_phrase(results, digest));
}

std::string testcase_trouble_title(const Trouble& trouble) {
  std::vector<std::string> others;
  for (const Record* run : trouble.runs)
    if (run != trouble.example) others.push_back(std::to_string(run->number));
  return fmt::format("Run {} ({}): {}{}", trouble.example->number, trouble.example->name,
                     to_string(trouble.verdict),
                     others.empty() ? "" : "; likewise " + abridged(others, 8));
}

std::string testcase_summary(const CampaignResults& results, const SummaryOptions& options) {
  constexpr std::size_t most_troubles = 12;
  const Terminal terminal{options.colour};
  const Digest digest = digest_of(results);
  const auto line = [&](std::string_view topic, const std::string& text) {
    return terminal.bold(fmt::format("{:<10}", topic)) + wrapped(text, 10);
  };
  std::vector<std::string> verdicts;
  for (const Verdict verdict : verdict_columns)
    if (const std::size_t runs = digest.runs.of(verdict))
      verdicts.push_back(fmt::format("{} {}", runs, to_string(verdict)));
  const std::vector<std::string>& missing = digest.executed.missing;

  std::string out = line("Scenario", results.scenario.name);
  out += line("Suite", fmt::format("{} in {}", counted(digest.test_cases, "testcase"),
                                   counted(results.scenario.ttcn3->modules.size(), "TTCN-3 file")));
  out += line("Coverage", covered_phrase(results, digest) +
                              (missing.empty() ? "" : "; missing: " + abridged(missing, 6)));
  out += line("Runs", fmt::format("{} of {} (strategy {}, seed {}); {}",
                                  counted(results.records.size(), "run"),
                                  counted(results.trials.size(), "trial"), results.strategy,
                                  results.seed, ending_phrase(results)));
  if (!verdicts.empty()) out += line("Verdicts", joined(verdicts));
  for (std::size_t i = 0; i < std::min(digest.troubles.size(), most_troubles); ++i) {
    const Trouble& trouble = digest.troubles[i];
    out += "\n" + terminal.tinted(trouble.verdict, testcase_trouble_title(trouble)) + "\n  " +
           wrapped(shortened(cause_of(*trouble.example), 1000), 2) + "  Replay: " +
           terminal.bold(printable(replay_command(results, options, *trouble.example))) + "\n";
  }
  if (digest.troubles.size() > most_troubles)
    out += fmt::format("\nThe report has {}.\n",
                       counted(digest.troubles.size() - most_troubles, "more group"));
  return out + "\nReport: " + printable((results.folder / report_file).string()) + "\n\n" +
         terminal.verdict_line(digest.outcome.verdict, testcase_outcome(results, digest));
}

}  // namespace notspot
