#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text/text.h"
#include "base/version.h"
#include "history/history_file.h"
#include "model/ttcn3.h"
#include "report/page/html.h"
#include "report/quoting.h"
#include "report/terminal.h"
#include "report/ttcn3/charts.h"
#include "report/ttcn3/testcase_report.h"
#include "results/folder_layout.h"

namespace notspot {
namespace {

constexpr std::size_t most_charts = 500;  // Of runs, and of testcases.
constexpr std::size_t most_causes = 40;

class TestcasePage {
 public:
  TestcasePage(const CampaignResults& results, const SummaryOptions& options)
      : results_{results}, options_{options}, digest_{testcase_digest(results)} {}

  std::string html() const {
    const Scenario& scenario = results_.scenario;
    return html_document(
        fmt::format("{}: {} - notspot", headline_word(digest_.outcome.verdict), scenario.name),
        fmt::format("{}<main class=\"suite\">\n{}{}{}{}</main>\n"
                    "<footer>Made by notspot {} from <code>{}</code></footer>\n",
                    header(), troubles(), coverage(), runs(), testcases(), version(),
                    markup_text(scenario.source.file)));
  }

 private:
  std::string header() const {
    const auto tile = [](std::string_view title, const std::string& figure,
                         const std::string& more) {
      return fmt::format("<div><span>{}</span><b>{}</b><span>{}</span></div>\n", title, figure,
                         markup_text(more));
    };
    const Verdict verdict = digest_.outcome.verdict;
    return fmt::format(
        "<header><p class=\"faint\">notspot report</p><h1>{}</h1>\n"
        "<p class=\"outcome {}\"><b>{} {}</b> {}</p>\n<div "
        "class=\"tiles\">\n{}{}{}</div></header>\n",
        markup_text(results_.scenario.name), to_string(verdict), verdict_sign(verdict),
        headline_word(verdict), markup_text(testcase_outcome(results_, digest_)),
        tile("Runs", std::to_string(results_.records.size()),
             fmt::format("from {}; {}", counted(results_.trials.size(), "trial"),
                         ending_phrase(results_))),
        tile("Coverage", covered_phrase(results_, digest_), "from Titan's log"),
        tile("Time in testcases", format_duration(digest_.simulated),
             fmt::format("strategy {}, seed {}", results_.strategy, results_.seed)));
  }

  std::string troubles() const {
    if (digest_.troubles.empty()) return {};
    std::string out = "<section id=\"failures\"><h2>What went wrong</h2>\n";
    for (std::size_t i = 0; i < std::min(digest_.troubles.size(), most_causes); ++i) {
      const Trouble& trouble = digest_.troubles[i];
      out += fmt::format(
          "<article class=\"trouble {}\"><h3>{} <a href=\"#run-{}\">{}</a></h3><ul><li>{}</li></ul>"
          "{}</article>\n",
          to_string(trouble.verdict), verdict_sign(trouble.verdict), trouble.example->number,
          markup_text(testcase_trouble_title(trouble)),
          markup_text(shortened(cause_of(*trouble.example), 3500)),
          command_block(replay_command(results_, options_, *trouble.example)));
    }
    if (digest_.troubles.size() > most_causes)
      out += note_paragraph("The runs below hold " +
                            counted(digest_.troubles.size() - most_causes, "more group") + ".");
    return out + "</section>\n";
  }

  std::string coverage() const {
    const std::vector<CoverageObject>& objects = results_.scenario.ttcn3->coverage;
    if (objects.empty()) return {};
    std::string out =
        "<section id=\"coverage\"><h2>Coverage</h2>\n<table><thead><tr><th>Object</th>"
        "<th>First covered by</th><th class=\"count\">Runs</th></tr></thead>\n";
    for (const CoverageObject& object : objects) {
      const auto covers = [&](const Record& record) {
        return std::ranges::count(record.covered, object.name) > 0;
      };
      const auto first = std::ranges::find_if(results_.records, covers);
      out += fmt::format("<tr><th>{}</th><td>{}</td><td class=\"count\">{}</td></tr>\n",
                         markup_text(object.name),
                         first == results_.records.end()
                             ? "no run"
                             : fmt::format("run {} ({})", first->number, markup_text(first->name)),
                         std::ranges::count_if(results_.records, covers));
    }
    return out + "</table></section>\n";
  }

  std::string run(const Record& record, bool open) const {
    std::string story;
    if (!cause_of(record).empty())
      story = "<p class=\"cause\">" + markup_text(shortened(cause_of(record), 3500)) + "</p>\n";
    const RunFiles files{record.history};
    try {
      story += sequence_chart_svg(run_chart(read_history(results_.folder / files.history)));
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
        command_block(replay_command(results_, options_, record)));
  }

  std::string runs() const {
    std::vector<const Record*> shown;
    shown.reserve(results_.records.size());
    for (const Record& record : results_.records) shown.push_back(&record);
    std::set<const Record*> examples;
    for (const Trouble& trouble : digest_.troubles) examples.insert(trouble.example);
    std::ranges::stable_sort(shown, std::greater{}, [&](const Record* record) {
      return std::pair{examples.contains(record), record->judgement.verdict};
    });
    shown.resize(std::min(shown.size(), most_charts));
    const Record* open = shown.empty() ? nullptr : shown.front();
    std::ranges::sort(shown, {}, &Record::number);

    std::string out = "<section id=\"runs\"><h2>Runs</h2>\n";
    if (shown.size() < results_.records.size())
      out += note_paragraph(fmt::format("{} of the {} runs are listed. The log has them all.",
                                        shown.size(), results_.records.size()));
    out += R"(<div class="run-columns"><span>Run</span><span>Trial</span><span>Verdict</span>)"
           "<span>Coverage so far</span><span>Time</span><span>Picked by</span></div>\n";
    for (const Record* record : shown) out += run(*record, record == open);
    return out + "</section>\n";
  }

  std::string testcases() const {
    const std::vector<Testcase>& all = results_.scenario.ttcn3->testcases;
    std::map<std::string_view, std::pair<std::size_t, Verdict>> tried;
    for (const Record& record : results_.records) {
      auto& [count, worst] = tried[results_.trials.at(record.trial).test.id];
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

  const CampaignResults& results_;
  const SummaryOptions& options_;
  Digest digest_;
};

}  // namespace

std::string testcase_page(const CampaignResults& results, const SummaryOptions& options) {
  return TestcasePage{results, options}.html();
}

}  // namespace notspot
