#include "controller/rules/views.h"

#include <algorithm>
#include <set>

namespace notspot {
namespace {

bool some_satisfies(std::span<const Value* const> left, Comparison comparison,
                    const ValueSet& right) {
  return std::ranges::any_of(
      left, [&](const Value* value) { return right.satisfies(*value, comparison); });
}

class ConstantView final : public ValueView {
 public:
  explicit ConstantView(const Value& value) {
    values_.add(value);
    values_.forget_changes();
  }
  void refresh(TreeCount /*trees*/) override {}
};

// A tree may leave as well as join: "the last record" is another one each time.
class GatheringView final : public ValueView {
 public:
  GatheringView(const View& filter, const Column& column) : filter_{filter}, column_{column} {}

  void refresh(TreeCount trees) override {
    values_.forget_changes();
    with_nodes_.resize(trees.now);
    for (std::size_t tree = trees.before; tree < trees.now; ++tree)
      with_nodes_.set(tree, column_.found(tree));

    std::swap(previous_, trees_);
    trees_.combine(filter_.trees(), with_nodes_, std::bit_and{});
    trees_.for_each_difference(previous_, [&](std::size_t tree) {
      for (const Value* value : column_.values(tree))
        trees_.contains(tree) ? values_.add(*value) : values_.remove(*value);
    });
  }

 private:
  const View& filter_;
  const Column& column_;
  IndexSet with_nodes_;
  IndexSet previous_;
};

class ConnectiveView final : public View {
 public:
  ConnectiveView(Term::Kind kind, const View& first, const View& second)
      : kind_{kind}, first_{first.trees()}, second_{second.trees()} {}

  void refresh(TreeCount /*trees*/) override {
    using Word = IndexSet::Word;
    switch (kind_) {
      case Term::Kind::conjunction: return trees_.combine(first_, second_, std::bit_and{});
      case Term::Kind::disjunction: return trees_.combine(first_, second_, std::bit_or{});
      case Term::Kind::implication:
        return trees_.combine(first_, second_, [](Word a, Word b) { return ~a | b; });
      default: return trees_.combine(first_, first_, [](Word a, Word) { return ~a; });
    }
  }

 private:
  Term::Kind kind_;
  const IndexSet& first_;
  const IndexSet& second_;
};

// Depends on the judged tree alone, so each tree is judged once.
class PerTreeView final : public View {
 public:
  explicit PerTreeView(std::function<bool(std::size_t)> holds) : holds_{std::move(holds)} {}

  void refresh(TreeCount trees) override {
    trees_.resize(trees.now);
    for (std::size_t tree = trees.before; tree < trees.now; ++tree) trees_.set(tree, holds_(tree));
  }

 private:
  std::function<bool(std::size_t)> holds_;
};

// Does not depend on the judged tree, so it holds for all or for none.
class UniformView final : public View {
 public:
  explicit UniformView(std::function<bool()> holds) : holds_{std::move(holds)} {}

  void refresh(TreeCount trees) override { trees_.fill(trees.now, holds_()); }

 private:
  std::function<bool()> holds_;
};

// Judges new trees, and again those whose answer a change of the gathered values could alter.
class JoinView final : public View {
 public:
  JoinView(const Column& left, Comparison comparison, const ValueSet& right)
      : left_{left}, comparison_{comparison}, right_{right} {}

  void refresh(TreeCount trees) override {
    stale_.fill(trees.now, false);
    for (std::size_t tree = trees.before; tree < trees.now; ++tree) stale_.set(tree, true);
    if (!right_.changes().empty()) {
      for (const auto& [left_lane, right_lane] : comparable_lanes)
        mark_stale(left_lane, right_lane, trees.now);
      for (const Lane lane : all_lanes) extremes_[lane] = extremes(lane);
    }
    trees_.resize(trees.now);
    stale_.for_each([&](std::size_t tree) {
      trees_.set(tree, some_satisfies(left_.values(tree), comparison_, right_));
    });
  }

