// Test cases, and the trials made of them.
#pragma once

#include <string>
#include <vector>

#include "model/scenario.h"

namespace notspot {

// A path from the start to an end that obeys every guard.
struct TestCase {
  std::string id;  // "T1", "T2", ...
  Path path;
};

struct Trial {
  std::string name;  // The test case's id, with its variation if it has one: "T1", "T1@10min".
  TestCase test;
  Variation variation;
  std::string parent;        // The trial from which a rule derived it. Empty for a listed one.
  std::size_t scenario = 0;  // Its position, in a campaign over several.
};

std::string trial_name(const TestCase& test, const Variation& variation);

// Each test case in order, with each variation in order that can act on it.
// Throws InputError past the limit.
std::vector<Trial> make_trials(const Scenario& scenario, const std::vector<TestCase>& tests);

}  // namespace notspot
