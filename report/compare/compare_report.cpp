#include "report/compare/compare_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text/text.h"
#include "base/text/units.h"
#include "base/version.h"
#include "report/page/html.h"
#include "report/presentation.h"
#include "report/quoting.h"

namespace notspot {
namespace {

constexpr std::size_t most_findings = 12;

std::size_t runs_that_gave(const Campaigns& campaigns, std::optional<Verdict> verdict) {
  std::size_t count = 0;
  for (const ComparedCampaign* campaign : campaigns)
    count += verdict ? std::ranges::count(campaign->runs, *verdict, &ComparedRun::verdict)
                     : std::ssize(campaign->runs);
  return count;
}

ReportSection sources_section(const ComparedResults& comparison) {
  using enum ReportColumn::Format;
  ReportTable table{"folders",
                    "Folders",
                    "",
                    {{"folder", "folder", text},
                     {"study", "study", text},
                     {"versions", "made with", text},
                     {"done", "campaigns"},
                     {"total", "of"},
                     {"runs", "runs"}}};
  constexpr std::array verdicts{Verdict::pass, Verdict::fail, Verdict::inconc, Verdict::none,
                                Verdict::error};
  for (const Verdict verdict : verdicts)
    table.columns.push_back({std::string{to_string(verdict)}, std::string{to_string(verdict)}});
  table.columns.push_back({"verdict", "verdict", text});
  for (std::size_t i = 0; i < comparison.folders.size(); ++i) {
    const ComparedFolder& folder = comparison.folders[i];
    Campaigns own = all_campaigns(comparison);
    std::erase_if(own, [&](const ComparedCampaign* c) { return c->point->folder != i; });
    ReportRow row{{folder.name, folder.study, folder.versions}};
    row.count(folder.finished).count(folder.planned).count(runs_that_gave(own, {}));
    for (const Verdict verdict : verdicts) row.count(runs_that_gave(own, verdict));
    table.rows.push_back(row.text(to_string(folder.verdict)));
  }
  return {.id = "sources", .title = "Sources", .tables = {std::move(table)}};
}

ReportSection unjudged_section(const ComparedResults& comparison) {
  using enum ReportColumn::Format;
  ReportTable table{"caveats",
                    "By folder",
                    "What the verdicts do not vouch for.",
                    {{"folder", "folder", text},
                     {"message", "what", text},
                     {"runs", "in runs"},
                     {"count", "how many"},
                     {"remedy", "remedy", text}}};
  for (const ComparedFolder& folder : comparison.folders)
    for (const CaveatTotal& total : folder.caveats.totals())
      table.rows.push_back(ReportRow{{folder.name}}
                               .text(total.message)
                               .count(total.runs)
                               .count(total.count)
                               .text(total.remedy));
  return {.id = "not-judged", .title = "Not judged", .tables = {std::move(table)}};
}

bool has_content(const ReportSection& section) {
  return !section.findings.empty() ||
         std::ranges::any_of(section.tables, [](auto& table) { return !table.rows.empty(); });
}

std::string section_markup(const ReportSection& section) {
  std::string out = fmt::format("<section id=\"{}\"><h2>{}</h2>\n", section.id, section.title);
  if (!section.findings.empty()) {
    out += "<ul class=\"found\">";
    for (std::size_t i = 0; i < std::min(section.findings.size(), most_findings); ++i)
      out += "<li>" + markup_text(section.findings[i]) + "</li>";
    if (section.findings.size() > most_findings) out += "<li>The tables have the rest.</li>";
    out += "</ul>\n";
  }
  out += "<div class=\"charts\">";
  for (std::size_t i = 0; i < section.figures.size(); ++i)
    out += fmt::format("<figure><p class=\"downloads\">{}</p>{}</figure>\n",
                       download_link("SVG", fmt::format("{}-{}.svg", section.id, i + 1),
                                     "image/svg+xml", section.figures[i]),
                       section.figures[i]);
  out += "</div>\n";
  for (const ReportTable& table : section.tables)
    if (!table.rows.empty()) out += table_html(table);
  return out + "</section>\n";
}

std::string compare_header(const ComparedResults& comparison, const std::string& title) {
  const Campaigns campaigns = all_campaigns(comparison);
  std::string out = fmt::format("<header><p class=\"faint\">notspot comparison</p><h1>{}</h1>\n",
                                markup_text(title));
  for (const ComparedFolder& folder : comparison.folders)
    if (folder.finished < folder.planned)
      out += fmt::format("<p class=\"outcome inconc\">{} is unfinished: {} of {} done.</p>",
                         markup_text(folder.name), folder.finished,
                         counted(folder.planned, "campaign"));
  const auto tile = [](std::string_view name, std::size_t figure, const std::string& detail) {
    return page_tile(name, std::to_string(figure), detail);
  };
  const std::size_t models = group_by(campaigns, {"model"}).size();
  const FactorKeys factors =
      without(varying_factors(campaigns), models > 1 ? FactorKeys{} : FactorKeys{"model"});
  const std::size_t runs = runs_that_gave(campaigns, {});
  out += "<div class=\"tiles\">";
  out +=
      tile(runs == 0 ? "Suites" : "Campaigns", campaigns.size(),
           counted(models, "model") + ", " + counted(group_by(campaigns, {"seed"}).size(), "seed"));
  if (runs > 0)
    out += tile("Runs", runs,
                fmt::format("{} failed, {} inconclusive, {} in error",
                            runs_that_gave(campaigns, Verdict::fail),
                            runs_that_gave(campaigns, Verdict::inconc),
                            runs_that_gave(campaigns, Verdict::error)));
  out += tile("Factors that vary", factors.size(), abridged(factors, 6));
  return out + "</div></header>\n";
}

}  // namespace

std::vector<ReportSection> compare_sections(const ComparedResults& comparison) {
  const Campaigns all = all_campaigns(comparison);
  const Campaigns run = with_runs(all);
  Campaigns generated = all;  // Only a process has a suite to generate, and zones to cover.
  std::erase_if(generated, [](auto* campaign) { return campaign->point->process->steps.empty(); });
  std::vector<ReportSection> sections;
  sections.push_back(changes_section(comparison));
  sections.push_back(unjudged_section(comparison));
  sections.push_back(suites_section(generated));
  sections.push_back(strategies_section(run));
  sections.push_back(defects_section(run));
  sections.push_back(execution_section(with_runs(generated)));
  if (with_runs(generated).empty()) sections.back().findings.clear();
  sections.push_back(sources_section(comparison));
  return sections;
}

std::string compare_page(const ComparedResults& comparison,
                         const std::vector<ReportSection>& sections) {
  std::vector<std::string> names;
  names.reserve(comparison.folders.size());
  for (const ComparedFolder& folder : comparison.folders)
    names.push_back(comparison.folders.size() == 1 && !folder.study.empty() ? folder.study
                                                                            : folder.name);
  const std::string title = abridged(names, 3);

  std::string links;
  std::string body;
  const auto add = [&](std::string_view id, std::string_view name, const std::string& markup) {
    links += fmt::format("<a href=\"#{}\">{}</a>", id, name);
    body += markup;
  };
  for (const ReportSection& section : sections) {
    if (&section == &sections.back())
      add("processes", "Processes and test cases",
          "<section id=\"processes\"><h2>Processes and test cases</h2>\n"
          "<noscript><p class=\"note\">The slider and the choice of a test case need "
          "JavaScript.</p></noscript>" +
              explorer_markup(comparison) + "</section>\n");
    if (has_content(section)) add(section.id, section.title, section_markup(section));
  }
  return html_document(
      title + " - notspot comparison",
      fmt::format("{}<nav>{}</nav>\n<main>\n{}</main>\n<footer>Made by notspot {}</footer>\n",
                  compare_header(comparison, title), links, body, version()),
      {.style = compare_style_sheet(), .script = compare_script()});
}

nlohmann::ordered_json compare_tables_json(const std::vector<ReportSection>& sections) {
  auto tables = nlohmann::ordered_json::object();
  for (const ReportSection& section : sections)
    for (const ReportTable& table : section.tables) tables[table.id] = table_json(table);
  return tables;
}

}  // namespace notspot
