#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.h"
#include "base/version.h"
#include "report/exploration.h"
#include "report/page/html.h"
#include "report/page/runs.h"
#include "report/presentation.h"
#include "report/process_graph.h"
#include "report/quoting.h"
#include "report/terminal.h"
#include "report/zones_listing.h"

namespace notspot {
namespace {

constexpr std::size_t most_listed = 40;

constexpr std::string_view graph_legend = R"(<ul class="legend">
<li><i class="key node limited"></i>limited step, with its outage</li>
<li><i class="key dashed"></i>limited transition</li>
<li><i class="key node zone"></i>zone</li>
<li><b>entry</b> the link is cut as it begins</li>
<li><b>exit</b> the link returns as it ends</li>
<li><svg class="key" viewBox="0 0 26 14"><path d="M1 7l5-6h14l5 6-5 6H6z"/></svg>decision point</li>
<li><i class="key node start"></i>start</li>
<li><i class="key node end"></i>end</li>
<li><i class="key node unreachable"></i>on no path from start to end</li>
</ul>
)";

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

std::string run_link(const Record& record, const std::set<std::size_t>& shown) {
  if (!shown.contains(record.number)) return std::to_string(record.number);
  return fmt::format(R"(<a href="#run-{0}">{0}</a>)", record.number);
}

std::string trouble_card(const CampaignResults& results, const SummaryOptions& options,
                         const Trouble& trouble, const std::set<std::size_t>& shown) {
  const Record& example = *trouble.example;
  std::string out = fmt::format(
      "<article class=\"trouble {}\"><h3>{} {}</h3>\n<p>In <a href=\"#run-{}\">run {} "
      "({})</a>:</p><ul>",
      to_string(trouble.verdict), verdict_sign(trouble.verdict),
      markup_text(trouble_title(trouble)), example.number, example.number,
      markup_text(example.name));
  for (const std::string& cause : trouble_causes(trouble))
    out += "<li>" + markup_with_output(cause) + "</li>";
  out += "</ul>" + command_block(replay_command(results, options, example));
  if (const auto shrunk = options.shrunk.find(example.number); shrunk != options.shrunk.end())
    out += "<p>Shrunk to " + markup_text(shrunk->second.size) + ":</p>" +
           command_block(shrunk->second.command);
  std::vector<std::string> others;
  for (const Record* run : trouble.runs)
    if (run != &example) others.push_back(run_link(*run, shown));
  if (!others.empty())
    out += fmt::format("<p class=\"faint\">Likewise {} {}</p>", others.size() == 1 ? "run" : "runs",
                       abridged(others, most_listed));
  return out + "</article>\n";
}

std::string troubles_section(const CampaignResults& results, const SummaryOptions& options,
                             const Digest& digest, const std::set<std::size_t>& shown) {
  if (digest.troubles.empty()) return {};
  std::string out = "<section id=\"failures\"><h2>What went wrong</h2>\n";
  for (std::size_t i = 0; i < std::min(digest.troubles.size(), most_listed); ++i)
    out += trouble_card(results, options, digest.troubles[i], shown);
  if (digest.troubles.size() > most_listed)
    out += note_paragraph("The runs below hold " +
                          counted(digest.troubles.size() - most_listed, "more group") + ".");
  return out + "</section>\n";
}

std::string caveats_section(const Caveats& caveats) {
  if (caveats.totals().empty()) return {};
  return "<section id=\"caveats\"><h2>Not judged</h2>\n" + caveat_list(caveats) + "</section>\n";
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

std::string listed(std::string_view term, const std::vector<std::string>& names) {
  if (names.empty()) return {};
  std::vector<std::string> items;
  items.reserve(names.size());
  for (const std::string& name : names) items.push_back("<span>" + markup_text(name) + "</span>");
  return fmt::format("<dt>{}</dt><dd>{}</dd>", term, abridged(items, most_listed));
}

std::string zones_and_coverage(const Scenario& scenario, const Digest& digest) {
  const Process& process = scenario.process;
  const Zones& zones = digest.zones;
  std::string out = fmt::format(
      "<h3>Coverage</h3><dl><dt>Criterion</dt><dd>{}, at threshold {}</dd>"
      "<dt>Planned</dt><dd>{}, in {} of {}</dd><dt>Executed</dt><dd>{}</dd>{}{}{}{}{}{}{}</dl>\n",
      to_string(criteria_of(scenario)), scenario.threshold,
      coverage_phrase(digest.planned, criteria_of(scenario)),
      counted(digest.test_cases, "test case"), counted(digest.total_steps, "step"),
      coverage_phrase(digest.executed, criteria_of(scenario)),
      listed("Missing", digest.executed.missing),
      listed("Limited but never entered", digest.not_entered),
      listed("Ruled out by guards", guarded_names(process, zones)),
      listed("Variables", notes_on_variables(zones)),
      listed("Limited but unreachable", unreachable_limited_parts(process, zones)),
      listed("Never reached", step_names(process, zones.unreachable.cut_off)),
      listed("Reach no end", step_names(process, zones.unreachable.dead_ends)));
  for (std::size_t i = 0; i < std::min(zones.zones.size(), most_listed); ++i) {
    const Zone& zone = zones.zones[i];
    out += fmt::format("<h3>Zone {} <span class=\"faint\">{}</span></h3><dl>{}{}{}</dl>\n", i + 1,
                       counted(zone.pairs.size(), "feasible pair"),
                       listed("Steps", step_names(process, zone.steps)),
                       listed("Entries", step_names(process, zone.entries)),
                       listed("Exits", step_names(process, zone.exits)));
  }
  if (zones.zones.size() > most_listed)
    out += note_paragraph("And " + counted(zones.zones.size() - most_listed, "more zone") + ".");
  return out;
}

std::string process_section(const Scenario& scenario, const Digest& digest) {
  const Drawing drawing =
      process_svg(scenario.process, digest.zones, {}, {.time_limit = std::chrono::seconds{5}});
  // A large graph scrolls, since shrinking it to fit would leave nothing to read.
  constexpr std::size_t most_fitted_steps = 50;
  const std::string_view size =
      scenario.process.steps.size() > most_fitted_steps ? " class=\"large\"" : "";
  const std::string figure = drawing.svg.empty()
                                 ? note_paragraph("No graph. " + drawing.why_not)
                                 : fmt::format("<figure{}><div class=\"graph\">{}</div>{}</figure>",
                                               size, drawing.svg, graph_legend);
  return fmt::format(
      "<section id=\"process\"><h2>Process</h2>\n<div class=\"process\">{}<div>{}</div></div>"
      "</section>\n",
      figure, zones_and_coverage(scenario, digest));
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
  return html_document(
      fmt::format("{}: {} - notspot", headline_word(verdict), scenario.name),
      header +
          (parts.main_class.empty() ? "<main>\n" : "<main class=\"" + parts.main_class + "\">\n") +
          troubles_section(results, options, digest, runs_to_show(results, digest)) +
          caveats_section(digest.caveats) + parts.sections + "</main>\n" + page_footer(scenario));
}

std::string process_page(const CampaignResults& results, const SummaryOptions& options) {
  const Scenario& scenario = results.scenario;
  const Digest digest = digest_of(results);
  return framed_page(
      results, options, digest,
      {outcome_phrase(digest, criteria_of(scenario)),
       process_tiles(scenario, digest) +
           page_tile("Simulated time", format_duration(digest.simulated),
                     fmt::format("strategy {}, seed {}", results.strategy, results.seed)),
       exploration_section(results) + checks_section(results, digest) +
           process_section(scenario, digest) +
           runs_section(results, options, digest, runs_to_show(results, digest))});
}

}  // namespace notspot
