#include "report/page/runs.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/lists.h"
#include "base/text/text.h"
#include "history/thinning/thinned_history.h"
#include "report/judgement_report.h"
#include "report/map/run_map.h"
#include "report/page/availability.h"
#include "report/page/html.h"
#include "report/page/timeline.h"
#include "report/quoting.h"

namespace notspot {
namespace {

constexpr std::size_t most_runs = 1000;
constexpr std::size_t most_maps = 30;
// Bounds the time that writing the page takes.
constexpr std::uintmax_t history_allowance = std::uintmax_t{256} << 20;
// A history this long has many seconds to a pixel, so a shorter wait would hardly show as backlog.
constexpr ThinningOptions thinning_for_drawing{.events = 32'768,
                                               .slowest = std::chrono::seconds{1}};

constexpr std::string_view timeline_legend = R"(<ul class="legend">
<li><i class="key up"></i>link up, or told online</li>
<li><i class="key down"></i>link down</li>
<li><i class="key offline"></i>told offline</li>
<li><i class="key backlog"></i>backlog: readings made and not yet stored</li>
<li><i class="key span"></i>when a check failed</li>
</ul>
)";

std::set<const Record*> examples_of(const Digest& digest) {
  std::set<const Record*> examples;
  for (const Trouble& trouble : digest.troubles) examples.insert(trouble.example);
  return examples;
}

// The first with its evidence.
std::string problems_of(const Finding& finding, const ThinnedHistory* history) {
  std::string evidence;
  for (const std::size_t position : finding.problems.front().evidence)
    if (const Event* event = history ? history->at(position) : nullptr)
      evidence += fmt::format("line {:<6}{}\n", position + 1, markup_text(describe_event(*event)));
  std::string others;
  for (std::size_t i = 1; i < finding.problems.size(); ++i)
    others += "<li>" + markup_text(finding.problems[i].message) + "</li>";
  return markup_text(finding.summary) + (evidence.empty() ? "" : "<pre>" + evidence + "</pre>") +
         (others.empty() ? "" : "<ul>" + others + "</ul>");
}

std::string findings_table(const Judgement& judgement, const ThinnedHistory* history) {
  std::vector<const Finding*> findings = pointers_to(judgement.findings);
  std::ranges::stable_sort(findings, std::greater{}, &Finding::verdict);
  std::string out = R"(<table class="findings">)";
  for (const Finding* finding : findings)
    out += fmt::format(
        "<tr><th>{}</th><td>{}</td><td>{}</td></tr>\n", markup_text(to_string(finding->check)),
        verdict_badge(finding->verdict),
        finding->problems.empty() ? markup_text(finding->summary) : problems_of(*finding, history));
  return out + "</table>\n";
}

std::string run_facts(const CampaignResults& results, const SummaryOptions& options,
                      const Record& record) {
  constexpr std::size_t most_steps = 60;
  std::vector<std::string> steps =
      step_names(results.scenario.process, results.trials.at(record.trial).test.path.steps);
  if (steps.size() > most_steps) {
    steps[most_steps - 1] = counted(steps.size() - most_steps + 1, "more step");
    steps.resize(most_steps);
  }
  std::vector<std::string> figures;
  for (const auto& [name, value] : describe_measurements(record.judgement))
    figures.push_back(fmt::format("<span>{} <b>{}</b></span>", markup_text(name), value));

  std::string out = "<dl><dt>Path</dt><dd>" + markup_text(joined(steps, " → ")) + "</dd>";
  if (!figures.empty())
    out += R"(<dt>Measured</dt><dd class="figures">)" + joined(figures, " ") + "</dd>";
  if (!record.history.empty())
    out += "<dt>History</dt><dd>" + markup_text(record.history) + "</dd>";
  return out + "<dt>Replay</dt><dd>" + command_block(replay_command(results, options, record)) +
         "</dd></dl>\n";
}

// What is left for the runs to come.
struct Allowance {
  std::uintmax_t history_bytes = history_allowance;
  std::size_t maps = most_maps;
};

std::string map_of_run(const CampaignResults& results, const Digest& digest, const Record& record,
                       const HistoryIndex& index, Allowance& allowance) {
  if (!has_places(results.scenario)) return {};
  if (allowance.maps == 0)
    return note_paragraph("No map: the page has room for " + counted(most_maps, "map") + ".");
  --allowance.maps;
  return map_figure(
      map_of(results.scenario, {results, digest.zones, record}, index, record.judgement));
}

// A history that cannot be shown costs only a note.
std::string run_story(const CampaignResults& results, const Digest& digest, const Record& record,
                      Allowance& allowance, Availability* availability) {
  std::string out;
  if (const std::string& cause = cause_of(record); !cause.empty())
    out += R"(<p class="cause">)" + markup_with_output(cause) + "</p>\n";
  std::optional<ThinnedHistory> history;
  const std::filesystem::path file = results.folder / record.history;
  std::error_code missing;
  const std::uintmax_t size = std::filesystem::file_size(file, missing);
  if (missing) {
    out += note_paragraph("No timeline: the result folder has no history of this run.");
  } else if (size > allowance.history_bytes) {
    out += note_paragraph("No timeline: the histories are too long to draw them all.");
  } else {
    allowance.history_bytes -= size;
    try {
      history.emplace(file, results.scenario.expect, thinning_for_drawing);
      if (!history->events().empty()) {
        const HistoryIndex index = index_history(history->events(), results.scenario.expect);
        out += map_of_run(results, digest, record, index, allowance) + "<div class=\"sheet\">" +
               timeline_svg(index, record.judgement) + "</div>";
        if (availability) availability->add(results.trials.at(record.trial).test.path, index);
      }
    } catch (const InputError& error) {
      out += note_paragraph("No timeline: " + error.diagnostic().message);
    }
  }
  return out + findings_table(record.judgement, history ? &*history : nullptr) +
         caveat_list({record.judgement, results.scenario.expect});
}

std::string run_heading(const Record& record, const Digest& digest) {
  std::string signs;
  for (const CheckDigest& check : digest.checks) {
    const Finding* finding = finding_for(record, check.info.check);
    const Verdict verdict = finding ? finding->verdict : Verdict::error;
    signs += fmt::format(R"(<i class="{0}" title="{1}: {0}">{2}</i>)", to_string(verdict),
                         markup_text(check.info.name), verdict_sign(verdict));
  }
  return fmt::format(
      R"(<summary><span>{}</span><b>{}</b><span>{}</span><span class="signs">{}</span>)"
      R"(<span>{}</span><span class="faint">{}</span></summary>)",
      record.number, markup_text(record.name), verdict_badge(record.judgement.verdict), signs,
      format_duration(record.execution), markup_text(record.rule));
}

}  // namespace

