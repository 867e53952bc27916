#include "report/junit.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "base/text/text.h"
#include "report/digest.h"
#include "report/quoting.h"

namespace notspot {
namespace {

struct JunitCase {
  std::string name;
  Verdict verdict = Verdict::none;
  std::string message;
  std::string details;
  Duration time{};
};

// XML 1.0 has no way to write U+FFFE and U+FFFF.
std::string junit_text(std::string_view text) {
  std::string out = markup_text(text);
  for (const char* banned : {"\xef\xbf\xbe", "\xef\xbf\xbf"})
    for (std::size_t at = 0; (at = out.find(banned, at)) != std::string::npos;)
      out.replace(at, 3, "\xef\xbf\xbd");
  return out;
}

std::string junit_lines(const std::string& text) {
  std::string out;
  std::istringstream lines{text};
  for (std::string line; std::getline(lines, line);) out += junit_text(line) + "\n";
  return out;
}

// An undecided run fails the command, so it must not look green on the server.
std::string_view junit_element(Verdict verdict) {
  if (verdict == Verdict::pass) return {};
  if (verdict == Verdict::none) return "skipped";
  return verdict == Verdict::fail ? "failure" : "error";
}

std::string junit_case(const std::string& suite, const JunitCase& one) {
  std::string out = fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.3f}\">\n",
                                suite, junit_text(one.name), to_seconds(one.time));
  const std::string_view element = junit_element(one.verdict);
  const std::string message = junit_text(shortened(one.message, 1000));
  if (element == "failure" || element == "error") {
    out += fmt::format("      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n", element,
                       to_string(one.verdict), message, junit_lines(one.details));
  } else {
    if (!element.empty()) out += fmt::format("      <skipped message=\"{}\"/>\n", message);
    out += fmt::format("      <system-out>{}</system-out>\n", junit_lines(one.details));
  }
  return out + "    </testcase>\n";
}

std::string junit_document(const std::string& scenario, const std::vector<JunitCase>& cases) {
  const std::string suite = junit_text(scenario);
  std::map<std::string_view, std::size_t> counts;
  Duration time{};
  std::string body;
  for (const JunitCase& one : cases) {
    ++counts[junit_element(one.verdict)];
    time += one.time;
    body += junit_case(suite, one);
  }
  const std::string totals =
      fmt::format(R"(tests="{}" failures="{}" errors="{}" time="{:.3f}")", cases.size(),
                  counts["failure"], counts["error"], to_seconds(time));
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"notspot\" {0}>\n"
      "  <testsuite name=\"{1}\" {0} skipped=\"{2}\">\n{3}  </testsuite>\n</testsuites>\n",
      totals, suite, counts["skipped"], body);
}

JunitCase junit_case_of(const CampaignResults& results, const SummaryOptions& options,
                        const Record& record) {
  JunitCase one{.name = record.name, .verdict = record.judgement.verdict, .time = record.execution};
  std::vector<std::string> causes;
  if (!cause_of(record).empty()) {
    causes.push_back(cause_of(record));
    one.details = cause_of(record) + "\n";
  }
  for (const Finding& finding : record.judgement.findings) {
    const std::string_view check = to_string(finding.check);
    if (finding.verdict == one.verdict)
      causes.push_back(fmt::format("{}: {}", check, finding.summary));
    one.details += fmt::format("{}: {}: {}\n", check, to_string(finding.verdict), finding.summary);
  }
  one.message =
      one.verdict == Verdict::none ? "no check had anything to judge" : joined(causes, "; ");
  one.details += "Replay: " + replay_command(results, options, record);
  return one;
}

Verdict never_skipped(Verdict verdict) {
  return verdict == Verdict::none ? Verdict::inconc : verdict;
}

}  // namespace

std::string campaign_junit(const CampaignResults& results, const SummaryOptions& options) {
  std::vector<JunitCase> cases;
  std::map<std::string_view, int> times_run;
  for (const Record& record : results.records) {
    JunitCase& one = cases.emplace_back(junit_case_of(results, options, record));
    // Servers follow a test by its name, and fold those that share one.
    if (const int nth = ++times_run[record.name]; nth > 1) one.name += fmt::format(" #{}", nth);
  }
  const Outcome outcome = outcome_of(results);
  const auto shows = [](const JunitCase& one) { return one.verdict > Verdict::pass; };
  if (outcome.verdict != Verdict::pass && std::ranges::none_of(cases, shows))
    cases.push_back({"campaign", never_skipped(outcome.verdict), outcome.reason});
  const Caveats caveats = campaign_caveats(results);
  for (const CaveatTotal& total : caveats.totals())
    cases.push_back({total.runs == 0 ? total.name : "not judged", Verdict::none, describe(total),
                     total.remedy});
  return junit_document(results.scenario.name, cases);
}

std::string outcome_junit(const std::string& scenario, const std::string& name,
                          const Outcome& outcome, const std::string& details) {
  return junit_document(scenario,
                        {{name, never_skipped(outcome.verdict), outcome.reason, details}});
}

}  // namespace notspot
