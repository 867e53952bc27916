#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text/units.h"
#include "report/compare/charts.h"
#include "report/compare/detection.h"
#include "report/compare/sections.h"

namespace notspot {
namespace {

constexpr std::array<std::size_t, 5> percent_levels{25, 50, 75, 90, 100};

// A campaign that has ended stays where it got to.
double coverage_after(const ComparedCampaign& campaign, std::size_t runs) {
  if (runs == 0) return 0;
  return static_cast<double>(campaign.runs[std::min(runs, campaign.runs.size()) - 1].covered) /
         static_cast<double>(campaign.suite.goals);
}

std::size_t share_of(std::size_t whole, std::size_t percent) {
  return (whole * percent + 99) / 100;
}

double runs_to_cover(const Replicate& replicate, std::size_t percent) {
  return mean_over(replicate, [&](const ComparedCampaign& campaign) {
    const auto run = std::ranges::lower_bound(
        campaign.runs, share_of(campaign.suite.goals, percent), {}, &ComparedRun::covered);
    return run == campaign.runs.end() ? HUGE_VAL
                                      : static_cast<double>(run - campaign.runs.begin() + 1);
  });
}

double runs_to_find(const Replicate& replicate, std::size_t percent) {
  Sample numbers = replicate.first_found;
  std::ranges::sort(numbers);
  return numbers[share_of(numbers.size(), percent) - 1];
}

// As APFD, with goals in place of faults.
double coverage_area(const Replicate& replicate, std::size_t horizon) {
  return mean_over(replicate, [&](const ComparedCampaign& campaign) {
    const double last = coverage_after(campaign, horizon);
    double area = last * (static_cast<double>(horizon - campaign.runs.size()) - 0.5);
    for (std::size_t runs = 1; runs <= campaign.runs.size(); ++runs)
      area += coverage_after(campaign, runs);
    return area / static_cast<double>(horizon);
  });
}

// Every count at first, where curves are steep, and then ever fewer.
std::vector<std::size_t> curve_grid(std::size_t horizon) {
  std::vector<std::size_t> grid;
  for (std::size_t runs = 0; runs < horizon; runs += 1 + runs / 16) grid.push_back(runs);
  grid.push_back(horizon);
  return grid;
}

class StrategyReport {
 public:
  explicit StrategyReport(FactorKeys keys) : keys_{std::move(keys)} {}

  void add_panel(const CampaignGroup& panel) {
    const Experiment experiment = experiment_on(panel.campaigns, "strategy");
    if (experiment.treatments.empty()) return;
    labels_ = panel.labels;
    has_goals_ = std::ranges::all_of(panel.campaigns, [](auto* c) { return c->suite.goals > 0; });
    for (const Treatment& treatment : experiment.treatments) {
      add_summary(experiment, treatment);
      add_levels(experiment, treatment);
    }
    add_differences(experiment);
    if (has_goals_)
      add_curves(experiment, {"coverage executed", 1, true}, "coverage",
                 [](const Replicate& replicate, std::size_t runs) {
                   return mean_over(replicate, [&](const ComparedCampaign& campaign) {
                     return coverage_after(campaign, runs);
                   });
                 });
    if (experiment.defects.empty()) return;
    add_detections(experiment);
    add_curves(experiment,
               {"defects found", static_cast<double>(experiment.defects.size()), false, true},
               "defects", [](const Replicate& replicate, std::size_t runs) {
                 return defects_found(replicate, static_cast<double>(runs));
               });
  }

  ReportSection finish() {
    detections_.folded = curves_.folded = true;
    if (undrawn_ > 0)
      section_.findings.push_back(
          fmt::format("{} not drawn; the table of curves has the points.",
                      counted(undrawn_, "more figure is", "more figures are")));
    section_.tables = {summary_, differences_, levels_, detections_, curves_};
    return std::move(section_);
  }

 private:
  using enum ReportColumn::Format;

  void add_summary(const Experiment& experiment, const Treatment& treatment) {
    const auto horizon = static_cast<double>(experiment.longest);
    ReportRow& row = summary_.rows.emplace_back(labels_);
    row.text(treatment.name).count(treatment.replicates.size()).count(experiment.longest);
    if (has_goals_)
      row.number(median_of(sample_of(treatment, [](auto& r) { return runs_to_cover(r, 100); })));
    else
      row.number({});
    row.count(experiment.defects.size());
    if (experiment.defects.empty()) {
      row.number({}).number({}).interval({});
      return;
    }
    const Sample scores =
        sample_of(treatment, [&](auto& r) { return apfd(r.first_found, horizon); });
    row.number(mean_of(sample_of(treatment, [&](auto& r) { return defects_found(r, horizon); })))
        .number(mean_of(scores))
        .interval(mean_interval(scores));
  }

  static void add_runs_needed(ReportRow& row, const Sample& runs) {
    row.count(std::ranges::count_if(runs, [](double count) { return std::isfinite(count); }))
        .count(runs.size())
        .number(median_of(runs))
        .interval(median_interval(runs));
  }

  void add_levels(const Experiment& experiment, const Treatment& treatment) {
    for (const bool of_defects : {false, true}) {
      if (of_defects ? experiment.defects.empty() : !has_goals_) continue;
      for (const std::size_t level : percent_levels) {
        ReportRow& row = levels_.rows.emplace_back(labels_);
        row.text(treatment.name).text(of_defects ? "defects" : "coverage");
        row.number(static_cast<double>(level) / 100);
        add_runs_needed(row, sample_of(treatment, [&](const Replicate& replicate) {
                          return of_defects ? runs_to_find(replicate, level)
                                            : runs_to_cover(replicate, level);
                        }));
      }
    }
  }

