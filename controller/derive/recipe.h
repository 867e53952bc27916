// A rule's `derive`, read for one scenario.
#pragma once

#include <string>
#include <vector>

#include "controller/rules/lint.h"
#include "controller/rules/rule.h"
#include "model/scenario.h"

namespace notspot {

// One value for a key of `vary`, or the way to find it.
struct OfferedValue {
  enum class Kind { given, scaled, halved, looked_up };

  Kind kind = Kind::given;
  Variation given;    // Only its member for the key counts.
  double factor = 1;  // Of `scaled`.
  // Of `looked_up`: each value that this path finds in the trial's latest record, between two
  // texts.
  Rule look_up;
  std::string before;
  std::string after;

  const TreePath& path() const { return look_up.terms[look_up.whole].left.path; }
};

struct OfferedValues {
  std::string key;
  std::vector<OfferedValue> settings;
};

// It offers every combination of one setting for each key.
using Offer = std::vector<OfferedValues>;

struct Recipe {
  std::vector<Offer> offers;
  std::vector<Diagnostic> warnings;  // About values that this scenario passes over or cuts short.
};

std::vector<const OfferedValue*> settings_in(const Recipe& recipe);

// Where a rule takes combinations in order, it looks at no more than this of one trial.
inline constexpr std::size_t most_combinations = 10'000;

// Throws InputError for a value that would be wrong in any scenario.
Recipe read_recipe(const DeriveSpec& spec, const Scenario& scenario);

// Its warnings, and one for each path that it looks up and that none of the `trees` has.
std::vector<Diagnostic> lint_recipe(const DeriveSpec& spec, const Scenario& scenario,
                                    const Shape& trees);

}  // namespace notspot
