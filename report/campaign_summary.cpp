#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.h"
#include "model/field/field_outages.h"
#include "report/digest.h"
#include "report/exploration.h"
#include "report/presentation.h"
#include "report/quoting.h"
#include "report/terminal.h"
#include "report/zones_listing.h"
#include "results/folder_layout.h"
#include "results/parts.h"

namespace notspot {
namespace {

constexpr std::size_t topic_width = 10;
constexpr std::size_t most_names = 6;

std::string topic_line(const Terminal& terminal, std::string_view topic, std::string_view text) {
  return terminal.bold(fmt::format("{:<{}}", topic, topic_width)) + wrapped(text, topic_width);
}

std::string zone_lines(const Terminal& terminal, const Scenario& scenario, const Zones& zones) {
  constexpr std::size_t most_zones = 5;
  const Process& process = scenario.process;
  std::string out = topic_line(
      terminal, "Zones",
      fmt::format("{} at threshold {}, in {} and {}", counted(zones.zones.size(), "zone"),
                  scenario.threshold, counted(process.steps.size(), "step"),
                  counted(process.transitions.size(), "transition")));
  for (std::size_t i = 0; i < std::min(zones.zones.size(), most_zones); ++i) {
    const Zone& zone = zones.zones[i];
    out += topic_line(
        terminal, "",
        fmt::format("{}: {} ({}, {}, {})", i + 1, abridged(step_names(process, zone.steps), 4),
                    counted(zone.entries.size(), "entry", "entries"),
                    counted(zone.exits.size(), "exit"), counted(zone.pairs.size(), "pair")));
  }
  if (zones.zones.size() > most_zones)
    out += topic_line(terminal, "", fmt::format("and {} more", zones.zones.size() - most_zones));
  if (scenario.outages == OutageMode::field ||
      (zones.zones.empty() && scenario.outages == OutageMode::zones && has_field_outages(scenario)))
    out += topic_line(terminal, "", "the only outages are those of the geometry and the traces");
  return out;
}

std::string coverage_lines(const Terminal& terminal, const Scenario& scenario,
                           const Digest& digest) {
  std::string out = topic_line(
      terminal, "Coverage",
      fmt::format("planned {} ({}), in {} of {}",
                  coverage_phrase(digest.planned, criteria_of(scenario)),
                  to_string(criteria_of(scenario)), counted(digest.test_cases, "test case"),
                  counted(digest.total_steps, "step")));
  std::string executed = "executed " + coverage_phrase(digest.executed, criteria_of(scenario));
  if (!digest.executed.missing.empty())
    executed += "; missing: " + abridged(digest.executed.missing, most_names);
  out += topic_line(terminal, "", executed);
  if (!digest.not_entered.empty())
    out += topic_line(
        terminal, "",
        fmt::format("no run entered {}: {}", counted(digest.not_entered.size(), "limited part"),
                    abridged(digest.not_entered, most_names)));
  if (const auto guarded = guarded_names(scenario.process, digest.zones); !guarded.empty())
    out += topic_line(terminal, "", "ruled out by guards: " + abridged(guarded, most_names));
  if (const std::string bound = explain_bound(digest.zones); !bound.empty())
    out += topic_line(terminal, "", bound);
  const auto unreachable = unreachable_limited_parts(scenario.process, digest.zones);
  if (!unreachable.empty())
    out += topic_line(terminal, "",
                      fmt::format("not counted: {}, unreachable from start to end: {}",
                                  counted(unreachable.size(), "limited part"),
                                  abridged(unreachable, most_names)));
  return out;
}

std::string check_table(const Terminal& terminal, const Digest& digest) {
  std::vector<Verdict> columns{verdict_columns.begin(), verdict_columns.end()};
  if (digest.runs.of(Verdict::error) == 0) std::erase(columns, Verdict::error);

  std::string header = fmt::format("{:<22}", "Runs by check");
  for (const Verdict verdict : columns) header += fmt::format("{:>8}", to_string(verdict));
  std::string out = terminal.bold(header) + "\n";
  for (const CheckDigest& check : digest.checks) {
    out += fmt::format("  {:<20}", check.info.name);
    for (const Verdict verdict : columns) {
      const std::size_t runs = check.runs.of(verdict);
      out += runs == 0 ? terminal.faint(fmt::format("{:>8}", "-"))
                       : terminal.tinted(verdict, fmt::format("{:>8}", runs));
    }
    out += "\n";
  }
  return out;
}

std::string idle_lines(const Terminal& terminal, const CampaignResults& results,
                       const Digest& digest) {
  std::string out;
  for (const CheckDigest& check : digest.checks)
    if (!check.why_idle.empty())
      out +=
          "  " + wrapped(fmt::format("{} judged nothing: {}", check.info.name, check.why_idle), 2);
  for (const Diagnostic& caveat : digest.caveats.warnings())
    out += "  " + wrapped(caveat.message, 2);
  if (const auto off = checks_switched_off(results.scenario.expect); !off.empty())
    out += "  " + wrapped("switched off: " + joined(off), 2);
  return out.empty() ? out : "\n" + terminal.bold("Not tested") + "\n" + out;
}

std::string exploration_lines(const Terminal& terminal, const CampaignResults& results) {
  const Exploration exploration = exploration_of(results);
  std::string out;
  const auto add = [&](const char* title, const std::vector<std::string>& phrases) {
    if (!phrases.empty()) out += "\n" + terminal.bold(title) + "\n";
    for (const std::string& phrase : phrases) out += "  - " + wrapped(phrase, 4);
  };
  add("Tried", exploration.tried);
  add("Not tried", exploration.not_tried);
  return out;
}

std::string trouble_lines(const Terminal& terminal, const CampaignResults& results,
                          const SummaryOptions& options, const Trouble& trouble) {
  constexpr std::size_t most_numbers = 12;
  const Record& example = *trouble.example;
  std::string out = "\n" + terminal.tinted(trouble.verdict, trouble_title(trouble)) + "\n";
  out += "  " + wrapped(fmt::format("Run {} ({}):", example.number, example.name), 2);
  for (const std::string& cause : trouble_causes(trouble)) out += "  - " + wrapped(cause, 4);
  const std::filesystem::path output =
      RunFiles{results.folder / example.history}.folder() / "programs";
  if (std::error_code unreadable; is_directory(output, unreadable))
    out += "  Output: " + printable(output.string()) + "\n";
  out += "  Replay: " + terminal.bold(printable(replay_command(results, options, example))) + "\n";
  if (const auto shrunk = options.shrunk.find(example.number); shrunk != options.shrunk.end())
    out += "  Shrunk: " + wrapped(shrunk->second.size, 10) + "          " +
           terminal.bold(printable(shrunk->second.command)) + "\n";
  else if (trouble.verdict == Verdict::fail)
    out += "  Shrink: " + printable(shrink_command_for(results, options, example)) + "\n";

  std::vector<std::string> others;
  for (const Record* run : trouble.runs)
    if (run != &example) others.push_back(std::to_string(run->number));
  if (!others.empty())
    out += "  " + wrapped(fmt::format("Likewise {} {}", others.size() == 1 ? "run" : "runs",
                                      abridged(others, most_numbers)),
                          2);
  return out;
}

}  // namespace

std::string process_summary(const CampaignResults& results, const SummaryOptions& options) {
  constexpr std::size_t most_troubles = 12;
  const Terminal terminal{options.colour};
  const Digest digest = digest_of(results);

  std::string out = topic_line(terminal, "Scenario", results.scenario.name);
  out += zone_lines(terminal, results.scenario, digest.zones);
  out += coverage_lines(terminal, results.scenario, digest);
  out += topic_line(
      terminal, "Runs",
      fmt::format("{} of {} (strategy {}, seed {}), {} simulated; {}",
                  counted(results.records.size(), "run"), counted(results.trials.size(), "trial"),
                  results.strategy, results.seed, format_duration(digest.simulated),
                  ending_phrase(results)));
  out += "\n" + check_table(terminal, digest) + exploration_lines(terminal, results) +
         idle_lines(terminal, results, digest);
  for (std::size_t i = 0; i < std::min(digest.troubles.size(), most_troubles); ++i)
    out += trouble_lines(terminal, results, options, digest.troubles[i]);
  if (digest.troubles.size() > most_troubles)
    out += fmt::format("\nThe report has {}.\n",
                       counted(digest.troubles.size() - most_troubles, "more group"));
  const std::filesystem::path page = own_folder(results) / report_file;
  if (std::error_code unreadable; std::filesystem::exists(page, unreadable))
    out += "\nReport: " + printable(page.string()) + "\n";
  return out + "\n" +
         terminal.verdict_line(digest.outcome.verdict,
                               outcome_phrase(digest, criteria_of(results.scenario)));
}

}  // namespace notspot
