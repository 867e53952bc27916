#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.h"
#include "base/version.h"
#include "report/exploration.h"
#include "report/map/run_map.h"
#include "report/page/availability.h"
#include "report/page/html.h"
#include "report/page/process_section.h"
#include "report/page/runs.h"
#include "report/page/trouble_cards.h"
#include "report/presentation.h"
#include "report/quoting.h"
#include "report/terminal.h"

namespace notspot {
namespace {

std::string process_tiles(const Scenario& scenario, const Digest& digest) {
  const std::size_t unreachable = unreachable_limited_parts(scenario.process, digest.zones).size();
  std::string out = page_tile(
      "Coverage executed", coverage_phrase(digest.executed, criteria_of(scenario)),
      fmt::format(
          "in {}{}", counted(digest.zones.zones.size(), "zone"),
          unreachable == 0 ? "" : "; " + counted(unreachable, "limited part") + " unreachable"));
  const auto judged = std::ranges::count_if(digest.checks, [](const CheckDigest& check) {
    return check.runs.of(Verdict::pass) + check.runs.of(Verdict::fail) > 0;
  });
  const std::size_t off = scenario.expect.off.size();
  return out + page_tile("Checks that judged",
                         fmt::format("{} of {}", judged, digest.checks.size() + off),
                         off == 0 ? "none is switched off" : fmt::format("{} switched off", off));
}

std::string exploration_section(const CampaignResults& results) {
  const Exploration exploration = exploration_of(results);
  std::string out;
  const auto add = [&](const std::string& title, const std::vector<std::string>& phrases) {
    if (phrases.empty()) return;
    out += "<h3>" + title + "</h3><ul>";
    for (const std::string& phrase : phrases) out += "<li>" + markup_text(phrase) + "</li>";
    out += "</ul>\n";
  };
  add("Tried", exploration.tried);
  add("Not tried", exploration.not_tried);
  return out.empty() ? out : "<section id=\"explored\"><h2>Explored</h2>\n" + out + "</section>\n";
}

std::string checks_section(const CampaignResults& results, const Digest& digest) {
  std::string out =
      "<section id=\"checks\"><h2>Checks</h2>\n<table class=\"checks\">"
      "<thead><tr><th>Check</th><th>Question</th><th>Verdict</th>";
  for (const Verdict verdict : verdict_columns)
    out += fmt::format("<th class=\"count\">{}</th>", to_string(verdict));
  out += "</tr></thead>\n";
  for (const CheckDigest& check : digest.checks) {
    out += fmt::format("<tr><th>{}</th><td>{}", markup_text(check.info.name),
                       markup_text(check.info.question));
    if (!check.why_idle.empty()) out += note_paragraph("Judged nothing: " + check.why_idle + ".");
    out += "</td><td>" + verdict_badge(check.verdict) + "</td>";
    for (const Verdict verdict : verdict_columns) {
      const std::size_t runs = check.runs.of(verdict);
      out += runs == 0 ? "<td class=\"count faint\">·</td>"
                       : fmt::format("<td class=\"count {}\">{}</td>", to_string(verdict), runs);
    }
    out += "</tr>\n";
  }
  out += "</table>\n";
  if (const auto off = checks_switched_off(results.scenario.expect); !off.empty())
    out += note_paragraph("Switched off: " + joined(off) + ".");
  return out +
         note_paragraph(
             "The figures count runs. inconc: the run ended before the answer could be known. "
             "none: there was nothing to judge. error: the harness failed.") +
         "</section>\n";
}

std::string page_footer(const Scenario& scenario) {
  std::string source = shell_path(scenario.source.file);
  for (const std::string& setting : scenario.source.overrides)
    source += " --set " + shell_word(setting);
  return fmt::format("<footer>Made by notspot {} from <code>{}</code></footer>\n", version(),
                     markup_text(source));
}

}  // namespace

std::string page_tile(std::string_view title, std::string_view figure, std::string_view detail) {
  return fmt::format("<div><span>{}</span><b>{}</b><span>{}</span></div>\n", title,
                     markup_text(figure), markup_text(detail));
}

std::string framed_page(const CampaignResults& results, const SummaryOptions& options,
                        const Digest& digest, const PageParts& parts) {
  const Scenario& scenario = results.scenario;
  const Verdict verdict = digest.outcome.verdict;
  const std::string header = fmt::format(
      "<header><p class=\"faint\">notspot report</p><h1>{}</h1>\n"
      "<p class=\"outcome {}\"><b>{} {}</b> {}</p>\n<div class=\"tiles\">\n{}{}</div></header>\n",
      markup_text(scenario.name), to_string(verdict), verdict_sign(verdict), headline_word(verdict),
      markup_text(parts.outcome),
      page_tile("Runs", std::to_string(results.records.size()),
                fmt::format("from {}; {}", counted(results.trials.size(), "trial"),
                            ending_phrase(results))),
      parts.tiles);
  const std::set<std::size_t> shown = runs_to_show(results, digest);
  return html_document(
      fmt::format("{}: {} - notspot", headline_word(verdict), scenario.name),
      header +
          (parts.main_class.empty() ? "<main>\n" : "<main class=\"" + parts.main_class + "\">\n") +
          troubles_section(results, options, digest, shown) +
          caveats_section(results, digest.caveats, shown) + parts.sections + "</main>\n" +
          page_footer(scenario),
      {.script = has_places(scenario) ? map_script() : ""});
}

std::string process_page(const CampaignResults& results, const SummaryOptions& options) {
  const Scenario& scenario = results.scenario;
  const Digest digest = digest_of(results);
  const std::set<std::size_t> shown = runs_to_show(results, digest);
  Availability availability{scenario};
  const std::string runs = runs_section(results, options, digest, shown, &availability);
  return framed_page(
      results, options, digest,
      {outcome_phrase(digest, criteria_of(scenario)),
       process_tiles(scenario, digest) +
           page_tile("Simulated time", format_duration(digest.simulated),
                     fmt::format("strategy {}, seed {}", results.strategy, results.seed)),
       exploration_section(results) + checks_section(results, digest) +
           process_section(results, digest, shown) + availability.section(results.records.size()) +
           runs});
}

}  // namespace notspot
