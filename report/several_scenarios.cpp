// A campaign over several scenarios is reported part by part.
#include <fmt/core.h>

#include "base/text/text.h"
#include "report/page/html.h"
#include "report/presentation.h"
#include "report/quoting.h"
#include "report/terminal.h"
#include "results/folder_layout.h"
#include "results/parts.h"

namespace notspot {
namespace {

void add_part_coverage(Coverage& all, const Coverage& own, const Scenario& scenario) {
  for (const CoverageItem& item : own.covered)
    all.covered.push_back(name_in_campaign(scenario, item));
  for (const CoverageItem& item : own.missing)
    all.missing.push_back(name_in_campaign(scenario, item));
}

}  // namespace

void digest_parts(Digest& digest, const CampaignResults& results) {
  for_each_part(results, [&](const CampaignResults& part) {
    Digest own;
    digest_process(own, part);
    add_part_coverage(digest.planned, own.planned, part.scenario);
    add_part_coverage(digest.executed, own.executed, part.scenario);
    for (const std::string& name : own.not_entered)
      digest.not_entered.push_back(name_in_campaign(part.scenario, name));
  });
}

std::string parts_summary(const CampaignResults& results, const SummaryOptions& options) {
  const Terminal terminal{options.colour};
  std::string out;
  for_each_part(results,
                [&](const CampaignResults& part) { out += process_summary(part, options) + "\n"; });
  out += terminal.bold(fmt::format("All {} scenarios", results.further.size() + 1)) +
         fmt::format(": {}; {}\n", counted(results.records.size(), "run"), ending_phrase(results));
  const std::filesystem::path page = results.folder / report_file;
  if (std::error_code unreadable; std::filesystem::exists(page, unreadable))
    out += "Report: " + printable(page.string()) + "\n";
  const Outcome outcome = outcome_of(results);
  return out + "\n" + terminal.verdict_line(outcome.verdict, outcome.reason);
}

std::string parts_page(const CampaignResults& results, const SummaryOptions& /*options*/) {
  std::string rows;
  for_each_part(results, [&](const CampaignResults& part) {
    const Outcome outcome = outcome_of(part);
    rows += fmt::format(
        "<tr><th><a href=\"{}\">{}</a></th><td>{}</td><td "
        "class=\"count\">{}</td><td>{}</td></tr>\n",
        (part.part_folder / report_file).string(), markup_text(part.scenario.name),
        verdict_badge(outcome.verdict), part.records.size(), markup_text(outcome.reason));
  });
  const Outcome outcome = outcome_of(results);
  const std::string title = counted(results.further.size() + 1, "scenario");
  return html_document(
      fmt::format("{}: {} - notspot", headline_word(outcome.verdict), title),
      fmt::format(
          "<header><p class=\"faint\">notspot report</p><h1>{}</h1>\n"
          "<p class=\"outcome {}\"><b>{} {}</b> {}</p></header>\n"
          "<main><section><h2>Scenarios</h2>\n<table><thead><tr><th>Report</th>"
          "<th>Verdict</th><th class=\"count\">Runs</th><th>Why</th></tr></thead>\n{}</table>"
          "</section></main>\n",
          title, to_string(outcome.verdict), verdict_sign(outcome.verdict),
          headline_word(outcome.verdict), markup_text(outcome.reason), rows));
}

}  // namespace notspot
