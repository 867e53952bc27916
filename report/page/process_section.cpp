#include "report/page/process_section.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/lists.h"
#include "base/text/text.h"
#include "report/page/html.h"
#include "report/page/trouble_cards.h"
#include "report/process_graph.h"
#include "report/quoting.h"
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
{}</ul>
)";

std::string listed(std::string_view term, const std::vector<std::string>& names) {
  if (names.empty()) return {};
  const auto items =
      mapped(names, [](auto& name) { return "<span>" + markup_text(name) + "</span>"; });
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

std::string goals_table(const Digest& digest, const std::set<std::size_t>& shown) {
  constexpr std::size_t most_goals = 500;
  constexpr std::size_t most_unfolded = 30;
  std::vector<CoverageItem> goals = digest.executed.missing;
  goals.insert(goals.end(), digest.executed.covered.begin(), digest.executed.covered.end());
  if (goals.empty()) return {};
  const std::set<CoverageItem> planned{digest.planned.covered.begin(),
                                       digest.planned.covered.end()};
  std::string rows;
  for (std::size_t i = 0; i < std::min(goals.size(), most_goals); ++i) {
    const auto runs = digest.runs_by_goal.find(goals[i]);
    const std::string by =
        runs != digest.runs_by_goal.end()          ? run_links(runs->second, shown)
        : digest.crossed_online.contains(goals[i]) ? "<b>not executed:</b> no link went down in it"
        : planned.contains(goals[i])               ? "<b>not executed:</b> no run got through it"
                                                   : "<b>not executed:</b> no test case has it";
    rows += fmt::format("<tr><td>{}</td><td>{}</td></tr>\n", markup_text(goals[i]), by);
  }
  return fmt::format(
      "<details id=\"goals\"{}><summary>Each goal, with the runs that executed it</summary>"
      "<table>{}</table>{}</details>\n",
      goals.size() <= most_unfolded ? " open" : "", rows,
      goals.size() > most_goals
          ? note_paragraph("And " + counted(goals.size() - most_goals, "more goal") + ".")
          : "");
}

// Paper cannot scroll, so a large graph is printed in pieces that overlap a little.
std::string printed_pieces(const std::string& svg) {
  constexpr double across = 720;  // In Graphviz's points, for a print at two thirds of the size.
  constexpr double overlap = 40;
  constexpr int most_pieces = 40;
  const auto size = [&](const std::string& side) {
    return std::strtod(svg.c_str() + svg.find(side) + side.size(), nullptr);
  };
  const double down = std::min(960.0, size("height=\"") + overlap);
  const int columns = static_cast<int>(std::ceil(size("width=\"") / (across - overlap)));
  const int rows = static_cast<int>(std::ceil(size("height=\"") / (down - overlap)));
  if (rows * columns > most_pieces) return {};
  std::string pieces;
  for (int row = 0; row < rows; ++row)
    for (int column = 0; column < columns; ++column)
      pieces += fmt::format(
          R"(<div class="piece"><p class="note">Row {} of {}, column {} of {}</p><svg viewBox="{} {} {} {}"><use href="#graph0"/></svg></div>)",
          row + 1, rows, column + 1, columns, column * (across - overlap), row * (down - overlap),
          across, down);
  return pieces;
}

std::string graph_figure(const CampaignResults& results, const Digest& digest) {
  constexpr std::size_t most_legible_steps = 50;
  const Process& process = results.scenario.process;
  const auto failure = std::ranges::find(digest.troubles, Verdict::fail, &Trouble::verdict);
  std::optional<Path> path;
  std::string of_path;
  if (failure != digest.troubles.end()) {
    path = results.trials.at(failure->example->trial).test.path;
    of_path = fmt::format(
        R"(<li><i class="key path"></i>the path of <a href="#run-{0}">run {0}</a>, which failed</li>)",
        failure->example->number);
  }
  const Drawing drawing =
      process_svg(process, digest.zones, path, {.time_limit = std::chrono::seconds{5}});
  if (drawing.svg.empty()) return note_paragraph("No graph. " + drawing.why_not);
  const std::string legend = fmt::format(graph_legend, of_path);
  if (process.steps.size() <= most_legible_steps)
    return fmt::format("<figure><div class=\"graph\">{}</div>{}</figure>", drawing.svg, legend);
  return fmt::format(
      R"(<figure class="large"><input type="checkbox" id="full-size"><label for="full-size">Full size</label>)"
      R"(<div class="graph">{}</div>{}{}</figure>)",
      drawing.svg, legend, printed_pieces(drawing.svg));
}

}  // namespace

std::string process_section(const CampaignResults& results, const Digest& digest,
                            const std::set<std::size_t>& shown) {
  return fmt::format(
      "<section id=\"process\"><h2>Process</h2>\n<div class=\"process\">{}<div>{}</div></div>{}"
      "</section>\n",
      graph_figure(results, digest), zones_and_coverage(results.scenario, digest),
      goals_table(digest, shown));
}

}  // namespace notspot
