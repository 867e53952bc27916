// A rule, parsed. Its terms lie in one list, so that no length of rule can exhaust the stack.
#pragma once

#include <compare>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"

namespace notspot {

inline constexpr std::size_t rule_depth_limit = 200;
inline constexpr std::size_t rule_length_limit = std::size_t{1} << 20;  // Bytes.

inline constexpr std::string_view any_label = "*";

struct PathStep {
  std::string label;
  std::size_t index = 0;   // From 1; 0 for every child with the label.
  bool from_last = false;  // The index counts backwards: 1 is `last`.
  bool any_depth = false;  // It follows `//`.
  auto operator<=>(const PathStep&) const = default;
};

using TreePath = std::vector<PathStep>;

// Where the user wrote the byte at an offset in a rule's text.
using Locator = std::function<Location(std::size_t offset)>;

struct RuleText {
  std::string text;
  Locator locate;
};

// Bytes of one of Rule::texts.
struct Span {
  std::size_t text = 0;
  std::size_t begin = 0;
  std::size_t end = 0;
};

// A position in Rule::terms.
using TermId = std::size_t;

enum class Aggregate { none, count, min, max };

struct Operand {
  enum class Kind { path, gathered, constant };

  Kind kind = Kind::path;
  TreePath path;
  TermId filter = 0;  // The rule in the braces of `{rule}:path`.
  std::string constant;
  Aggregate aggregate = Aggregate::none;
  // In `count(path except {filter}:path)`, the second path. Otherwise empty.
  TreePath except;
  // Of each step of `path` and then of `except`, or of the constant.
  std::vector<Span> spans;
};

enum class Comparison { less, at_most, equal, unequal, at_least, greater };

struct Term {
  // `latest` holds for one tree: of those for which `first` holds, the `back`-th from the last.
  enum class Kind { exists, comparison, negation, conjunction, disjunction, implication, latest };

  Kind kind = Kind::exists;
  // Of a connective; a negation has only the first.
  TermId first = 0;
  TermId second = 0;
  // Of a comparison; `exists` has only the left.
  Operand left;
  Comparison comparison = Comparison::equal;
  Operand right;
  std::size_t back = 0;
  Span span;
  std::string name;  // Where it is the whole of a sub-rule.
};

// One way to narrow the eligible trials down to the one that runs.
struct Preference {
  enum class Kind { first, random, least, greatest };

  Kind kind = Kind::first;
  Operand measure;  // Of `least` and `greatest`. It is about the trial itself.
  Span span;
};

enum class Judged { trials, records };

struct Rule {
  std::vector<Term> terms;  // Each refers only to earlier ones.
  TermId whole = 0;
  Judged judged = Judged::trials;
  std::vector<Preference> pick;  // The first trial wins any tie that these leave.
  std::vector<RuleText> texts;

  // With each run of white space as one space.
  std::string written(const Span& span) const;
  Location where(const Span& span) const { return texts[span.text].locate(span.begin); }
};

// What each `$name` stands for.
using SubRules = std::map<std::string, RuleText, std::less<>>;

struct RuleContext {
  const SubRules* sub_rules = nullptr;
  std::vector<RuleText> pick;
  Judged judged = Judged::trials;
};

// Throws InputError. The rule keeps copies of the locators, for Rule::where.
Rule parse_rule(std::string_view text, const Locator& locate, const RuleContext& context = {});

// For text that stands at `start` just as it is.
Location location_after(Location start, std::string_view text);

// For a rule that is one argument of a command.
Locator argument_locator(std::string name, std::string text);

}  // namespace notspot
