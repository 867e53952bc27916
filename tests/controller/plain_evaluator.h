// The rule language straight from its definition, with nothing kept between two questions.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/formats/tree.h"
#include "controller/rules/rule.h"

namespace notspot::testing {

class PlainEvaluator {
 public:
  PlainEvaluator(const Rule& rule, const std::vector<Tree>& trials, const std::vector<Tree>& log)
      : rule_{rule}, trials_{trials}, log_{log} {}

  std::vector<std::size_t> eligible() const {
    const Term& whole = rule_.terms[rule_.whole];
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

  static Nodes children_of(const Tree& node) {
    Nodes children;
    for (const Tree& child : node.children) children.push_back(&child);
    return children;
  }

  static void descend(const Nodes& siblings, const TreePath& path, std::size_t depth,
                      std::set<const Tree*>& found) {
    const PathStep& step = path[depth];
    Nodes named;
    for (const Tree* node : siblings) {
      if (step.any_depth) descend(children_of(*node), path, depth, found);
      if (node->label == step.label || step.label == "*") named.push_back(node);
    }
    if (step.from_last) std::ranges::reverse(named);
    for (std::size_t i = 0; i < named.size(); ++i) {
      if (step.index != 0 && step.index != i + 1) continue;
      if (depth + 1 == path.size())
        found.insert(named[i]);
      else
        descend(children_of(*named[i]), path, depth + 1, found);
    }
  }

  Nodes satisfying(TermId filter) const {
    Nodes trees;
    for (const std::vector<Tree>* group : {&trials_, &log_})
      for (const Tree& tree : *group)
        if (holds(rule_.terms[filter], tree)) trees.push_back(&tree);
    return trees;
  }

  std::set<const Tree*> find(const Operand& operand, const Tree& judged) const {
    std::set<const Tree*> found;
    const bool own = operand.kind == Operand::Kind::path;
    for (const Tree* tree : own ? Nodes{&judged} : satisfying(operand.filter))
      descend({tree}, operand.path, 0, found);
    return found;
  }

  std::vector<std::string> texts(const Operand& operand, const Tree& judged) const {
    std::vector<std::string> all;
    for (const Tree* node : find(operand, judged)) {
      if (!node->children.empty()) continue;
      std::string text = node->text;
      text.erase(0, text.find_first_not_of(' '));
      text.erase(text.find_last_not_of(' ') + 1);
      all.push_back(text);
    }
    return all;
  }

  std::size_t count(const Operand& operand, const Tree& judged) const {
    if (operand.except.empty()) return find(operand, judged).size();
    const std::vector<std::string> seen =
        texts({Operand::Kind::gathered, operand.except, operand.filter}, judged);
    return std::ranges::count_if(texts(operand, judged), [&](const std::string& own) {
      return std::ranges::none_of(seen, [&](const std::string& other) {
        return pair_holds(own, Comparison::equal, other);
      });
    });
  }

  std::vector<std::string> values(const Operand& operand, const Tree& judged) const {
    if (operand.kind == Operand::Kind::constant) return {operand.constant};
    if (operand.aggregate == Aggregate::count) return {std::to_string(count(operand, judged))};
    std::vector<std::string> all = texts(operand, judged);
    if (operand.aggregate == Aggregate::none) return all;
    std::erase_if(all, [](const std::string& text) { return !is_decimal(text); });
    std::ranges::sort(all, {}, [](const std::string& text) { return std::stod(text); });
    if (all.empty()) return {};
    return {operand.aggregate == Aggregate::min ? all.front() : all.back()};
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

  static bool pair_holds(const std::string& a, Comparison comparison, const std::string& b) {
    return is_decimal(a) && is_decimal(b) ? compare(std::stod(a), comparison, std::stod(b))
                                          : compare(a, comparison, b);
  }

  bool some_pair_holds(const Term& term, const Tree& judged) const {
    const bool only_numbers =
        term.left.aggregate != Aggregate::none || term.right.aggregate != Aggregate::none;
    const std::vector<std::string> right = values(term.right, judged);
    for (const std::string& a : values(term.left, judged))
      for (const std::string& b : right)
        if ((!only_numbers || (is_decimal(a) && is_decimal(b))) &&
            pair_holds(a, term.comparison, b))
          return true;
    return false;
  }

  bool is_latest(const Term& term, const Tree& judged) const {
    auto known = latest_.find(&term);
    if (known == latest_.end()) {
      const Nodes among = satisfying(term.first);
      known =
          latest_
              .emplace(&term, among.size() < term.back ? nullptr : among[among.size() - term.back])
              .first;
    }
    return known->second == &judged;
  }

  bool holds(const Term& term, const Tree& judged) const {
    const auto first = [&] { return holds(rule_.terms[term.first], judged); };
    const auto second = [&] { return holds(rule_.terms[term.second], judged); };
    switch (term.kind) {
      case Term::Kind::exists: return !find(term.left, judged).empty();
      case Term::Kind::comparison: return some_pair_holds(term, judged);
      case Term::Kind::latest: return is_latest(term, judged);
      case Term::Kind::negation: return !first();
      case Term::Kind::conjunction: return first() && second();
      case Term::Kind::disjunction: return first() || second();
      default: return !first() || second();
    }
  }

  const Rule& rule_;
  const std::vector<Tree>& trials_;
  const std::vector<Tree>& log_;
  mutable std::map<const Term*, const Tree*> latest_;
};

}  // namespace notspot::testing
