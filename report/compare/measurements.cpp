#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/lists.h"
#include "base/text/text.h"
#include "base/text/units.h"
#include "history/measurements.h"
#include "report/compare/charts.h"
#include "report/compare/sections.h"

namespace notspot {
namespace {

constexpr std::size_t most_points_unasked = 500;
constexpr std::size_t most_series = 7;
constexpr std::size_t most_values_drawn = 40;

struct Quantity {
  double value = 0;
  std::string_view unit;
};

// Axes begin at 0, so a negative value is only a label.
std::optional<Quantity> quantity_of(const std::string& label) {
  if (const auto number = parse_number(label); number && *number >= 0) return Quantity{*number};
  if (const auto time = parse_duration(label)) return Quantity{to_seconds(*time), " (s)"};
  if (const auto size = parse_size(label)) return Quantity{static_cast<double>(*size), " (B)"};
  if (const auto rate = parse_bandwidth(label))
    return Quantity{static_cast<double>(rate->bits_per_second), " (bit/s)"};
  return std::nullopt;
}

bool is_quantity(const Campaigns& campaigns, const std::string& key) {
  return std::ranges::all_of(group_by(campaigns, {key}), [](const CampaignGroup& group) {
    return quantity_of(group.labels[0]).has_value();
  });
}

std::string with_unit(const std::string& measurement) {
  if (is_time_measurement(measurement)) return measurement + " (s)";
  return measurement == "peak-memory" ? measurement + " (B)" : measurement;
}

Measured measured_in(const Campaigns& campaigns, const std::string& name) {
  Measured all;
  std::set<const ComparedPoint*> seen;
  for (const ComparedCampaign* campaign : campaigns)
    if (seen.insert(campaign->point.get()).second && campaign->point->measured.contains(name))
      all.add(campaign->point->measured.at(name));
  return all;
}

// One measurement against one key, with a series for each combination of the other factors.
class MeasurementFigure {
 public:
  MeasurementFigure(const Campaigns& campaigns, const FactorKeys& factors, std::string key)
      : key_{std::move(key)},
        others_{without(factors, {key_})},
        series_{group_by(campaigns, others_)},
        on_a_scale_{is_quantity(campaigns, key_)} {
    for (const CampaignGroup& value : group_by(campaigns, {key_}))
      if (on_a_scale_ || values_.size() < most_values_drawn) values_.push_back(value.labels[0]);
  }

  // Empty where the key makes no difference to it, unless it is `wanted`.
  std::string draw(const std::string& name, bool wanted) const {
    Chart chart{.title = name + " against " + key_,
                .subtitle = "mean over the seeds, with its 95% interval"};
    if (series_.size() > most_series)
      chart.subtitle += fmt::format("; the first {} of {} series", most_series, series_.size());
    ChartAxis measure{with_unit(name), 0};
    bool differs = false;
    for (std::size_t i = 0; i < std::min(series_.size(), most_series); ++i) {
      ChartSeries series{others_.empty() ? name : describe_group(others_, series_[i].labels), i,
                         points_of(series_[i].campaigns, name)};
      for (ChartPoint& point : series.points) {
        differs |= point.y != series.points.front().y;
        measure.most = std::max(measure.most, 1.05 * (point.band ? point.band->high : point.y));
      }
      differs |= !series.points.empty() && series.points.size() < values_.size();
      chart.series.push_back(std::move(series));
    }
    if (!differs && !wanted) return "";
    if (measure.most <= 0) measure.most = 1;
    if (!on_a_scale_) {
      chart.x = measure;
      for (ChartSeries& series : chart.series)
        for (ChartPoint& point : series.points) std::swap(point.x, point.y);
      return dot_chart(chart, values_);
    }
    chart.y = measure;
    chart.x = {key_ + std::string{quantity_of(values_[0])->unit}, 0};
    for (const std::string& value : values_)
      chart.x.most = std::max(chart.x.most, quantity_of(value)->value);
    if (chart.x.most <= 0) chart.x.most = 1;
    return line_chart(chart);
  }

 private:
  std::vector<ChartPoint> points_of(const Campaigns& campaigns, const std::string& name) const {
    std::vector<ChartPoint> points;
    for (const CampaignGroup& value : group_by(campaigns, {key_})) {
      const std::string& label = value.labels[0];
      const auto position = std::ranges::find(values_, label);
      const Sample means = measured_in(value.campaigns, name).means;
      if (means.empty() || position == values_.end()) continue;
      points.push_back({on_a_scale_ ? quantity_of(label)->value
                                    : static_cast<double>(position - values_.begin()),
                        mean_of(means), mean_interval(means),
                        label + ": " + format_figure(mean_of(means))});
    }
    std::ranges::stable_sort(points, {}, &ChartPoint::x);
    return points;
  }

