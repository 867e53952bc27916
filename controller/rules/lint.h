// Finds the parts of a rule that are well-formed and yet can never match.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/formats/tree.h"
#include "controller/rules/rule.h"

namespace notspot {

// The labels that trees can have at one place, and below it.
struct Shape {
  std::map<std::string, Shape, std::less<>> children;
  std::set<std::string, std::less<>>
      values;  // All that it can hold. Empty where that is not known.

  // Adds a tree as a child. Its values are kept only where `with_values`.
  void add(const Tree& tree, bool with_values);
  // Adds a path such as "log/time/execution", and returns its end.
  Shape& at(std::string_view path);
};

// `trees` has the roots of trials and records as its children. Needs the rule's locators.
std::vector<Diagnostic> lint_rule(const Rule& rule, const Shape& trees);

}  // namespace notspot
