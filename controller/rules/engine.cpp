#include "controller/rules/engine.h"

#include <fmt/core.h>

#include <cassert>
#include <map>
#include <set>

#include "controller/rules/views.h"

namespace notspot {

// The views of all rules, in an order in which each follows those it reads. A part that several
// rules have in common is made once.
class RuleEngine::Network {
 public:
  void add_rule(const Rule& rule) {
    Terms made;
    for (const Term& term : rule.terms) made.push_back(view_of(term, made));

    const Term& whole = rule.terms.back();
    const TreePath id{{"tc"}, {"id"}};
    if (whole.kind == Term::Kind::exists && whole.left.kind == Operand::Kind::gathered &&
        whole.left.path == id)
      made.push_back(comparison_of({.path = id}, Comparison::equal, whole.left, made));
    rules_.push_back(made.back());
  }

  bool looks_at(std::string_view label) const { return labels_.contains(label); }
  std::size_t size() const { return trees_.now; }

  void add(const Tree& tree) {
    for (auto& [path, column] : columns_) column.append(tree, pool_);
    ++trees_.now;
  }

  void truncate(std::size_t trees) {
    trees_.now = std::min(trees_.now, trees);
    refresh();
    for (auto& [path, column] : columns_) column.truncate(trees);
  }

  const IndexSet& satisfying(std::size_t rule) {
    refresh();
    return rules_[rule]->trees();
  }

 private:
  using Terms = std::vector<const View*>;

  void refresh() {
    if (trees_.before == trees_.now) return;
    for (const auto& view : views_) view->refresh(trees_);
    trees_.before = trees_.now;
  }

  Column& column_of(const TreePath& path) {
    for (const PathStep& step : path) labels_.insert(step.label);
    return columns_.try_emplace(path, path).first->second;
  }

  // The view that `make` gives, unless one of the same operation on the same inputs exists.
  template <class Make>
  auto shared(const std::string& operation, const void* first, const void* second, Make make) {
    const View*& view = known_[fmt::format("{} {} {}", operation, first, second)];
    if (!view) view = views_.emplace_back(make()).get();
    return static_cast<const typename decltype(make())::element_type*>(view);
  }

  const ValueView* values_of(const Operand& operand, const Terms& made) {
    if (operand.kind == Operand::Kind::constant) {
      const Value* value = pool_.intern(operand.constant);
      return shared("constant", value, nullptr, [&] { return constant_view(*value); });
    }
    const View* filter = made[operand.filter];
    const Column& column = column_of(operand.path);
    return shared("gather", filter, &column, [&] { return gathering_view(*filter, column); });
  }

  const View* comparison_of(const Operand& left, Comparison comparison, const Operand& right,
                            const Terms& made) {
    const auto compare = [&](const auto& a, const auto& b) {
      return shared(fmt::format("compare {}", static_cast<int>(comparison)), &a, &b,
                    [&] { return comparison_view(a, comparison, b); });
    };
    const bool own_right = right.kind == Operand::Kind::path;
    if (left.kind != Operand::Kind::path) {
      if (own_right) return comparison_of(right, mirrored(comparison), left, made);
      return compare(*values_of(left, made), *values_of(right, made));
    }
    Column& column = column_of(left.path);
    if (own_right) return compare(column, column_of(right.path));
    if (right.kind == Operand::Kind::gathered) column.keep_index();
    return compare(column, *values_of(right, made));
  }

  const View* view_of(const Term& term, const Terms& made) {
    if (term.kind == Term::Kind::comparison)
      return comparison_of(term.left, term.comparison, term.right, made);
    if (term.kind == Term::Kind::exists) {
      const auto exists = [&](const auto& source) {
        return shared("exists", &source, nullptr, [&] { return exists_view(source); });
      };
      return term.left.kind == Operand::Kind::path ? exists(column_of(term.left.path))
                                                   : exists(*values_of(term.left, made));
    }
    const View* first = made[term.first];
    const View* second = made[term.second];
    return shared(fmt::format("connect {}", static_cast<int>(term.kind)), first, second,
                  [&] { return connective_view(term.kind, *first, *second); });
  }

  ValuePool pool_;
  std::map<TreePath, Column> columns_;
  std::set<std::string, std::less<>> labels_;
  std::vector<std::unique_ptr<View>> views_;
  std::map<std::string, const View*> known_;
  Terms rules_;
  TreeCount trees_;
};

RuleEngine::RuleEngine(const std::vector<Rule>& rules) : network_{std::make_unique<Network>()} {
  for (const Rule& rule : rules) network_->add_rule(rule);
}

RuleEngine::~RuleEngine() = default;

bool RuleEngine::looks_at(std::string_view label) const { return network_->looks_at(label); }

void RuleEngine::add_trial(const Tree& trial) {
  assert(network_->size() == trials_);
  network_->add(trial);
  ++trials_;
}

void RuleEngine::add_record(const Tree& record) { network_->add(record); }

void RuleEngine::keep_records(std::size_t records) { network_->truncate(trials_ + records); }

IndexSet RuleEngine::eligible(std::size_t rule) {
  IndexSet trials = network_->satisfying(rule);
  trials.resize(trials_);
  return trials;
}

}  // namespace notspot
