// The rule language straight from its definition, with nothing kept between two questions.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "controller/rules/rule.h"
#include "controller/rules/tree.h"

namespace notspot::testing {

class PlainEvaluator {
 public:
  PlainEvaluator(const Rule& rule, const std::vector<Tree>& trials, const std::vector<Tree>& log)
      : rule_{rule}, trials_{trials}, log_{log} {}

  std::vector<std::size_t> eligible() const {
    const Term& whole = rule_.terms.back();
    const TreePath id{{"tc"}, {"id"}};
    const bool names_trials = whole.kind == Term::Kind::exists &&
                              whole.left.kind == Operand::Kind::gathered && whole.left.path == id;
    const Term named{.kind = Term::Kind::comparison, .left = {.path = id}, .right = whole.left};
    std::vector<std::size_t> positions;
    for (std::size_t i = 0; i < trials_.size(); ++i)
      if (holds(names_trials ? named : whole, trials_[i])) positions.push_back(i);
    return positions;
  }

 private:
  using Nodes = std::vector<const Tree*>;

  static void descend(const Nodes& siblings, const TreePath& path, std::size_t depth,
                      Nodes& found) {
    std::size_t position = 0;
    for (const Tree* node : siblings) {
      if (node->label != path[depth].label) continue;
      ++position;
      if (path[depth].index != 0 && path[depth].index != position) continue;
      Nodes children;
      for (const Tree& child : node->children) children.push_back(&child);
      if (depth + 1 == path.size())
        found.push_back(node);
      else
        descend(children, path, depth + 1, found);
    }
  }

  Nodes find(const Operand& operand, const Tree& judged) const {
    Nodes found;
    if (operand.kind == Operand::Kind::path) {
      descend({&judged}, operand.path, 0, found);
      return found;
    }
    for (const std::vector<Tree>* trees : {&trials_, &log_})
      for (const Tree& tree : *trees)
        if (holds(rule_.terms[operand.filter], tree)) descend({&tree}, operand.path, 0, found);
    return found;
  }

  std::vector<std::string> values(const Operand& operand, const Tree& judged) const {
    if (operand.kind == Operand::Kind::constant) return {operand.constant};
    std::vector<std::string> texts;
    for (const Tree* node : find(operand, judged)) {
      if (!node->children.empty()) continue;
      std::string text = node->text;
      text.erase(0, text.find_first_not_of(' '));
      text.erase(text.find_last_not_of(' ') + 1);
      texts.push_back(text);
    }
    return texts;
  }

  static bool is_decimal(const std::string& text) {
    char* end = nullptr;
    std::strtod(text.c_str(), &end);
    return !text.empty() && *end == '\0' &&
           text.find_first_not_of("+-.0123456789") == std::string::npos;
  }

  template <class T>
  static bool compare(const T& a, Comparison comparison, const T& b) {
    switch (comparison) {
      case Comparison::less: return a < b;
      case Comparison::at_most: return a <= b;
      case Comparison::equal: return a == b;
      case Comparison::unequal: return a != b;
      case Comparison::at_least: return a >= b;
      default: return a > b;
    }
  }

  bool some_pair_holds(const Term& term, const Tree& judged) const {
    const std::vector<std::string> right = values(term.right, judged);
    for (const std::string& a : values(term.left, judged))
      for (const std::string& b : right)
        if (is_decimal(a) && is_decimal(b) ? compare(std::stod(a), term.comparison, std::stod(b))
                                           : compare(a, term.comparison, b))
          return true;
    return false;
  }

  bool holds(const Term& term, const Tree& judged) const {
    const auto first = [&] { return holds(rule_.terms[term.first], judged); };
    const auto second = [&] { return holds(rule_.terms[term.second], judged); };
    switch (term.kind) {
      case Term::Kind::exists: return !find(term.left, judged).empty();
      case Term::Kind::comparison: return some_pair_holds(term, judged);
      case Term::Kind::negation: return !first();
      case Term::Kind::conjunction: return first() && second();
      case Term::Kind::disjunction: return first() || second();
      default: return !first() || second();
    }
  }

  const Rule& rule_;
  const std::vector<Tree>& trials_;
  const std::vector<Tree>& log_;
};

}  // namespace notspot::testing
