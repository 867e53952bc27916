#include "controller/rules/views.h"

#include <algorithm>
#include <set>
#include <utility>

namespace notspot {
namespace {

std::size_t words_for(std::size_t trees) {
  return (trees + IndexSet::word_bits - 1) / IndexSet::word_bits;
}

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
  void update(TreeCount /*trees*/) override {}
};

// A tree may leave as well as join: "the last record" is another one each time.
class GatheringView final : public ValueView {
 public:
  GatheringView(const View& filter, const Column& column) : filter_{filter}, column_{column} {}

  void update(TreeCount /*trees*/) override {
    values_.forget_changes();
    // Those that join go first, so that a value which only changes hands is no change.
    for (const bool joining : {true, false})
      filter_.for_each_change([&](std::size_t tree, bool member) {
        if (member != joining) return;
        nodes_ = member ? nodes_ + column_.found(tree) : nodes_ - column_.found(tree);
        for (const Value* value : column_.values(tree))
          member ? values_.add(*value) : values_.remove(*value);
      });
  }

 private:
  const View& filter_;
  const Column& column_;
};

class AggregateView final : public ValueView {
 public:
  AggregateView(Aggregate aggregate, const ValueView& gathered, ValuePool& pool)
      : aggregate_{aggregate}, gathered_{gathered}, pool_{pool} {}

  void update(TreeCount /*trees*/) override {
    values_.forget_changes();
    const Value* now = current();
    if (now == value_) return;
    if (value_) values_.remove(*value_);
    if (now) values_.add(*now);
    value_ = now;
  }

 private:
  const Value* current() const {
    if (aggregate_ == Aggregate::count) return pool_.count(gathered_.nodes());
    const ValueSet& all = gathered_.values();
    const auto key =
        aggregate_ == Aggregate::min ? all.lowest(numbers_by_value) : all.highest(numbers_by_value);
    return key ? pool_.number(*key) : nullptr;
  }

  Aggregate aggregate_;
  const ValueView& gathered_;
  ValuePool& pool_;
  const Value* value_ = nullptr;
};

class ConnectiveView final : public View {
 public:
  ConnectiveView(Term::Kind kind, const View& first, const View& second)
      : kind_{kind}, first_{first}, second_{second} {}

  void update(TreeCount trees) override {
    for (std::size_t word = trees.before / IndexSet::word_bits; word < words_for(trees.now); ++word)
      combine(word);
    for (const View* input : {&first_, &second_})
      for (const Change& change : input->changes())
        if (change.word < words_for(trees.now)) combine(change.word);
  }

 private:
  void combine(std::size_t word) {
    const IndexSet::Word a = first_.trees().word(word);
    const IndexSet::Word b = second_.trees().word(word);
    switch (kind_) {
      case Term::Kind::conjunction: return put_word(word, a & b);
      case Term::Kind::disjunction: return put_word(word, a | b);
      case Term::Kind::implication: return put_word(word, ~a | b);
      default: return put_word(word, ~a);
    }
  }

  Term::Kind kind_;
  const View& first_;
  const View& second_;
};

class LatestView final : public View {
 public:
  LatestView(const View& among, std::size_t back) : among_{among}, back_{back} {}

  void update(TreeCount trees) override {
    among_.for_each_change([&](std::size_t tree, bool member) {
      if (member)
        members_.insert(members_.end(), tree);
      else
        members_.erase(tree);
    });
    std::optional<std::size_t> now;
    if (back_ <= members_.size())
      now = *std::prev(members_.end(), static_cast<std::ptrdiff_t>(back_));
    if (chosen_ && chosen_ != now && *chosen_ < trees.now) put(*chosen_, false);
    if (now) put(*now, true);
    chosen_ = now;
  }

 private:
  const View& among_;
  std::size_t back_;
  std::set<std::size_t> members_;
  std::optional<std::size_t> chosen_;
};

// Depends on the judged tree alone, so each tree is judged once.
class PerTreeView final : public View {
 public:
  explicit PerTreeView(std::function<bool(std::size_t)> holds) : holds_{std::move(holds)} {}

  void update(TreeCount trees) override {
    for (std::size_t tree = trees.before; tree < trees.now; ++tree) put(tree, holds_(tree));
  }

 private:
  std::function<bool(std::size_t)> holds_;
};

// Does not depend on the judged tree, so it holds for all or for none.
class UniformView final : public View {
 public:
  explicit UniformView(std::function<bool()> holds) : holds_{std::move(holds)} {}

  void update(TreeCount trees) override {
    const bool before = std::exchange(held_, holds_());
    for (std::size_t word = before == held_ ? trees.before / IndexSet::word_bits : 0;
         word < words_for(trees.now); ++word)
      put_word(word, held_ ? ~IndexSet::Word{0} : 0);
  }

 private:
  std::function<bool()> holds_;
  bool held_ = false;
};

// Finds the trees for which `left OP right` may have changed: new ones, and those with a value
// near one that joined or left the right side.
class StaleTrees {
 public:
  StaleTrees(const Column& left, Comparison comparison, const ValueSet& right)
      : left_{left}, comparison_{comparison}, right_{right} {}

