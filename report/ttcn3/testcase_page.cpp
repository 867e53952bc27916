#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text/text.h"
#include "history/history_file.h"
#include "model/ttcn3.h"
#include "report/page/html.h"
#include "report/page/runs.h"
#include "report/presentation.h"
#include "report/quoting.h"
#include "report/ttcn3/charts.h"
#include "report/ttcn3/testcase_report.h"
#include "results/folder_layout.h"

namespace notspot {
namespace {

constexpr std::size_t most_charts = 500;  // Of runs, and of testcases.

std::string objects_section(const CampaignResults& results) {
  const std::vector<CoverageObject>& objects = results.scenario.ttcn3->coverage;
  if (objects.empty()) return {};
  std::string out =
      "<section id=\"coverage\"><h2>Coverage</h2>\n<table><thead><tr><th>Object</th>"
      "<th>First covered by</th><th class=\"count\">Runs</th></tr></thead>\n";
  for (const CoverageObject& object : objects) {
    const auto covers = [&](const Record& record) {
      return std::ranges::count(record.covered, object.name) > 0;
    };
    const auto first = std::ranges::find_if(results.records, covers);
    out += fmt::format("<tr><th>{}</th><td>{}</td><td class=\"count\">{}</td></tr>\n",
                       markup_text(object.name),
                       first == results.records.end()
                           ? "no run"
                           : fmt::format("run {} ({})", first->number, markup_text(first->name)),
                       std::ranges::count_if(results.records, covers));
  }
  return out + "</table></section>\n";
}

std::string testcase_run(const CampaignResults& results, const SummaryOptions& options,
                         const Record& record, bool open) {
  std::string story;
  if (!cause_of(record).empty())
    story =
        "<p class=\"cause\">" + markup_with_output(shortened(cause_of(record), 3500)) + "</p>\n";
  const RunFiles files{record.history};
  try {
    story += sequence_chart_svg(run_chart(read_history(results.folder / files.history)));
  } catch (const InputError& error) {
    story += note_paragraph("No chart: " + error.diagnostic().message);
  }
  return fmt::format(
      "<details class=\"run is-{}\"{}><summary><span>{}</span><b>{}</b><span>{}</span>"
      "<span>{:.0f}%</span><span>{}</span><span class=\"faint\">{}</span></summary>\n"
      "<div id=\"run-{}\">{}<dl><dt>Covered</dt><dd>{}</dd><dt>Titan's log</dt><dd>{}/</dd>"
      "<dt>Replay</dt><dd>{}</dd></dl></div></details>\n",
      to_string(record.judgement.verdict), open ? " open" : "", record.number,
      markup_text(record.name), verdict_badge(record.judgement.verdict), record.percent,
      format_duration(record.execution), markup_text(record.rule), record.number, story,
      record.covered.empty() ? "nothing" : markup_text(joined(record.covered)),
      markup_text(files.folder().string()),
      command_block(replay_command(results, options, record)));
}

std::string testcase_runs_section(const CampaignResults& results, const SummaryOptions& options,
                                  const Digest& digest) {
  std::vector<const Record*> shown = by_interest(results, digest, most_charts);
  const Record* open = shown.empty() ? nullptr : shown.front();
  std::ranges::sort(shown, {}, &Record::number);

  std::string out = "<section id=\"runs\"><h2>Runs</h2>\n";
  if (shown.size() < results.records.size())
    out += note_paragraph(fmt::format("{} of the {} runs are listed. The log has them all.",
                                      shown.size(), results.records.size()));
  out += R"(<div class="run-columns"><span>Run</span><span>Trial</span><span>Verdict</span>)"
         "<span>Coverage so far</span><span>Time</span><span>Picked by</span></div>\n";
  for (const Record* record : shown) out += testcase_run(results, options, *record, record == open);
  return out + "</section>\n";
}

std::string testcases_section(const CampaignResults& results) {
  const std::vector<Testcase>& all = results.scenario.ttcn3->testcases;
  std::map<std::string_view, std::pair<std::size_t, Verdict>> tried;
  for (const Record& record : results.records) {
    auto& [count, worst] = tried[results.trials.at(record.trial).test.id];
    ++count;
    worst = std::max(worst, record.judgement.verdict);
  }
  std::string out = "<section id=\"testcases\"><h2>Testcases</h2>\n";
  for (std::size_t i = 0; i < std::min(all.size(), most_charts); ++i) {
    const auto [count, worst] = tried[all[i].id];
    out += fmt::format(
        "<details class=\"run\"><summary><span>{}</span><b>{}</b><span>{}</span><span>{}</span>"
        "<span></span><span class=\"faint\">{}</span></summary>\n<div>{}</div></details>\n",
        i + 1, markup_text(all[i].id), count == 0 ? "" : verdict_badge(worst),
        count == 0 ? "never run" : counted(count, "run"), markup_text(all[i].module),
        sequence_chart_svg(testcase_chart(all[i].tree)));
  }
  if (all.size() > most_charts)
    out += note_paragraph("And " + counted(all.size() - most_charts, "more testcase") + ".");
  return out + "</section>\n";
}

}  // namespace

std::string testcase_page(const CampaignResults& results, const SummaryOptions& options) {
  const Digest digest = digest_of(results);
  return framed_page(
      results, options, digest,
      {testcase_outcome(results, digest),
       page_tile("Coverage", covered_phrase(results, digest), "from Titan's log") +
           page_tile("Time in testcases", format_duration(digest.simulated),
                     fmt::format("strategy {}, seed {}", results.strategy, results.seed)),
       objects_section(results) + testcase_runs_section(results, options, digest) +
           testcases_section(results),
       "suite"});
}

}  // namespace notspot
