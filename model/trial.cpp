#include "model/trial.h"

#include <fmt/core.h>

namespace notspot {

std::string to_string(const Variation& variation) {
  return variation.outage ? duration_token(*variation.outage) : "as-modelled";
}

std::vector<Trial> make_trials(const Scenario& scenario, const std::vector<TestCase>& tests) {
  constexpr std::size_t most_trials = 100'000;
  const std::size_t count = tests.size() * scenario.vary.outage.size();
  if (count > most_trials) {
    throw InputError{{scenario.source.file},
                     fmt::format("{} trials are over the limit of {}", count, most_trials),
                     "list fewer values under 'vary'"};
  }
  std::vector<Trial> trials;
  for (const TestCase& test : tests) {
    for (const std::optional<Duration>& outage : scenario.vary.outage) {
      const Variation variation{outage};
      const bool plain = variation == Variation{};
      trials.push_back({plain ? test.id : test.id + "@" + to_string(variation), test, variation});
    }
  }
  return trials;
}

}  // namespace notspot