 private:
  using Bound = std::optional<std::string_view>;
  struct Extremes {
    Bound lowest;
    Bound highest;
    bool operator==(const Extremes&) const = default;
  };

  Extremes extremes(Lane lane) const { return {right_.lowest(lane), right_.highest(lane)}; }

  void mark_stale(Lane left_lane, Lane right_lane, std::size_t tree_count) {
    const auto mark = [&](Bound low, Bound high) {
      left_.for_each_tree(left_lane, low, high, [&](std::size_t tree) {
        if (tree < tree_count) stale_.set(tree, true);
      });
    };
    const auto mark_between = [&](Bound a, Bound b) {
      if (a != b) mark(std::min(a, b), std::max(a, b));
    };

    if (comparison_ == Comparison::equal) {
      for (const auto& [lane, key] : right_.changes())
        if (lane == right_lane) mark(key, key);
      return;
    }
    const Extremes before = extremes_[right_lane];
    const Extremes now = extremes(right_lane);
    if (before == now) return;
    if (!before.lowest || !now.lowest) {
      mark({}, {});
    } else if (comparison_ == Comparison::unequal) {
      // Only a key that is the lane's sole member differs from none of it.
      for (const Extremes& lane : {before, now})
        if (lane.lowest == lane.highest) mark(lane.lowest, lane.highest);
    } else if (comparison_ == Comparison::less || comparison_ == Comparison::at_most) {
      mark_between(before.highest, now.highest);
    } else {
      mark_between(before.lowest, now.lowest);
    }
  }

  const Column& left_;
  Comparison comparison_;
  const ValueSet& right_;
  std::array<Extremes, all_lanes.size()> extremes_;
  IndexSet stale_;
};

// Whether two sets of values have one in common.
class Overlap {
 public:
  Overlap(const ValueSet& a, const ValueSet& b) : a_{a}, b_{b} {}

  bool operator()() {
    for (const ValueSet* side : {&a_, &b_})
      for (const ValueSet::Key& key : side->changes()) {
        if (a_.contains(key) && b_.contains(key))
          common_.insert(key);
        else
          common_.erase(key);
      }
    return !common_.empty();
  }

 private:
  const ValueSet& a_;
  const ValueSet& b_;
  std::set<ValueSet::Key> common_;
};

}  // namespace

std::unique_ptr<ValueView> constant_view(const Value& value) {
  return std::make_unique<ConstantView>(value);
}

std::unique_ptr<ValueView> gathering_view(const View& filter, const Column& column) {
  return std::make_unique<GatheringView>(filter, column);
}

std::unique_ptr<View> connective_view(Term::Kind kind, const View& first, const View& second) {
  return std::make_unique<ConnectiveView>(kind, first, second);
}

std::unique_ptr<View> exists_view(const Column& column) {
  return std::make_unique<PerTreeView>([&column](std::size_t tree) { return column.found(tree); });
}

std::unique_ptr<View> exists_view(const ValueView& gathered) {
  return std::make_unique<UniformView>(
      [&gathered] { return gathered.trees().first().has_value(); });
}

std::unique_ptr<View> comparison_view(const Column& left, Comparison comparison,
                                      const Column& right) {
  return std::make_unique<PerTreeView>([&left, comparison, &right](std::size_t tree) {
    ValueSet others;
    for (const Value* value : right.values(tree)) others.add(*value);
    return some_satisfies(left.values(tree), comparison, others);
  });
}

std::unique_ptr<View> comparison_view(const Column& left, Comparison comparison,
                                      const ValueView& right) {
  return std::make_unique<JoinView>(left, comparison, right.values());
}

std::unique_ptr<View> comparison_view(const ValueView& left, Comparison comparison,
                                      const ValueView& right) {
  if (comparison == Comparison::equal)
    return std::make_unique<UniformView>(Overlap{left.values(), right.values()});
  return std::make_unique<UniformView>(
      [&left, comparison, &right] { return right.values().satisfies(left.values(), comparison); });
}

}  // namespace notspot