  std::string key_;
  FactorKeys others_;
  std::vector<CampaignGroup> series_;
  bool on_a_scale_;
  std::vector<std::string> values_;
};

// Times come first, since they are what a sweep is most often about.
std::vector<std::string> chosen_measurements(const ComparedResults& comparison) {
  std::set<std::string> seen;
  for (const ComparedCampaign& campaign : comparison.campaigns)
    for (const auto& [name, values] : campaign.point->measured) seen.insert(name);
  std::vector<std::string> known{seen.begin(), seen.end()};
  std::stable_partition(known.begin(), known.end(),
                        [](auto& name) { return name.starts_with("time-to-"); });
  for (const std::string& name : comparison.measures)
    if (!seen.contains(name))
      throw InputError{{"--measure"},
                       fmt::format("no run has the measurement '{}'", printable(name)),
                       known.empty() ? "" : suggestion(name, known)};
  return comparison.measures.empty() ? known : comparison.measures;
}

// By default the first whose values are quantities, or else the last.
std::optional<std::string> chosen_key(const ComparedResults& comparison, const Campaigns& campaigns,
                                      const FactorKeys& factors) {
  if (comparison.against) {
    const std::map<std::string, std::string> as_factors{{"app.faults", "defect"},
                                                        {"rules", "strategy"},
                                                        {"scenario", "model"},
                                                        {"generator.algorithm", "algorithm"}};
    std::string key = *comparison.against;
    if (as_factors.contains(key)) key = as_factors.at(key);
    if (std::ranges::count(factors, key) == 0)
      throw InputError{{"--against"},
                       fmt::format("'{}' does not vary in these results", printable(key)),
                       factors.empty() ? "sweep it in a study" : suggestion(key, factors)};
    return key;
  }
  for (const std::string& key : factors)
    if (is_quantity(campaigns, key)) return key;
  return factors.empty() ? std::nullopt : std::optional{factors.back()};
}

}  // namespace

ReportSection measurements_section(const ComparedResults& comparison) {
  using enum ReportColumn::Format;
  const Campaigns campaigns = with_runs(all_campaigns(comparison));
  const std::vector<std::string> names = chosen_measurements(comparison);
  const FactorKeys keys = varying_factors(campaigns);
  const FactorKeys factors = differing_factors(campaigns);
  const std::optional<std::string> key = chosen_key(comparison, campaigns, factors);

  ReportSection section{"measured", "Measurements"};
  ReportTable& table = section.tables.emplace_back(ReportTable{
      "measurements", "By measurement",
      "Each seed gives the mean of its runs that have the measurement. The least and the most are "
      "of single runs. Times are in seconds.",
      factor_columns(keys, {{"seeds", "seeds"},
                            {"runs", "runs"},
                            {"mean", "mean"},
                            {"low", "95% from"},
                            {"high", "to"},
                            {"least", "least"},
                            {"most", "most"}})});
  table.columns.insert(table.columns.begin(), {"measurement", "measurement", text});
  const std::vector<CampaignGroup> points = group_by(campaigns, keys);
  if (comparison.measures.empty() && !names.empty() && points.size() > most_points_unasked) {
    section.findings.push_back(fmt::format(
        "With over {} points, measurements are shown only on request: compare --measure {}",
        most_points_unasked, names.front()));
    return section;
  }
  for (const std::string& name : names) {
    for (const CampaignGroup& point : points) {
      const Measured measured = measured_in(point.campaigns, name);
      if (measured.runs == 0) continue;
      ReportRow& row = table.rows.emplace_back(std::vector{name});
      for (const std::string& label : point.labels) row.text(label);
      row.count(measured.means.size())
          .count(measured.runs)
          .number(mean_of(measured.means))
          .interval(mean_interval(measured.means))
          .number(measured.least)
          .number(measured.most);
    }
  }
  if (!key) return section;

  const MeasurementFigure figure{campaigns, factors, *key};
  // A sweep of strategies or criteria is seldom about measurements.
  const bool unasked = comparison.measures.empty() && !comparison.against;
  const bool of_interest =
      !unasked ||
      !without({*key}, {"model", "criterion", "algorithm", "strategy", "defect"}).empty();
  table.folded = !of_interest;
  for (std::size_t i = 0; of_interest && i < names.size() && section.figures.size() < most_figures;
       ++i)
    if (std::string svg = figure.draw(names[i], !comparison.measures.empty()); !svg.empty())
      section.figures.push_back(std::move(svg));
  return section;
}

}  // namespace notspot