  const std::vector<std::size_t>& find(TreeCount trees) {
    stale_.clear();
    if (!right_.changes().empty()) {
      for (const auto& [left_lane, right_lane] : comparable_lanes)
        mark_stale(left_lane, right_lane, std::min(trees.before, trees.now));
      for (const Lane lane : all_lanes) extremes_[lane] = extremes(lane);
      std::ranges::sort(stale_);
      stale_.erase(std::unique(stale_.begin(), stale_.end()), stale_.end());
    }
    for (std::size_t tree = trees.before; tree < trees.now; ++tree) stale_.push_back(tree);
    return stale_;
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
      left_.for_each_tree(left_lane, low, high, tree_count,
                          [&](std::size_t tree) { stale_.push_back(tree); });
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
  std::vector<std::size_t> stale_;
};

class JoinView final : public View {
 public:
  JoinView(const Column& left, Comparison comparison, const ValueSet& right)
      : left_{left}, comparison_{comparison}, right_{right}, stale_{left, comparison, right} {}

  void update(TreeCount trees) override {
    for (const std::size_t tree : stale_.find(trees))
      put(tree, some_satisfies(left_.values(tree), comparison_, right_));
  }

 private:
  const Column& left_;
  Comparison comparison_;
  const ValueSet& right_;
  StaleTrees stale_;
};

class UnseenView final : public NoveltyView {
 public:
  UnseenView(const Column& own, const ValueSet& seen, std::function<bool(std::size_t)> wanted)
      : own_{own}, seen_{seen}, wanted_{std::move(wanted)}, stale_{own, Comparison::equal, seen} {}

  void update(TreeCount trees) override {
    counts_.resize(trees.now);
    for (const std::size_t tree : stale_.find(trees)) {
      counts_[tree] = std::ranges::count_if(own_.values(tree), [&](const Value* value) {
        return !seen_.satisfies(*value, Comparison::equal);
      });
      put(tree, wanted_(counts_[tree]));
    }
  }

 private:
  const Column& own_;
  const ValueSet& seen_;
  std::function<bool(std::size_t)> wanted_;
  StaleTrees stale_;
};

// A test of whether two sets of values have one in common, which follows their changes.
std::function<bool()> overlap_of(const ValueSet& a, const ValueSet& b) {
  return [&a, &b, common = std::set<ValueSet::Key>{}]() mutable {
    for (const ValueSet* side : {&a, &b})
      for (const ValueSet::Key& key : side->changes()) {
        if (a.contains(key) && b.contains(key))
          common.insert(key);
        else
          common.erase(key);
      }
    return !common.empty();
  };
}

}  // namespace

void View::refresh(TreeCount trees) {
  changes_.clear();
  for (std::size_t tree = trees.now; tree < trees.before; ++tree) put(tree, false);
  trees_.resize(trees.now);
  update(trees);
}

void View::put(std::size_t tree, bool member) {
  const std::size_t word = tree / IndexSet::word_bits;
  const IndexSet::Word bit = IndexSet::Word{1} << (tree % IndexSet::word_bits);
  put_word(word, member ? trees_.word(word) | bit : trees_.word(word) & ~bit);
}

void View::put_word(std::size_t word, IndexSet::Word bits) {
  const IndexSet::Word changed = trees_.replace_word(word, bits);
  if (changed == 0) return;
  if (changes_.empty() || changes_.back().word != word) changes_.push_back({word});
  changes_.back().bits |= changed;
}

std::unique_ptr<ValueView> constant_view(const Value& value) {
  return std::make_unique<ConstantView>(value);
}

std::unique_ptr<ValueView> gathering_view(const View& filter, const Column& column) {
  return std::make_unique<GatheringView>(filter, column);
}

std::unique_ptr<ValueView> aggregate_view(Aggregate aggregate, const ValueView& gathered,
                                          ValuePool& pool) {
  return std::make_unique<AggregateView>(aggregate, gathered, pool);
}

std::unique_ptr<View> latest_view(const View& among, std::size_t back) {
  return std::make_unique<LatestView>(among, back);
}

std::unique_ptr<NoveltyView> novelty_view(const Column& own, const ValueView& seen,
                                          std::function<bool(std::size_t)> wanted) {
  return std::make_unique<UnseenView>(own, seen.values(), std::move(wanted));
}

std::unique_ptr<View> connective_view(Term::Kind kind, const View& first, const View& second) {
  return std::make_unique<ConnectiveView>(kind, first, second);
}

std::unique_ptr<View> exists_view(const Column& column) {
  return std::make_unique<PerTreeView>(
      [&column](std::size_t tree) { return column.found(tree) > 0; });
}

std::unique_ptr<View> exists_view(const ValueView& gathered) {
  return std::make_unique<UniformView>([&gathered] { return gathered.nodes() > 0; });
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
    return std::make_unique<UniformView>(overlap_of(left.values(), right.values()));
  return std::make_unique<UniformView>(
      [&left, comparison, &right] { return right.values().satisfies(left.values(), comparison); });
}

}  // namespace notspot
