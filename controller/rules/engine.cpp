#include "controller/rules/engine.h"

#include <fmt/core.h>

#include <cassert>
#include <map>
#include <set>
#include <utility>

#include "controller/rules/views.h"

namespace notspot {
namespace {

// The trees that a term is judged on. Outside braces that is only the trials, so that a condition
// such as "the last run failed" costs the same however long the log is.
enum Scope : std::size_t { only_trials, all_trees };
constexpr std::array<Scope, 2> both_scopes{only_trials, all_trees};

using ScopesNeeded = std::vector<std::array<bool, both_scopes.size()>>;

Scope scope_of(const Rule& rule) { return rule.judged == Judged::trials ? only_trials : all_trees; }

ScopesNeeded scopes_needed(const Rule& rule) {
  ScopesNeeded needed(rule.terms.size());
  const auto need_filter = [&](const Operand& operand) {
    if (operand.kind == Operand::Kind::gathered || !operand.except.empty())
      needed[operand.filter][all_trees] = true;
  };
  needed[rule.whole][scope_of(rule)] = true;
  for (const Preference& preference : rule.pick) need_filter(preference.measure);
  for (TermId id = rule.terms.size(); id-- > 0;) {
    const Term& term = rule.terms[id];
    for (const Scope scope : both_scopes) {
      if (!needed[id][scope]) continue;
      need_filter(term.left);
      need_filter(term.right);
      if (term.kind == Term::Kind::exists || term.kind == Term::Kind::comparison) continue;
      needed[term.first][scope] = true;
      if (term.kind != Term::Kind::latest) needed[term.second][scope] = true;
    }
  }
  return needed;
}

// Scores that rise with the trials' numbers, or fall for `least`. A trial without one scores 0.
std::vector<std::uint32_t> ranks_in(const Column& column, const std::vector<std::size_t>& trials,
                                    bool least) {
  std::map<std::string_view, std::vector<std::size_t>> by_number;
  for (std::size_t trial = 0; trial < trials.size(); ++trial)
    for (const Value* value : column.values(trials[trial]))
      by_number[value->number].push_back(trial);
  std::vector<std::uint32_t> ranks(trials.size());
  std::uint32_t rank = least ? by_number.size() + 1 : 0;
  for (const auto& [number, holders] : by_number) {
    rank = least ? rank - 1 : rank + 1;
    for (const std::size_t trial : holders) ranks[trial] = rank;
  }
  return ranks;
}

template <class Score>
void keep_best(IndexSet& among, bool lowest, const Score& score) {
  const std::uint32_t flip = lowest ? ~std::uint32_t{0} : 0;
  std::uint32_t best = 0;
  among.for_each([&](std::size_t trial) { best = std::max(best, score(trial) ^ flip); });
  IndexSet kept;
  kept.resize(among.size());
  among.for_each([&](std::size_t trial) {
    if ((score(trial) ^ flip) == best) kept.set(trial, true);
  });
  among = std::move(kept);
}

}  // namespace

// The views of all rules, in an order in which each follows those it reads. A part that several
// rules have in common is made once.
class RuleEngine::Network {
 public:
  void add_rule(const Rule& rule) {
    const ScopesNeeded needed = scopes_needed(rule);
    Compiled compiled{.scope = scope_of(rule), .terms = Terms(rule.terms.size())};
    Terms& made = compiled.terms;
    for (TermId id = 0; id < rule.terms.size(); ++id)
      for (const Scope scope : both_scopes)
        if (needed[id][scope]) made[id][scope] = view_of(rule.terms[id], scope, made);

    const Term& whole = rule.terms[rule.whole];
    const TreePath id{{"tc"}, {"id"}};
    if (whole.kind == Term::Kind::exists && whole.left.kind == Operand::Kind::gathered &&
        whole.left.path == id && compiled.scope == only_trials)
      made[rule.whole][only_trials] =
          comparison_of({.path = id}, Comparison::equal, whole.left, only_trials, made);
    compiled.whole = rule.whole;
    for (const Preference& preference : rule.pick)
      compiled.pick.push_back(ranking_of(preference, made));
    rules_.push_back(std::move(compiled));
  }

  bool looks_at(std::string_view label) const {
    return labels_.contains(label) || labels_.contains(any_label);
  }

  void add_trial(const Tree& tree, bool listed) {
    assert(!listed || trees_.now == listed_);
    if (listed) ++listed_;
    trials_.push_back(append(tree));
    ++changes_of_trials_;
  }

  void add_record(const Tree& tree) { records_.push_back(append(tree)); }

  void keep_records(std::size_t records) {
    records_.resize(std::min(records_.size(), records));
    trees_.now = records_.empty() ? listed_ : records_.back() + 1;
    for (; !trials_.empty() && trials_.back() >= trees_.now; trials_.pop_back())
      ++changes_of_trials_;
    refresh();
    for (auto& [path, column] : columns_) column.truncate(trees_.now);
  }