std::vector<const Record*> by_interest(const CampaignResults& results, const Digest& digest,
                                       std::size_t most) {
  const std::set<const Record*> examples = examples_of(digest);
  std::vector<const Record*> records = pointers_to(results.records);
  std::ranges::stable_sort(records, std::greater{}, [&examples](const Record* record) {
    return std::pair{examples.contains(record), record->judgement.verdict};
  });
  records.resize(std::min(records.size(), most));
  return records;
}

std::set<std::size_t> runs_to_show(const CampaignResults& results, const Digest& digest) {
  std::set<std::size_t> numbers;
  for (const Record* record : by_interest(results, digest, most_runs))
    numbers.insert(record->number);
  return numbers;
}

std::string runs_section(const CampaignResults& results, const SummaryOptions& options,
                         const Digest& digest, const std::set<std::size_t>& shown,
                         Availability* availability) {
  constexpr std::size_t most_open = 5;
  const std::size_t open = std::clamp<std::size_t>(examples_of(digest).size(), 1, most_open);
  std::map<std::size_t, std::string> by_number;
  Allowance allowance;
  for (const Record* record : by_interest(results, digest, most_runs)) {
    const bool is_open = by_number.size() < open;
    by_number[record->number] = fmt::format(
        "<details class=\"run is-{}\"{}>{}\n<div id=\"run-{}\">{}{}</div></details>\n",
        to_string(record->judgement.verdict), is_open ? " open" : "", run_heading(*record, digest),
        record->number, run_story(results, digest, *record, allowance, availability),
        run_facts(results, options, *record));
  }

  std::string out = "<section id=\"runs\"><h2>Runs</h2>\n";
  if (shown.size() < results.records.size())
    out +=
        note_paragraph(fmt::format("{} of the {} runs are listed, those that went wrong before any "
                                   "other. The log has them all.",
                                   shown.size(), results.records.size()));
  out += timeline_legend;
  if (digest.runs.of(Verdict::pass) > 0 && digest.runs.of(Verdict::pass) < results.records.size())
    out += R"(<input type="checkbox" id="hide-passed"><label for="hide-passed">)"
           "Hide the runs that passed</label>\n";
  out += R"(<div class="run-columns"><span>Run</span><span>Trial</span><span>Verdict</span>)"
         "<span>Checks</span><span>Simulated</span><span>Picked by</span></div>\n";
  for (const auto& [number, run] : by_number) out += run;
  return out + "</section>\n";
}

}  // namespace notspot
