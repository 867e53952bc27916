#include "importers/learn/estimates.h"

#include <algorithm>
#include <cmath>

namespace notspot {
namespace {

struct Exposure {
  double offline = 0;
  double watched = 0;
};

// In seconds, or in rows for a step that only ever has a trip's last row.
std::vector<Exposure> exposures_of(const Visits& visits) {
  const bool timed = std::any_of(visits.begin(), visits.end(),
                                 [](const SeenVisit* v) { return v->watched > Duration::zero(); });
  std::vector<Exposure> exposures;
  for (const SeenVisit* visit : visits) {
    const Exposure exposure = timed
                                  ? Exposure{to_seconds(visit->offline), to_seconds(visit->watched)}
                                  : Exposure{static_cast<double>(visit->offline_samples),
                                             static_cast<double>(visit->samples)};
    if (exposure.watched > 0) exposures.push_back(exposure);
  }
  return exposures;
}

struct Ratio {
  double share = 0;
  double variance = 0;  // Of the share.
  double visits = 0;
};

// Moments of one visit are not independent, so the visit is the unit of sampling.
Ratio ratio_of(const Visits& visits) {
  const std::vector<Exposure> exposures = exposures_of(visits);
  if (exposures.empty()) return {};
  Exposure total;
  for (const Exposure& exposure : exposures) {
    total.offline += exposure.offline;
    total.watched += exposure.watched;
  }
  Ratio ratio{total.offline / total.watched, 0, static_cast<double>(exposures.size())};
  for (const Exposure& exposure : exposures)
    ratio.variance +=
        std::pow((exposure.offline - ratio.share * exposure.watched) / total.watched, 2);
  ratio.variance *= ratio.visits / std::max(ratio.visits - 1, 1.0);
  return ratio;
}

}  // namespace

std::optional<OutageEstimate> estimate_outage(const Visits& visits) {
  const Ratio ratio = ratio_of(visits);
  if (ratio.visits == 0) return std::nullopt;
  // Wilson's interval, for as many coin tosses as would vary as much. Few visits may agree by
  // luck, so the variance counts one more that is all or nothing.
  constexpr double z = 1.96;
  const double p = ratio.share, n = ratio.visits;
  const double spread = p * (1 - p);
  const double tosses = spread > 0 ? spread * n / ((n - 1) * ratio.variance + spread / n) : n;
  const double pull = z * z / tosses;
  const double half = z * std::sqrt(spread / tosses + pull / (4 * tosses));
  const auto rounded = [](double x) {
    return std::clamp(std::round(x * 1000) / 1000, 0.0, 1.0) + 0.0;
  };
  return OutageEstimate{rounded(p), rounded((p + pull / 2 - half) / (1 + pull)),
                        rounded((p + pull / 2 + half) / (1 + pull)), static_cast<std::size_t>(n)};
}

bool is_clearly_worse(const Visits& some, const Visits& others) {
  // A model has many transitions, so the usual two standard errors would raise false ones.
  constexpr double standard_errors = 4, least_gap = 0.1, fewest_visits = 5;
  Visits all = some;
  all.insert(all.end(), others.begin(), others.end());
  const Ratio worse = ratio_of(some), rest = ratio_of(others), pooled = ratio_of(all);
  if (std::min(worse.visits, rest.visits) < fewest_visits) return false;
  const double variance = pooled.variance * pooled.visits * (1 / worse.visits + 1 / rest.visits);
  return worse.share - rest.share >= std::max(least_gap, standard_errors * std::sqrt(variance));
}

std::optional<Duration> estimate_duration(const Visits& visits) {
  constexpr Duration longest = std::chrono::days{3650};
  std::vector<Duration> lengths;
  for (const SeenVisit* visit : visits)
    if (visit->duration) lengths.push_back(std::min(*visit->duration, longest));
  if (lengths.empty()) return std::nullopt;
  std::sort(lengths.begin(), lengths.end());
  const Duration median = (lengths[(lengths.size() - 1) / 2] + lengths[lengths.size() / 2]) / 2;
  Duration grain{1};
  while (grain < std::chrono::seconds{1} && median >= grain * 1000) grain *= 10;
  return (median + grain / 2) / grain * grain;
}

}  // namespace notspot
