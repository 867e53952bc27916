#include "model/field/shadowing.h"

#include <cmath>
#include <numbers>

namespace notspot {
namespace {

constexpr int wave_count = 48;
// The shortest waves are left out, so that the map is smooth over a fiftieth of D.
constexpr double spectrum_kept = 0.97;

}  // namespace

// A sum of plane waves, whose lengths are drawn from the spectrum of that correlation.
ShadowMap::ShadowMap(const Shadowing& law, Seed seed)
    : amplitude_db_{law.deviation_db * std::sqrt(2.0 / wave_count)} {
  Random random{seed};
  const auto angle = [&] { return 2 * std::numbers::pi * random.uniform(); };
  for (int i = 0; i < wave_count; ++i) {
    const double rest = 1 - spectrum_kept * (i + random.uniform()) / wave_count;
    const double number = std::sqrt(1 / (rest * rest) - 1) / law.distance;
    const double direction = angle();
    waves_.push_back({number * std::cos(direction), number * std::sin(direction), angle()});
  }
}

double ShadowMap::loss_db(const Position& at) const {
  double sum = 0;
  for (const Wave& wave : waves_)
    sum += std::cos(wave.along_x * at.x + wave.along_y * at.y + wave.phase);
  return amplitude_db_ * sum;
}

// The power follows an Erlang distribution with m stages and the mean 1.
double median_fade_db(int nakagami_m) {
  const auto share_above = [nakagami_m](double power) {
    double term = std::exp(-nakagami_m * power);
    double sum = 0;
    for (int stage = 1; stage <= nakagami_m; term *= nakagami_m * power / stage++) sum += term;
    return sum;
  };
  double low = 0;
  for (int halving = 1; halving <= 30; ++halving)
    if (const double middle = low + std::ldexp(1, -halving); share_above(middle) > 0.5)
      low = middle;
  return -10 * std::log10(low);
}

}  // namespace notspot
