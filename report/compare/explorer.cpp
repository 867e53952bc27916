#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text/text.h"
#include "history/index.h"
#include "model/zones.h"
#include "report/compare/run_messages.h"
#include "report/compare/sections.h"
#include "report/page/html.h"
#include "report/page/timeline.h"
#include "report/process_graph.h"
#include "report/quoting.h"

namespace notspot {
namespace {

constexpr std::size_t most_processes = 8;
constexpr std::size_t most_fitted_steps = 40;
constexpr std::size_t most_suites = 24;  // Of one process.
constexpr std::size_t most_tests = 60;   // Of one suite.
constexpr std::size_t most_charted_runs = 64;
constexpr std::size_t most_chart_bytes = std::size_t{6} << 20;

std::string positions_set(const std::vector<bool>& flags) {
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < flags.size(); ++i)
    if (flags[i]) positions.push_back(i);
  return fmt::format("{}", fmt::join(positions, " "));
}

// What the script shows from this threshold up to the next stop.
std::string slider_stop(const Process& process, double threshold) {
  std::vector<StepId> entries;
  std::vector<StepId> exits;
  Zones zones;
  std::string summary;
  try {
    zones = find_zones(process, threshold);
    summary =
        counted(zones.zones.size(), "zone") + ", " + counted(zones.pair_count(), "feasible pair");
  } catch (const InputError& error) {
    summary = error.diagnostic().message;
  }
  for (const Zone& zone : zones.zones) {
    entries.insert(entries.end(), zone.entries.begin(), zone.entries.end());
    exits.insert(exits.end(), zone.exits.begin(), zone.exits.end());
  }
  const Unreachable& out_of_reach = zones.unreachable;
  if (const std::size_t count =
          out_of_reach.limited_steps.size() + out_of_reach.limited_transitions.size())
    summary += "; " + counted(count, "limited part") + " unreachable";
  return fmt::format(
      R"(<span class="stop" hidden data-threshold="{}" data-steps="{}" data-transitions="{}" )"
      R"(data-entries="{}" data-exits="{}">{}</span>)",
      threshold, positions_set(zones.limited_step), positions_set(zones.limited_transition),
      fmt::join(entries, " "), fmt::join(exits, " "), markup_text(summary));
}

// Only those that the slider, which moves by hundredths, or a suite can land on.
std::string slider_stops(const Process& process, const Campaigns& campaigns) {
  std::set<double> reachable;
  for (int percent = 0; percent <= 100; ++percent) reachable.insert(percent / 100.0);
  for (const ComparedCampaign* campaign : campaigns) reachable.insert(campaign->suite.threshold);
  std::set<double> changes{0};
  for (const Step& step : process.steps) changes.insert(step.outage);
  for (const Transition& transition : process.transitions) changes.insert(transition.outage);
  std::set<double> stops;
  for (const double threshold : reachable) stops.insert(*std::prev(changes.upper_bound(threshold)));
  std::string out;
  for (const double threshold : stops) out += slider_stop(process, threshold);
  return out;
}

struct ChosenRun {
  const ComparedCampaign* campaign = nullptr;
  std::size_t position = 0;

  const ComparedRun& run() const { return campaign->runs[position]; }
};

// The first run of the path that failed, or else the first.
ChosenRun run_of(const Path& path, const Campaigns& campaigns) {
  ChosenRun chosen;
  for (const ComparedCampaign* campaign : campaigns) {
    const std::vector<TestCase>& tests = campaign->suite.tests;
    const std::size_t test = std::ranges::find(tests, path, &TestCase::path) - tests.begin();
    for (std::size_t i = 0; i < campaign->runs.size(); ++i) {
      if (campaign->runs[i].test != test) continue;
      if (campaign->runs[i].verdict == Verdict::fail) return {campaign, i};
      if (!chosen.campaign) chosen = {campaign, i};
    }
  }
  return chosen;
}

std::string saveable_figure(std::string_view title, std::string_view svg) {
  return fmt::format(
      "<div class=\"saveable\"><h4>{} <button class=\"save\">SVG</button></h4>"
      "<div class=\"drawing\" tabindex=\"0\">{}</div></div>",
      title, svg);
}

class Explorer {
 public:
  explicit Explorer(const ComparedResults& comparison) : comparison_{comparison} {}

