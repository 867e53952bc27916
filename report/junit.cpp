#include "report/junit.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <pugixml.hpp>
#include <set>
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

std::string junit_lines(const std::string& text) {
  std::string out;
  std::istringstream lines{text};
  for (std::string line; std::getline(lines, line);) out += xml_characters(line) + "\n";
  return out;
}

pugi::xml_node add_element(pugi::xml_node parent, std::string_view name,
                           const std::vector<std::pair<const char*, std::string>>& attributes) {
  pugi::xml_node element = parent.append_child(std::string{name}.c_str());
  for (const auto& [key, value] : attributes)
    element.append_attribute(key) = xml_characters(value).c_str();
  return element;
}

std::string junit_time(Duration time) { return fmt::format("{:.3f}", to_seconds(time)); }

// An undecided run fails the command, so it must not look green on the server.
std::string_view junit_element(Verdict verdict) {
  if (verdict == Verdict::pass) return {};
  if (verdict == Verdict::none) return "skipped";
  return verdict == Verdict::fail ? "failure" : "error";
}

void add_junit_case(pugi::xml_node suite, const std::string& scenario, const JunitCase& one) {
  const pugi::xml_node test =
      add_element(suite, "testcase",
                  {{"classname", scenario}, {"name", one.name}, {"time", junit_time(one.time)}});
  const std::string_view element = junit_element(one.verdict);
  const std::string body = junit_lines(one.details);
  if (!element.empty()) {
    pugi::xml_node reason = add_element(test, element, {{"message", shortened(one.message, 1000)}});
    if (element != "skipped")
      reason.prepend_attribute("type") = std::string{to_string(one.verdict)}.c_str();
    reason.text() = body.c_str();
  }
  if (element.empty() || element == "skipped")
    add_element(test, "system-out", {}).text() = body.c_str();
}

// Some servers show only the body, so the reason is there too.
JunitCase junit_case_for(std::string name, Verdict verdict, const std::string& reason,
                         const std::string& details = {}) {
  return {std::move(name), verdict, reason, reason + "\n" + details};
}

// Servers follow a test by its name, and fold those that share one.
void number_namesakes(std::vector<JunitCase>& cases) {
  std::set<std::string> taken;
  for (JunitCase& one : cases) taken.insert(one.name = xml_characters(one.name));
  std::map<std::string, int> uses;
  for (JunitCase& one : cases) {
    int& nth = uses[one.name];
    if (++nth == 1) continue;
    while (!taken.insert(fmt::format("{} #{}", one.name, nth)).second) ++nth;
    one.name += fmt::format(" #{}", nth);
  }
}

std::string junit_document(const std::string& scenario, std::vector<JunitCase> cases) {
  number_namesakes(cases);
  std::map<std::string_view, std::size_t> counts;
  Duration time{};
  for (const JunitCase& one : cases) {
    ++counts[junit_element(one.verdict)];
    time += one.time;
  }
  const auto with_totals = [&](pugi::xml_node parent, const char* element,
                               const std::string& name) {
    return add_element(parent, element,
                       {{"name", name},
                        {"tests", std::to_string(cases.size())},
                        {"failures", std::to_string(counts["failure"])},
                        {"errors", std::to_string(counts["error"])},
                        {"time", junit_time(time)}});
  };
  pugi::xml_document document;
  pugi::xml_node suite =
      with_totals(with_totals(document.root(), "testsuites", "notspot"), "testsuite", scenario);
  suite.append_attribute("skipped") = counts["skipped"];
  for (const JunitCase& one : cases) add_junit_case(suite, scenario, one);
  std::ostringstream out;
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  document.save(out, "  ", pugi::format_indent | pugi::format_no_declaration);
  return out.str();
}

JunitCase junit_case_of(const CampaignResults& results, const SummaryOptions& options,
                        const Record& record) {
  JunitCase one{.name = record.name, .verdict = record.judgement.verdict, .time = record.execution};
  std::vector<std::string> causes;
  if (!cause_of(record).empty()) {
    const QuotingMessage cause = split_off_output(cause_of(record));
    causes.emplace_back(cause.text);
    // The message is one line, and a traceback's last says most.
    if (!cause.lines.empty()) causes.back() += fmt::format(" … {}", cause.lines.back());
    one.details = cause_of(record) + "\n";
  }
  for (const Finding& finding : record.judgement.findings) {
    const std::string_view check = to_string(finding.check);
    if (finding.verdict == one.verdict)
      causes.push_back(fmt::format("{}: {}", check, finding.summary));
    one.details += fmt::format("{}: {}: {}\n", check, to_string(finding.verdict), finding.summary);
  }
  one.message = joined(causes, "; ");
  if (one.verdict == Verdict::none || (causes.empty() && one.verdict != Verdict::pass)) {
    one.message = one.verdict == Verdict::none
                      ? "no check had anything to judge"
                      : fmt::format("the verdict was {}", to_string(one.verdict));
    one.details.insert(0, one.message + "\n");
  }
  one.details += "Replay: " + replay_command(results, options, record);
  return one;
}

Verdict never_skipped(Verdict verdict) {
  return verdict == Verdict::none ? Verdict::inconc : verdict;
}

}  // namespace

std::string campaign_junit(const CampaignResults& results, const SummaryOptions& options) {
  std::vector<JunitCase> cases;
  cases.reserve(results.records.size());
  for (const Record& record : results.records)
    cases.push_back(junit_case_of(results, options, record));
  const Outcome outcome = outcome_of(results);
  const auto shows = [](const JunitCase& one) { return one.verdict > Verdict::pass; };
  if (outcome.verdict != Verdict::pass && std::ranges::none_of(cases, shows))
    cases.push_back(junit_case_for("campaign", never_skipped(outcome.verdict), outcome.reason));
  const Caveats caveats = campaign_caveats(results);
  for (const CaveatTotal& total : caveats.totals())
    cases.push_back(junit_case_for(total.runs == 0 ? total.name : "not judged", Verdict::none,
                                   describe(total), total.remedy));
  return junit_document(results.scenario.name, std::move(cases));
}

std::string outcome_junit(const std::string& scenario, const std::string& name,
                          const Outcome& outcome, const std::string& details) {
  return junit_document(
      scenario, {junit_case_for(name, never_skipped(outcome.verdict), outcome.reason, details)});
}

}  // namespace notspot
