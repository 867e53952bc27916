// Test cases, and the trials made of them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/scenario.h"

namespace notspot {

// A path from the start to an end, with at least one crossing.
struct TestCase {
  std::string id;  // "T1", "T2", ...
  Path path;
};

struct Variation {
  std::optional<Duration> outage;  // The length of every crossing; none for "as-modelled".
  std::optional<Restart> restart;  // In the middle of every crossing.
  bool operator==(const Variation&) const = default;
};

struct Trial {
  std::string name;  // The test case's id, with its variation if it has one: "T1", "T1@10min".
  TestCase test;
  Variation variation;
};

// "as-modelled" or "10min".
std::string to_string(const Variation& variation);

// Each test case in order, with each variation in order. Throws InputError past the limit.
std::vector<Trial> make_trials(const Scenario& scenario, const std::vector<TestCase>& tests);

}  // namespace notspot