  // Takes the campaigns of one process that still have their test cases.
  std::string process_view(const Campaigns& campaigns, bool open) {
    const ComparedCampaign& first = *campaigns.front();
    const Process& process = *first.point->process;
    const Drawing drawing = restylable_process_svg(process);
    std::string options = "<option value=\"\">none</option>";
    std::string cards;
    FactorKeys keys{"threshold", "criterion", "algorithm"};
    if (first.point->factors.contains("folder")) keys.insert(keys.begin(), "folder");
    const std::vector<CampaignGroup> suites = group_by(campaigns, keys);
    std::size_t unlisted = 0;
    for (std::size_t i = 0; i < suites.size(); ++i) {
      const SuiteFacts& suite = suites[i].campaigns.front()->suite;
      const std::size_t listed = i < most_suites ? std::min(suite.tests.size(), most_tests) : 0;
      unlisted += suite.tests.size() - listed;
      if (listed == 0) continue;
      options += fmt::format("<optgroup label=\"{}\">",
                             markup_text(describe_group(keys, suites[i].labels)));
      for (std::size_t test = 0; test < listed; ++test)
        add_test(suite.tests[test], suites[i].campaigns, options, cards);
      options += "</optgroup>";
    }
    return fmt::format(
        "<details class=\"explorer\"{}><summary><h3>{}</h3> <span class=\"faint\">{}, {}</span>"
        "</summary>\n<div class=\"controls\"><label>Threshold <input type=\"range\" min=\"0\" "
        "max=\"1\" step=\"0.01\" value=\"{}\"></label><output></output><span class=\"stops\" "
        "aria-live=\"polite\">{}</span><label>Test case <select>{}</select></label></div>\n{}"
        "<div class=\"panes\"><div class=\"map{}\">{}</div><div class=\"cards\">"
        "<p class=\"note prompt\">Choose a test case to see its path, its timeline and its "
        "messages.</p>{}</div></div></details>\n",
        open ? " open" : "", markup_text(first.factor("model")),
        counted(process.steps.size(), "step"), counted(process.transitions.size(), "transition"),
        first.suite.threshold, slider_stops(process, campaigns), options,
        unlisted == 0 ? "" : note_paragraph(counted(unlisted, "more test case") + " not listed."),
        // A large graph scrolls, since shrinking it to fit would leave nothing to read.
        process.steps.size() > most_fitted_steps ? " large" : "",
        drawing.svg.empty() ? note_paragraph("No graph. " + drawing.why_not)
                            : saveable_figure("Process", drawing.svg) + std::string{legend},
        cards);
  }

 private:
  static constexpr std::string_view legend =
      R"(<ul class="legend"><li><i class="key node limited"></i>limited step</li>)"
      R"(<li><i class="key dashed"></i>limited transition</li>)"
      R"(<li><i class="key taken"></i>the test case</li></ul>)";

  std::string in_folder(const ComparedCampaign& campaign) const {
    if (comparison_.folders.size() == 1) return "";
    return " in " + markup_text(comparison_.folders[campaign.point->folder].name);
  }

  // Of the other factors that vary: "; app.keep-alive 5s".
  std::string settings_of(const ComparedCampaign& campaign) const {
    std::string out;
    for (const std::string& key : other_factors_)
      out += fmt::format("; {} {}", key, campaign.factor(key));
    return markup_text(out);
  }