  void add_detections(const Experiment& experiment) {
    for (std::size_t defect = 0; defect < experiment.defects.size(); ++defect)
      for (const Treatment& treatment : experiment.treatments)
        add_runs_needed(detections_.rows.emplace_back(labels_)
                            .text(experiment.defects[defect])
                            .text(treatment.name),
                        sample_of(treatment, [&](auto& r) { return r.first_found[defect]; }));
  }

  void add_differences(const Experiment& experiment) {
    const auto compare = [&](std::string_view name, const auto& measure) {
      std::vector<NamedSample> samples;
      samples.reserve(experiment.treatments.size());
      for (const Treatment& treatment : experiment.treatments)
        samples.push_back({treatment.name, sample_of(treatment, measure)});
      std::erase_if(samples, [](const NamedSample& s) { return std::isinf(mean_of(s.values)); });
      for (std::size_t a = 0; a < samples.size(); ++a)
        for (std::size_t b = a + 1; b < samples.size(); ++b)
          add_difference(differences_, labels_, name, samples[a], samples[b]);
    };
    const auto horizon = static_cast<double>(experiment.longest);
    if (!experiment.defects.empty())
      compare("APFD", [&](const Replicate& r) { return apfd(r.first_found, horizon); });
    if (!has_goals_) return;
    compare("area under coverage",
            [&](const Replicate& r) { return coverage_area(r, experiment.longest); });
    compare("trials to full coverage", [](const Replicate& r) { return runs_to_cover(r, 100); });
  }

  template <class Measure>
  void add_curves(const Experiment& experiment, const ChartAxis& axis, std::string_view name,
                  const Measure& measure) {
    Chart chart{.title = axis.label + " against trials",
                .subtitle = describe_group(keys_, labels_),
                .x = {"trials", static_cast<double>(experiment.longest), false, true},
                .y = axis};
    chart.title[0] = static_cast<char>(std::toupper(chart.title[0]));
    std::size_t seeds = 0;
    for (const Treatment& treatment : experiment.treatments) {
      seeds = std::max(seeds, treatment.replicates.size());
      ChartSeries series{treatment.name,
                         styles_.emplace(treatment.name, styles_.size()).first->second};
      for (const std::size_t runs : curve_grid(experiment.longest)) {
        const Sample sample = sample_of(treatment, [&](auto& r) { return measure(r, runs); });
        const ChartPoint point{static_cast<double>(runs), mean_of(sample), mean_interval(sample)};
        series.points.push_back(point);
        curves_.rows.emplace_back(labels_)
            .text(treatment.name)
            .text(name)
            .count(runs)
            .number(point.y)
            .interval(point.band);
      }
      chart.series.push_back(std::move(series));
    }
    if (seeds > 1) chart.subtitle += fmt::format("; mean of {} seeds, 95% band", seeds);
    if (section_.figures.size() < most_figures)
      section_.figures.push_back(line_chart(chart));
    else
      ++undrawn_;
  }

  std::vector<ReportColumn> runs_needed_columns(std::vector<ReportColumn> first) const {
    first.insert(first.end(), {{"reached", "seeds that got there"},
                               {"seeds", "of"},
                               {"trials", "median trials"},
                               {"low", "95% from"},
                               {"high", "to"}});
    return factor_columns(keys_, first);
  }

  FactorKeys keys_;
  std::vector<std::string> labels_;  // Of the panel at hand.
  bool has_goals_ = false;           // One that only plays a trace has nothing to cover.
  std::map<std::string, std::size_t> styles_;
  std::size_t undrawn_ = 0;
  ReportSection section_{"by-strategy", "Coverage and defects against trials"};
  ReportTable summary_{
      "strategies", "By strategy",
      "APFD is the area under the curve of defects found, from 0 to 1, over the longest campaign. "
      "A defect is a fault that was switched on or scattered, or else a check that fails.",
      factor_columns(keys_, {{"strategy", "strategy", text},
                             {"seeds", "seeds"},
                             {"horizon", "trials"},
                             {"trials_to_cover", "median trials to full coverage"},
                             {"defects", "defects"},
                             {"found", "found"},
                             {"apfd", "APFD", score},
                             {"low", "95% from", score},
                             {"high", "to", score}})};
  ReportTable differences_ =
      differences_table("strategy-differences", "Differences between strategies", keys_);
  ReportTable levels_{
      "levels", "Trials needed for each level", "",
      runs_needed_columns(
          {{"strategy", "strategy", text}, {"measure", "of", text}, {"level", "level", percent}})};
  ReportTable detections_{
      "detections", "Trials needed for each defect", "",
      runs_needed_columns({{"defect", "defect", text}, {"strategy", "strategy", text}})};
  ReportTable curves_{"curves", "The curves' points", "",
                      factor_columns(keys_, {{"strategy", "strategy", text},
                                             {"measure", "measure", text},
                                             {"trials", "trials"},
                                             {"mean", "mean"},
                                             {"low", "95% from"},
                                             {"high", "to"}})};
};

}  // namespace

ReportSection strategies_section(const Campaigns& campaigns) {
  const FactorKeys keys = without(varying_factors(campaigns), {"strategy", "defect"});
  StrategyReport report{keys};
  for (const CampaignGroup& panel : group_by(campaigns, keys)) report.add_panel(panel);
  return report.finish();
}

}  // namespace notspot