  IndexSet satisfying(std::size_t rule, std::optional<TermId> term) {
    refresh();
    const Compiled& compiled = rules_[rule];
    const IndexSet& trees = compiled.terms[term.value_or(compiled.whole)][compiled.scope]->trees();
    if (compiled.scope == only_trials && trials_.size() == listed_) return trees;
    const std::vector<std::size_t>& judged = compiled.scope == only_trials ? trials_ : records_;
    IndexSet found;
    found.resize(judged.size());
    for (std::size_t i = 0; i < judged.size(); ++i) found.set(i, trees.contains(judged[i]));
    return found;
  }

  std::optional<std::size_t> pick(std::size_t rule, IndexSet among, Seed seed,
                                  std::vector<std::size_t>* ties) {
    if (!among.first()) return std::nullopt;
    refresh();
    for (Ranking& ranking : rules_[rule].pick) {
      if (ranking.kind == Preference::Kind::random)
        return among.nth(Random{seed}.below(among.count()));
      if (ranking.kind == Preference::Kind::first) break;
      const bool least = ranking.kind == Preference::Kind::least;
      if (ranking.column && std::exchange(ranking.as_of, changes_of_trials_) != changes_of_trials_)
        ranking.ranks = ranks_in(*ranking.column, trials_, least);
      keep_best(among, least && !ranking.column, [&](std::size_t trial) {
        return ranking.column ? ranking.ranks[trial] : ranking.novelty->counts()[trials_[trial]];
      });
      if (ties) ties->push_back(among.count());
    }
    return among.first();
  }

 private:
  using Terms = std::vector<std::array<const View*, both_scopes.size()>>;

  struct Ranking {
    Preference::Kind kind = Preference::Kind::first;
    const Column* column = nullptr;
    const NoveltyView* novelty = nullptr;
    std::vector<std::uint32_t> ranks;  // From the column.
    std::size_t as_of = 0;             // The value of changes_of_trials_ for which they hold.
  };

  struct Compiled {
    Scope scope = only_trials;
    Terms terms;
    TermId whole = 0;
    std::vector<Ranking> pick;
  };

  std::size_t append(const Tree& tree) {
    for (auto& [path, column] : columns_) column.append(tree, pool_);
    return trees_.now++;
  }

  void refresh() {
    if (trees_.before == trees_.now) return;
    to_last_trial_ = {to_last_trial_.now, trials_.empty() ? 0 : trials_.back() + 1};
    for (const auto& [view, scope] : views_)
      view->refresh(scope == all_trees ? trees_ : to_last_trial_);
    trees_.before = trees_.now;
  }

  Column& column_of(const TreePath& path, Aggregate aggregate = Aggregate::none) {
    if (path[0].any_depth || (path.size() > 1 && path[1].any_depth))
      labels_.emplace(any_label);
    else if (path.size() > 1)
      labels_.insert(path[1].label);
    return columns_.try_emplace({path, aggregate}, path, aggregate).first->second;
  }

  // The view that `make` gives, unless one of the same operation on the same inputs exists.
  template <class Make>
  auto shared(Scope scope, const std::string& operation, const void* first, const void* second,
              Make make) {
    const View*& view =
        known_[fmt::format("{} {} {} {}", static_cast<int>(scope), first, second, operation)];
    if (!view) view = views_.emplace_back(make(), scope).first.get();
    return static_cast<const std::remove_reference_t<decltype(*make())>*>(view);
  }

  const ValueView* gather(TermId filter, const TreePath& path, const Terms& made) {
    const View* trees = made[filter][all_trees];
    const Column& column = column_of(path);
    return shared(all_trees, "gather", trees, &column,
                  [&] { return gathering_view(*trees, column); });
  }

  const ValueView* values_of(const Operand& operand, const Terms& made) {
    if (operand.kind == Operand::Kind::constant) {
      const Value* value = pool_.intern(operand.constant);
      return shared(only_trials, "constant", value, nullptr, [&] { return constant_view(*value); });
    }
    const ValueView* gathered = gather(operand.filter, operand.path, made);
    if (operand.aggregate == Aggregate::none) return gathered;
    return shared(only_trials, fmt::format("aggregate {}", static_cast<int>(operand.aggregate)),
                  gathered, nullptr,
                  [&] { return aggregate_view(operand.aggregate, *gathered, pool_); });
  }

