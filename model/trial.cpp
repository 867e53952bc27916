#include "model/trial.h"

#include <fmt/core.h>

#include "model/text.h"

namespace notspot {

std::string to_string(const Variation& variation) {
  std::vector<std::string> parts;
  if (variation.outage) parts.push_back(duration_token(*variation.outage));
  if (const std::optional<Restart>& restart = variation.restart) {
    parts.push_back("restart-" + restart->name + (restart->gently ? "-term" : ""));
    if (restart->down > Duration::zero()) parts.back() += "-" + duration_token(restart->down);
  }
  return parts.empty() ? "as-modelled" : joined(parts, "+");
}

std::vector<Trial> make_trials(const Scenario& scenario, const std::vector<TestCase>& tests) {
  constexpr std::size_t most_trials = 100'000;
  const std::size_t count =
      tests.size() * scenario.vary.outage.size() * scenario.vary.restart.size();
  if (count > most_trials) {
    throw InputError{{scenario.source.file},
                     fmt::format("{} trials are over the limit of {}", count, most_trials),
                     "list fewer values under 'vary'"};
  }
  std::vector<Trial> trials;
  for (const TestCase& test : tests) {
    for (const std::optional<Duration>& outage : scenario.vary.outage) {
      for (const std::optional<Restart>& restart : scenario.vary.restart) {
        const Variation variation{outage, restart};
        const bool plain = variation == Variation{};
        trials.push_back({plain ? test.id : test.id + "@" + to_string(variation), test, variation});
      }
    }
  }
  return trials;
}

}  // namespace notspot