  void add_test(const TestCase& test, const Campaigns& campaigns, std::string& options,
                std::string& cards) {
    const ComparedCampaign& first = *campaigns.front();
    const ChosenRun chosen = run_of(test.path, campaigns);
    const std::string id = fmt::format("test-{}", ++tests_);
    options += fmt::format(
        R"(<option value="{}" data-threshold="{}" data-steps="{}" data-transitions="{}">{}: {}{}</option>)",
        id, first.suite.threshold, fmt::join(test.path.steps, " "),
        fmt::join(test.path.transitions, " "), markup_text(test.id),
        counted(test.path.steps.size(), "step"),
        chosen.campaign && chosen.run().verdict == Verdict::fail
            ? ", fails" + in_folder(*chosen.campaign)
            : "");
    std::vector<std::string> steps = step_names(*first.point->process, test.path.steps);
    if (constexpr std::size_t most = 200; steps.size() > most) {
      steps.resize(most);
      steps.emplace_back("…");
    }
    cards += fmt::format(
        "<div class=\"card\" id=\"{}\" hidden><p><b>{}</b> {}</p>{}</div>\n", id,
        markup_text(test.id), markup_text(joined(steps, " → ")),
        chosen.campaign ? run_view(chosen) : note_paragraph("This test case was not run."));
  }

  std::string run_view(const ChosenRun& chosen) {
    const ComparedCampaign& campaign = *chosen.campaign;
    std::string out = fmt::format(
        "<p class=\"which\">{} Run {} ({}) of seed {}{}; strategy {}, faults: {}{}</p>",
        verdict_badge(chosen.run().verdict), chosen.position + 1, markup_text(chosen.run().name),
        campaign.seed, in_folder(campaign), markup_text(campaign.factor("strategy")),
        markup_text(campaign.factor("defect")), settings_of(campaign));
    const bool has_room = charted_ < most_charted_runs && chart_bytes_ < most_chart_bytes;
    const auto found = has_room ? comparison_.history_of(campaign, chosen.position) : std::nullopt;
    if (!found)
      return out +
             note_paragraph(std::string{has_room ? "Its history was not kept."
                                                 : "This page has no room for more charts."} +
                            " This runs its campaign again, with a report:") +
             command_block(run_command_of(campaign));

    const Judgement judgement = judge(found->history, found->expect);
    for (const Finding& finding : judgement.findings)
      if (finding.verdict == Verdict::fail)
        out += fmt::format("<p><b>{}</b> {}</p>", markup_text(to_string(finding.check)),
                           markup_text(finding.summary));
    const HistoryIndex index = index_history(found->history, found->expect);
    out += saveable_figure("Timeline", timeline_svg(index, judgement)) +
           saveable_figure("Messages", run_messages_svg(found->history, judgement));
    if (found->simulated_again)
      out += note_paragraph(
          "The history was not kept. It was simulated again, and has the same digest.");
    ++charted_;
    chart_bytes_ += out.size();
    return out;
  }

  std::string run_command_of(const ComparedCampaign& campaign) const {
    const ComparedPoint& point = *campaign.point;
    std::string command =
        fmt::format("{} run {} --seed {} --strategy {}", shell_word(comparison_.program),
                    shell_path(point.source.file), campaign.seed, shell_word(point.strategy));
    if (point.budget) command += fmt::format(" --budget {}", *point.budget);
    for (const std::string& assignment : point.source.overrides)
      command += " --set " + shell_word(assignment);
    return command;
  }

  const ComparedResults& comparison_;
  FactorKeys other_factors_ =
      without(varying_factors(all_campaigns(comparison_)),
              {"folder", "model", "threshold", "criterion", "algorithm", "strategy", "defect"});
  std::size_t tests_ = 0;
  std::size_t charted_ = 0;
  std::size_t chart_bytes_ = 0;
};

}  // namespace

std::string explorer_markup(const ComparedResults& comparison) {
  std::vector<Campaigns> by_process;
  std::map<const Process*, std::size_t> positions;
  for (const ComparedCampaign& campaign : comparison.campaigns) {
    if (campaign.suite.tests.size() != campaign.tests || campaign.point->process->steps.empty())
      continue;
    const auto [entry, is_new] =
        positions.emplace(campaign.point->process.get(), by_process.size());
    if (is_new) by_process.emplace_back();
    by_process[entry->second].push_back(&campaign);
  }
  Explorer explorer{comparison};
  std::string out;
  for (std::size_t i = 0; i < std::min(by_process.size(), most_processes); ++i)
    out += explorer.process_view(by_process[i], i == 0);
  if (by_process.size() > most_processes)
    out += note_paragraph(
        counted(by_process.size() - most_processes, "more process", "more processes") +
        " not drawn.");
  return out;
}

}  // namespace notspot
