#include "model/trial.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/fair_trial.h"
#include "model/written_suite.h"

namespace notspot {

std::string trial_name(const TestCase& test, const Variation& variation) {
  return variation == Variation{} ? test.id : test.id + "@" + to_string(variation);
}

std::vector<Trial> make_trials(const Scenario& scenario, const std::vector<TestCase>& tests) {
  constexpr int most_trials = 100'000;
  if (const auto written = written_suite_of(scenario)) return written->trials();
  if (tests.empty()) return {};
  const double count = static_cast<double>(tests.size()) * count_variations(scenario.vary);
  if (count > most_trials) {
    throw InputError{{scenario.source.file},
                     fmt::format("{:.0f} trials are over the limit of {}", count, most_trials),
                     "list fewer values under 'vary'"};
  }
  const std::vector<Variation> variations = all_variations(scenario.vary);
  const auto crosses = [&](const TestCase& test) {
    return test.path.steps.empty() || has_crossing(scenario.process, scenario.threshold, test.path);
  };
  // With no zone at all, a variation that shapes nothing is a mistake, and is refused later.
  const bool spares = !std::ranges::all_of(tests, crosses) &&
                      !find_zones(scenario.process, scenario.threshold).zones.empty();
  const std::vector<Variation> fewer =
      spares ? variations_without_crossing(scenario, variations) : variations;
  std::vector<Trial> trials;
  for (const TestCase& test : tests) {
    for (const Variation& variation : crosses(test) ? variations : fewer)
      trials.push_back({trial_name(test, variation), test, variation});
  }
  return trials;
}

}  // namespace notspot
