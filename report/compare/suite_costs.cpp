#include <fmt/core.h>

#include <algorithm>

#include "base/text/units.h"
#include "report/compare/charts.h"
#include "report/compare/sections.h"

namespace notspot {
namespace {

bool shapes_suites(const std::string& key) {
  return key == "folder" || key == "model" || key.starts_with("generator") ||
         key.starts_with("process") || key.starts_with("devices");
}

// One algorithm on one problem, by seed.
struct SuiteSample {
  NamedSample cost;
  Sample tests;
  Sample steps;
  Sample gap;
  double bound = 0;
  bool in_seconds = false;
};

SuiteSample sample_suites(const CampaignGroup& algorithm,
                          const std::map<std::string, double>& bounds) {
  const ComparedCampaign& first = *algorithm.campaigns.front();
  SuiteSample sample{.cost = {algorithm.labels[0]},
                     .bound = bounds.at(first.point->problem),
                     .in_seconds = first.suite.in_seconds};
  // Campaigns that differ only in how they run have the same suite, which counts once.
  for (const CampaignGroup& seed : group_by(algorithm.campaigns, {"seed"})) {
    const ComparedCampaign& campaign = *seed.campaigns.front();
    sample.cost.values.push_back(campaign.suite.cost);
    sample.tests.push_back(static_cast<double>(campaign.tests));
    sample.steps.push_back(static_cast<double>(campaign.suite.total_steps));
    sample.gap.push_back(sample.bound > 0 ? campaign.suite.cost / sample.bound - 1 : 0);
  }
  return sample;
}

ReportTable suite_table(const FactorKeys& keys) {
  using enum ReportColumn::Format;
  return {.id = "suites",
          .title = "Cost by model, criterion and algorithm",
          .note =
              "Means over the seeds. The lower bound is the highest that any algorithm here "
              "proved for the same problem; a suite that meets it is minimal.",
          .columns = factor_columns(keys, {{"algorithm", "algorithm", text},
                                           {"seeds", "seeds"},
                                           {"tests", "tests"},
                                           {"total_steps", "steps"},
                                           {"cost_unit", "cost in", text},
                                           {"cost", "cost"},
                                           {"least", "least"},
                                           {"most", "most"},
                                           {"lower_bound", "lower bound"},
                                           {"gap", "gap", percent},
                                           {"optimal", "minimal", percent}})};
}

void add_suite_row(ReportTable& table, const std::vector<std::string>& labels,
                   const SuiteSample& sample) {
  const Sample& costs = sample.cost.values;
  table.rows.emplace_back(labels)
      .text(sample.cost.name)
      .count(costs.size())
      .number(mean_of(sample.tests))
      .number(mean_of(sample.steps))
      .text(sample.in_seconds ? "seconds" : "steps")
      .number(mean_of(costs))
      .number(std::ranges::min(costs))
      .number(std::ranges::max(costs))
      .number(sample.bound)
      .number(mean_of(sample.gap))
      .number(static_cast<double>(std::ranges::count(costs, sample.bound)) /
              static_cast<double>(costs.size()));
}

class GapFigure {
 public:
  void add_row(std::string label, const std::vector<SuiteSample>& samples) {
    constexpr std::size_t most_rows = 40;
    if (++problems_ > most_rows) return;
    for (const SuiteSample& sample : samples) {
      auto series = std::ranges::find(chart_.series, sample.cost.name, &ChartSeries::label);
      if (series == chart_.series.end())
        series = chart_.series.insert(series, {sample.cost.name, chart_.series.size()});
      const ChartPoint point{
          mean_of(sample.gap), static_cast<double>(rows_.size()), mean_interval(sample.gap),
          fmt::format("{}: {}", sample.cost.name, format_figure(mean_of(sample.cost.values)))};
      chart_.x.most = std::max(chart_.x.most, 1.03 * (point.band ? point.band->high : point.x));
      series->points.push_back(point);
    }
    rows_.push_back(std::move(label));
  }

  std::string draw() {
    if (problems_ > rows_.size())
      chart_.subtitle += fmt::format("; the first {} of {} problems", rows_.size(), problems_);
    return dot_chart(chart_, rows_);
  }

 private:
  Chart chart_{.title = "Suite cost above the lower bound",
               .subtitle = "mean over the seeds, with its 95% interval",
               .x = {"gap to the lower bound", 0.1, true}};
  std::vector<std::string> rows_;
  std::size_t problems_ = 0;
};

}  // namespace

ReportSection suites_section(const Campaigns& campaigns) {
  FactorKeys keys = varying_factors(campaigns);
  const bool thresholds_vary = std::ranges::count(keys, "threshold") > 0;
  std::erase_if(keys, std::not_fn(shapes_suites));
  if (thresholds_vary) keys.emplace_back("threshold");
  keys.emplace_back("criterion");

  std::map<std::string, double> bounds;
  for (const ComparedCampaign* campaign : campaigns) {
    double& bound = bounds[campaign->point->problem];
    bound = std::max(bound, campaign->suite.lower_bound);
  }

  ReportTable costs = suite_table(keys);
  ReportTable differences =
      differences_table("suite-differences", "Each algorithm against the best", keys);
  GapFigure figure;
  std::map<std::string, Sample> gaps;
  for (const CampaignGroup& problem : group_by(campaigns, keys)) {
    std::vector<SuiteSample> samples;
    for (const CampaignGroup& algorithm : group_by(problem.campaigns, {"algorithm"}))
      add_suite_row(costs, problem.labels, samples.emplace_back(sample_suites(algorithm, bounds)));
    if (problem.campaigns.front()->suite.goals == 0) continue;
    figure.add_row(describe_group(keys, problem.labels), samples);
    const SuiteSample& best = *std::ranges::min_element(
        samples, {}, [](const SuiteSample& sample) { return mean_of(sample.cost.values); });
    for (const SuiteSample& sample : samples) {
      gaps[sample.cost.name].push_back(mean_of(sample.gap));
      if (&sample != &best)
        add_difference(differences, problem.labels, "cost", sample.cost, best.cost);
    }
  }

  ReportSection section{"suite-cost", "Suite cost"};
  if (gaps.size() > 1) {
    section.figures.push_back(figure.draw());
    for (const auto& [algorithm, gap] : gaps)
      section.findings.push_back(
          fmt::format("{} is {} above the lower bound, on average over {}.", algorithm,
                      format_figure(mean_of(gap), ReportColumn::Format::percent),
                      counted(gap.size(), "problem")));
  }
  section.tables = {std::move(costs), std::move(differences)};
  return section;
}

}  // namespace notspot
