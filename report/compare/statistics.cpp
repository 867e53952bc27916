#include "report/compare/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/random.h"

namespace notspot {
namespace {

constexpr std::size_t resamples = 2000;

bool is_constant(const Sample& sample) {
  return std::ranges::adjacent_find(sample, std::not_equal_to{}) == sample.end();
}

template <class Statistic>
Confidence bootstrap(const Statistic& of_a_resample) {
  Random random{1};
  Sample values(resamples);
  for (double& value : values) value = of_a_resample(random);
  std::ranges::sort(values);
  constexpr std::size_t tail = resamples / 40;
  return {values[tail - 1], values[resamples - tail]};
}

double resampled_mean(const Sample& sample, Random& random) {
  double sum = 0;
  for (std::size_t i = 0; i < sample.size(); ++i) sum += sample[random.below(sample.size())];
  return sum / static_cast<double>(sample.size());
}

}  // namespace

double mean_of(const Sample& sample) {
  if (is_constant(sample)) return sample.front();  // Free of rounding.
  return std::accumulate(sample.begin(), sample.end(), 0.0) / static_cast<double>(sample.size());
}

double median_of(Sample sample) {
  const auto upper = sample.begin() + std::ssize(sample) / 2;
  std::ranges::nth_element(sample, upper);
  return sample.size() % 2 == 1 ? *upper : (*upper + *std::max_element(sample.begin(), upper)) / 2;
}

std::optional<Confidence> mean_interval(const Sample& sample) {
  if (sample.size() < 2) return std::nullopt;
  if (is_constant(sample)) return Confidence{sample[0], sample[0]};
  return bootstrap([&](Random& random) { return resampled_mean(sample, random); });
}

std::optional<Confidence> median_interval(const Sample& sample) {
  if (sample.size() < 2) return std::nullopt;
  if (is_constant(sample)) return Confidence{sample[0], sample[0]};
  return bootstrap([&](Random& random) {
    Sample drawn(sample.size());
    for (double& value : drawn) value = sample[random.below(sample.size())];
    return median_of(std::move(drawn));
  });
}

std::optional<Confidence> difference_interval(const Sample& a, const Sample& b) {
  if (a.size() < 2 || b.size() < 2) return std::nullopt;
  if (is_constant(a) && is_constant(b)) return Confidence{a[0] - b[0], a[0] - b[0]};
  return bootstrap([&](Random& random) {
    const double first = resampled_mean(a, random);
    return first - resampled_mean(b, random);
  });
}

double vargha_delaney(const Sample& a, Sample b) {
  std::ranges::sort(b);
  double wins = 0;
  for (const double value : a) {
    const auto [tie, above] = std::equal_range(b.begin(), b.end(), value);
    wins += static_cast<double>(tie - b.begin()) + static_cast<double>(above - tie) / 2;
  }
  return wins / static_cast<double>(a.size()) / static_cast<double>(b.size());
}

std::string_view effect_size_name(double a) {
  const double larger = std::max(a, 1 - a);
  if (larger < 0.56) return "negligible";
  if (larger < 0.64) return "small";
  return larger < 0.71 ? "medium" : "large";
}

double apfd(const Sample& first_found, double trials) {
  double area = 0;
  for (const double trial : first_found)
    if (std::isfinite(trial)) area += (trials - trial + 0.5) / trials;
  return area / static_cast<double>(first_found.size());
}

}  // namespace notspot
