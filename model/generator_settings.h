// What a suite must cover, and how it is searched for.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace notspot {

enum class Criterion {
  each_border_once,
  all_border_pairs,
  each_border_visited,
  each_limited_transition,
  each_step,
  each_transition,
  each_transition_pair,
  prime_paths,
  random_walk
};

// A suite must meet them all. Never empty.
using Criteria = std::vector<Criterion>;

// Whether a test case is of use only if it has a crossing. Otherwise a criterion is a baseline,
// which knows nothing of zones.
bool needs_crossings(const Criteria& criteria);

enum class Algorithm { spc, aco, epp, exact, portfolio };

// What a step of a test case costs: one, or its duration.
enum class SuiteCost { steps, duration };

std::string_view to_string(Criterion criterion);
std::string to_string(const Criteria& criteria);  // Joined by "+".
std::string_view to_string(Algorithm algorithm);
std::string_view to_string(SuiteCost cost);

struct AntSettings {
  std::size_t ants = 10;
  std::size_t rounds = 10;  // For each test case.
  double alpha = 1;         // The exponent of the pheromone.
  double beta = 3;          // The exponent of the nearness of an uncovered border.
  double evaporation = 0.3;
};

struct GeneratorSettings {
  Algorithm algorithm = Algorithm::portfolio;
  // Tried in this order, which also breaks ties.
  std::vector<Algorithm> portfolio{Algorithm::exact, Algorithm::spc, Algorithm::epp,
                                   Algorithm::aco};
  SuiteCost cost = SuiteCost::steps;
  std::optional<std::size_t> max_length;  // Of one test case, in steps.
  double effort = 1;                      // Scales the work after which a search stops.
  AntSettings aco;
  std::optional<std::size_t> walk_steps;  // The budget of a random walk.
};

}  // namespace notspot
