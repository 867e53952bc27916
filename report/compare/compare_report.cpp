#include "report/compare/compare_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/lists.h"
#include "base/text/text.h"
#include "base/text/units.h"
#include "base/version.h"
#include "report/digest.h"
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

// As the folders have them, so with the copies.
Campaigns stored_campaigns(const ComparedResults& comparison) {
  Campaigns campaigns = all_campaigns(comparison);
  for (const ComparedCampaign& copy : comparison.copies) campaigns.push_back(&copy);
  return campaigns;
}

std::string note_on_copies(const ComparedResults& comparison) {
  const Campaigns copies = pointers_to(comparison.copies);
  return fmt::format(
      "{} of the {} repeat others, since only the strategy 'rules' reads rules. The tables count "
      "them once, and leave out {}.",
      copies.size(), counted(comparison.campaigns.size() + copies.size(), "campaign"),
      counted(runs_that_gave(copies, {}), "run"));
}

ReportTable sweep_table(const ComparedResults& comparison) {
  using enum ReportColumn::Format;
  ReportTable table{"sweep",
                    "What the labels stand for",
                    "",
                    {{"folder", "folder", text},
                     {"key", "key", text},
                     {"label", "label", text},
                     {"value", "value", text}}};
  for (const ComparedFolder& folder : comparison.folders)
    for (const Setting& setting : folder.swept)
      if (setting.is_labelled())
        table.rows.push_back(ReportRow{{folder.name, setting.key, setting.label, setting.yaml}});
  return table;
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
  for (const Verdict verdict : verdict_columns)
    table.columns.push_back({std::string{to_string(verdict)}, std::string{to_string(verdict)}});
  table.columns.push_back({"verdict", "verdict", text});
  table.columns.push_back({"repeated_runs", "runs left out as repeats"});
  for (std::size_t i = 0; i < comparison.folders.size(); ++i) {
    const ComparedFolder& folder = comparison.folders[i];
    Campaigns own = stored_campaigns(comparison);
    Campaigns copies = pointers_to(comparison.copies);
    for (Campaigns* campaigns : {&own, &copies})
      std::erase_if(*campaigns, [&](const ComparedCampaign* c) { return c->point->folder != i; });
    ReportRow row{{folder.name, folder.study, folder.versions}};
    row.count(folder.finished).count(folder.planned).count(runs_that_gave(own, {}));
    for (const Verdict verdict : verdict_columns) row.count(runs_that_gave(own, verdict));
    table.rows.push_back(row.text(to_string(folder.verdict)).count(runs_that_gave(copies, {})));
  }
  ReportSection section{
      .id = "sources", .title = "Sources", .tables = {std::move(table), sweep_table(comparison)}};
  if (!comparison.copies.empty()) section.findings.push_back(note_on_copies(comparison));
  return section;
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

std::string findings_markup(const ReportSection& section) {
  if (section.findings.empty()) return "";
  std::string out = "<ul class=\"found\">";
  for (std::size_t i = 0; i < std::min(section.findings.size(), most_findings); ++i)
    out += "<li>" + markup_text(section.findings[i]) + "</li>";
  if (section.findings.size() > most_findings) out += "<li>The tables have the rest.</li>";
  return out + "</ul>\n";
}

std::string figures_markup(const ReportSection& section, std::size_t first, std::size_t end) {
  std::string out = "<div class=\"charts\">";
  for (std::size_t i = first; i < std::min(end, section.figures.size()); ++i)
    out += fmt::format("<figure><p class=\"downloads\">{}</p>{}</figure>\n",
                       download_link("SVG", fmt::format("{}-{}.svg", section.id, i + 1),
                                     "image/svg+xml", section.figures[i]),
                       section.figures[i]);
  return out + "</div>\n";
}

std::string answer_markup(const ReportSection& section) {
  return fmt::format("<div id=\"answer\"><h2>{}</h2><p class=\"answer\">{}</p>\n{}{}</div>\n",
                     markup_text(section.question), markup_text(section.answer),
                     figures_markup(section, 0, 1), findings_markup(section));
}

std::string section_markup(const ReportSection& section) {
  std::string out = fmt::format("<section id=\"{}\"><h2>{}</h2>\n", section.id, section.title);
  if (section.answer.empty()) out += findings_markup(section);
  out += figures_markup(section, section.answer.empty() ? 0 : 1, section.figures.size());
  for (const ReportTable& table : section.tables)
    if (!table.rows.empty()) out += table_html(table);
  return out + "</section>\n";
}

std::string compare_header(const ComparedResults& comparison, const std::string& title,
                           const std::vector<ReportSection>& sections) {
  const Campaigns campaigns = stored_campaigns(comparison);
  std::string out = fmt::format(
      "<header class=\"light-only\"><p class=\"faint\">notspot comparison</p><h1>{}</h1>\n",
      markup_text(title));
  for (const ComparedFolder& folder : comparison.folders)
    if (folder.finished < folder.planned)
      out += fmt::format("<p class=\"outcome inconc\">{} is unfinished: {} of {} done.</p>",
                         markup_text(folder.name), folder.finished,
                         counted(folder.planned, "campaign"));
  for (const ReportSection& section : sections)
    if (!section.answer.empty()) out += answer_markup(section);
  const auto tile = [](std::string_view name, std::size_t figure, const std::string& detail) {
    return page_tile(name, std::to_string(figure), detail);
  };
  const std::size_t models = group_by(campaigns, {"model"}).size();
  const FactorKeys factors = differing_factors(campaigns);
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
  out += "</div>";
  if (!comparison.copies.empty()) out += note_paragraph(note_on_copies(comparison));
  return out + "</header>\n";
}

}  // namespace

std::vector<ReportSection> compare_sections(const ComparedResults& comparison) {
  const Campaigns all = all_campaigns(comparison);
  const Campaigns run = with_runs(all);
  Campaigns generated = all;  // Only a process has a suite to generate, and zones to cover.
  std::erase_if(generated, [](auto* campaign) { return campaign->point->process->steps.empty(); });
  std::vector<ReportSection> sections;
  sections.push_back(yield_section(run));
  sections.push_back(changes_section(comparison));
  sections.push_back(unjudged_section(comparison));
  sections.push_back(measurements_section(comparison));
  sections.push_back(suites_section(generated));
  // With scattered defects there are many points, and one strategy's curves say little.
  Campaigns ordered = run;
  if (group_by(run, {"strategy"}).size() < 2)
    std::erase_if(ordered, [](auto* campaign) { return campaign->has_scattered_defects(); });
  sections.push_back(strategies_section(ordered));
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
                  compare_header(comparison, title, sections), links, body, version()),
      {.style = compare_style_sheet(), .script = compare_script()});
}

nlohmann::ordered_json compare_findings_json(const std::vector<ReportSection>& sections) {
  auto findings = nlohmann::ordered_json::object();
  for (const ReportSection& section : sections) {
    std::vector<std::string> sentences = section.findings;
    if (!section.answer.empty()) sentences.insert(sentences.begin(), section.answer);
    findings[section.id] = sentences;
  }
  return findings;
}

nlohmann::ordered_json compare_tables_json(const std::vector<ReportSection>& sections) {
  auto tables = nlohmann::ordered_json::object();
  for (const ReportSection& section : sections)
    for (const ReportTable& table : section.tables) tables[table.id] = table_json(table);
  return tables;
}

}  // namespace notspot
