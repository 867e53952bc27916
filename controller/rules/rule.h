// A rule, parsed. Its terms lie in one list, so that no length of rule can exhaust the stack.
#pragma once

#include <compare>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "model/diagnostic.h"

namespace notspot {

inline constexpr std::size_t rule_depth_limit = 200;
inline constexpr std::size_t rule_length_limit = std::size_t{1} << 20;  // Bytes.

struct PathStep {
  std::string label;
  std::size_t index = 0;  // From 1; 0 for every child with the label.
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the implied `!= 0` for a pointer.
  auto operator<=>(const PathStep&) const = default;
};

using TreePath = std::vector<PathStep>;

// A position in Rule::terms.
using TermId = std::size_t;

struct Operand {
  enum class Kind { path, gathered, constant };

  Kind kind = Kind::path;
  TreePath path;
  TermId filter = 0;  // The rule in the braces of `{rule}:path`.
  std::string constant;
};

enum class Comparison { less, at_most, equal, unequal, at_least, greater };

struct Term {
  enum class Kind { exists, comparison, negation, conjunction, disjunction, implication };

  Kind kind = Kind::exists;
  // Of a connective; a negation has only the first.
  TermId first = 0;
  TermId second = 0;
  // Of a comparison; `exists` has only the left.
  Operand left;
  Comparison comparison = Comparison::equal;
  Operand right;
};

struct Rule {
  std::vector<Term> terms;  // Each refers only to earlier ones, and the last is the whole rule.
};

// Where the user wrote the byte at an offset in a rule's text.
using Locator = std::function<Location(std::size_t offset)>;

// Throws InputError.
Rule parse_rule(std::string_view text, const Locator& locate);

// For text that stands at `start` just as it is.
Location location_after(Location start, std::string_view text);

}  // namespace notspot
