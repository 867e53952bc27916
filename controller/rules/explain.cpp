#include "controller/rules/explain.h"

#include <fmt/core.h>

#include "base/text/text.h"

namespace notspot {
namespace {

constexpr std::size_t most_conditions = 12;

// From left to right. A sub-rule counts as one, unless it is the whole.
std::vector<TermId> conjuncts_of(const Rule& rule) {
  std::vector<TermId> conjuncts;
  for (std::vector<TermId> waiting{rule.whole}; !waiting.empty();) {
    const TermId id = waiting.back();
    waiting.pop_back();
    const Term& term = rule.terms[id];
    if (term.kind == Term::Kind::conjunction && (term.name.empty() || id == rule.whole))
      waiting.insert(waiting.end(), {term.second, term.first});
    else
      conjuncts.push_back(id);
  }
  return conjuncts;
}

}  // namespace

std::vector<Narrowing> narrowings_of(RuleEngine& engine, std::size_t position, const Rule& rule) {
  std::vector<Narrowing> narrowings;
  IndexSet left;
  for (const TermId id : conjuncts_of(rule)) {
    const IndexSet holding = engine.eligible(position, id);
    if (narrowings.empty()) left.fill(holding.size(), true);
    IndexSet dropped = left;
    left.intersect(holding);
    left.for_each([&](std::size_t trial) { dropped.set(trial, false); });
    const Term& term = rule.terms[id];
    narrowings.push_back({term.name.empty() ? rule.written(term.span) : "$" + term.name,
                          left.count(), std::move(dropped)});
    if (!left.first()) break;
  }
  return narrowings;
}

std::string explain_eligible(RuleEngine& engine, std::size_t position, const Rule& rule) {
  std::vector<std::string> steps;
  for (const Narrowing& step : narrowings_of(engine, position, rule)) {
    if (steps.size() == most_conditions) steps.erase(steps.begin());
    steps.push_back(fmt::format("'{}' leaves {}", step.condition, step.left));
  }
  return joined(steps, ", then ");
}

std::string explain_pick(RuleEngine& engine, std::size_t position, const Rule& rule) {
  return explain_pick(engine, position, rule, engine.eligible(position));
}

std::string explain_pick(RuleEngine& engine, std::size_t position, const Rule& rule,
                         const IndexSet& eligible) {
  std::vector<std::size_t> ties;
  engine.pick(position, eligible, 0, &ties);
  std::vector<std::string> steps;
  std::size_t left = eligible.count();
  for (std::size_t i = 0; i < ties.size() && left > 1; ++i) {
    left = ties[i];
    steps.push_back(fmt::format("'{}' leaves {}", rule.written(rule.pick[i].span), left));
  }
  const bool by_lot = !rule.pick.empty() && rule.pick.back().kind == Preference::Kind::random;
  if (left > 1) steps.emplace_back(by_lot ? "one is drawn at random" : "the first is taken");
  return joined(steps, ", then ");
}

}  // namespace notspot