  const NoveltyView* novelty_of(const Operand& count, Comparison comparison,
                                const std::string& constant, Scope scope, const Terms& made) {
    Column& own = column_of(count.path);
    own.keep_index();
    const ValueView* seen = gather(count.filter, count.except, made);
    ValueSet right;
    right.add(*pool_.intern(constant));
    const auto wanted = [this, comparison, right,
                         known = std::map<std::size_t, bool>{}](std::size_t unseen) mutable {
      const auto [entry, is_new] = known.try_emplace(unseen);
      if (is_new) entry->second = right.satisfies(*pool_.count(unseen), comparison);
      return entry->second;
    };
    return shared(scope, fmt::format("unseen {} {}", static_cast<int>(comparison), constant), &own,
                  seen, [&] { return novelty_view(own, *seen, wanted); });
  }

  const View* comparison_of(const Operand& left, Comparison comparison, const Operand& right,
                            Scope scope, const Terms& made) {
    if (!left.except.empty()) return novelty_of(left, comparison, right.constant, scope, made);
    const auto compare = [&](const auto& a, const auto& b) {
      return shared(scope, fmt::format("compare {}", static_cast<int>(comparison)), &a, &b,
                    [&] { return comparison_view(a, comparison, b); });
    };
    const bool own_right = right.kind == Operand::Kind::path;
    if (left.kind != Operand::Kind::path) {
      if (own_right) return comparison_of(right, mirrored(comparison), left, scope, made);
      return compare(*values_of(left, made), *values_of(right, made));
    }
    Column& column = column_of(left.path, left.aggregate);
    if (own_right) return compare(column, column_of(right.path, right.aggregate));
    if (right.kind == Operand::Kind::gathered) column.keep_index();
    return compare(column, *values_of(right, made));
  }

  const View* view_of(const Term& term, Scope scope, const Terms& made) {
    if (term.kind == Term::Kind::comparison)
      return comparison_of(term.left, term.comparison, term.right, scope, made);
    if (term.kind == Term::Kind::exists) {
      const auto exists = [&](const auto& source) {
        return shared(scope, "exists", &source, nullptr, [&] { return exists_view(source); });
      };
      return term.left.kind == Operand::Kind::path ? exists(column_of(term.left.path))
                                                   : exists(*values_of(term.left, made));
    }
    const View* first = made[term.first][scope];
    if (term.kind == Term::Kind::latest)
      return shared(scope, fmt::format("latest {}", term.back), first, nullptr,
                    [&] { return latest_view(*first, term.back); });
    const View* second = made[term.second][scope];
    return shared(scope, fmt::format("connect {}", static_cast<int>(term.kind)), first, second,
                  [&] { return connective_view(term.kind, *first, *second); });
  }

  Ranking ranking_of(const Preference& preference, const Terms& made) {
    Ranking ranking{preference.kind};
    const Operand& measure = preference.measure;
    const Aggregate extreme =
        preference.kind == Preference::Kind::least ? Aggregate::min : Aggregate::max;
    if (!measure.except.empty())
      ranking.novelty = novelty_of(measure, Comparison::greater, "0", only_trials, made);
    else if (!measure.path.empty())
      ranking.column = &column_of(
          measure.path, measure.aggregate == Aggregate::none ? extreme : measure.aggregate);
    return ranking;
  }

  ValuePool pool_;
  std::map<std::pair<TreePath, Aggregate>, Column> columns_;
  std::set<std::string, std::less<>> labels_;
  std::vector<std::pair<std::unique_ptr<View>, Scope>> views_;
  std::map<std::string, const View*> known_;
  std::vector<Compiled> rules_;
  TreeCount trees_;
  TreeCount to_last_trial_;  // A derived trial comes after records, which are judged with it.
  // The positions of each kind among the trees.
  std::vector<std::size_t> trials_;
  std::vector<std::size_t> records_;
  std::size_t listed_ = 0;
  std::size_t changes_of_trials_ = 0;
};

RuleEngine::RuleEngine(const std::vector<Rule>& rules) : network_{std::make_unique<Network>()} {
  for (const Rule& rule : rules) network_->add_rule(rule);
}

RuleEngine::~RuleEngine() = default;

bool RuleEngine::looks_at(std::string_view label) const { return network_->looks_at(label); }

void RuleEngine::add_trial(const Tree& trial) { network_->add_trial(trial, true); }

void RuleEngine::add_derived_trial(const Tree& trial) { network_->add_trial(trial, false); }

void RuleEngine::add_record(const Tree& record) { network_->add_record(record); }

void RuleEngine::keep_records(std::size_t records) { network_->keep_records(records); }

IndexSet RuleEngine::eligible(std::size_t rule) { return network_->satisfying(rule, std::nullopt); }

IndexSet RuleEngine::eligible(std::size_t rule, TermId term) {
  return network_->satisfying(rule, term);
}

std::optional<std::size_t> RuleEngine::pick(std::size_t rule, IndexSet among, Seed seed,
                                            std::vector<std::size_t>* ties) {
  return network_->pick(rule, std::move(among), seed, ties);
}

}  // namespace notspot
