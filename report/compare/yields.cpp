#include "report/compare/yields.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/lists.h"

namespace notspot {
namespace {

template <class Holds>
std::optional<double> share_of_those(const std::vector<ComparedDefect>& defects,
                                     std::optional<DefectKind> kind, const Holds& holds) {
  Sample values;
  for (const ComparedDefect& defect : defects)
    if (kind.value_or(defect.kind) == defect.kind) values.push_back(holds(defect) ? 1 : 0);
  return values.empty() ? std::nullopt : std::optional{mean_of(values)};
}

bool was_found(const ComparedDefect& defect) { return std::isfinite(defect.found_in); }

Yield yield_of(const Campaigns& campaigns) {
  Yield yield;
  for (const ComparedCampaign* campaign : campaigns) {
    for (const ComparedRun& run : campaign->runs) {
      yield.steps += static_cast<double>(run.steps);
      yield.hours += run.simulated / 3600;
    }
    yield.defects.insert(yield.defects.end(), campaign->defects.begin(), campaign->defects.end());
  }
  yield.steps /= static_cast<double>(campaigns.size());
  yield.hours /= static_cast<double>(campaigns.size());
  return yield;
}

std::optional<double> found_for(const Yield& yield, double cost) {
  return cost > 0 ? std::optional{yield.found() / cost} : std::nullopt;
}

}  // namespace

double Yield::found() const {
  return static_cast<double>(std::ranges::count_if(defects, was_found));
}

std::optional<double> Yield::share_found(std::optional<DefectKind> kind) const {
  return share_of_those(defects, kind, was_found);
}

std::optional<double> Yield::share_met(DefectKind kind) const {
  return share_of_those(defects, kind, [](const ComparedDefect& defect) { return defect.met; });
}

Yields::Yields(const Campaigns& campaigns, bool by_model) {
  for (const CampaignGroup& group : group_by(campaigns, {"model", "seed"}))
    units_[group.labels[by_model ? 0 : 1]].push_back(yield_of(group.campaigns));
}

std::map<std::string, double> Yields::by_unit(const YieldMeasure& measure) const {
  std::map<std::string, double> means;
  for (const auto& [unit, yields] : units_) {
    Sample values;
    for (const Yield& yield : yields)
      if (const std::optional<double> value = measure(yield)) values.push_back(*value);
    if (!values.empty()) means[unit] = mean_of(values);
  }
  return means;
}

Sample Yields::sample(const YieldMeasure& measure) const {
  return mapped(by_unit(measure), [](const auto& unit) { return unit.second; });
}

Sample Yields::differences(const Yields& other, const YieldMeasure& measure) const {
  const std::map<std::string, double> theirs = other.by_unit(measure);
  Sample values;
  for (const auto& [unit, value] : by_unit(measure))
    if (theirs.contains(unit)) values.push_back(value - theirs.at(unit));
  return values;
}

std::string NamedMeasure::briefly(double value) const {
  if (!percent) return fmt::format("{:.{}f}", value, key == "steps" ? 0 : 1);
  // Rounding must not turn "nearly all" into all.
  return fmt::format("{:.0f}%", value < 1 - 1e-9 ? std::min(value * 100, 99.0) : 100);
}

const NamedMeasure steps_run{"steps", "steps", [](const Yield& y) { return y.steps; }};
const NamedMeasure hours_simulated{"hours", "simulated hours",
                                   [](const Yield& y) { return y.hours; }};
const NamedMeasure share_of_defects{"share", "share found",
                                    [](const Yield& y) { return y.share_found(); }, true};
const NamedMeasure found_per_steps{"per_100_steps", "defects for 100 steps",
                                   [](const Yield& y) { return found_for(y, y.steps / 100); }};
const NamedMeasure found_per_hour{"per_hour", "defects for an hour",
                                  [](const Yield& y) { return found_for(y, y.hours); }};

NamedMeasure share_of_kind(DefectKind kind) {
  constexpr std::array places{"on pairs",     "on entries", "on exits",
                              "inside zones", "on steps",   "that act anywhere"};
  return {std::string{to_string(kind)}, places.at(static_cast<std::size_t>(kind)),
          [kind](const Yield& y) { return y.share_found(kind); }, true};
}

bool Contender::knows_zones() const {
  return criterion.find("border") != std::string::npos ||
         criterion.find("limited") != std::string::npos;
}

}  // namespace notspot
