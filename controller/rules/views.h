// The parts of a rule, each of which keeps its result and mends it as trees come and go.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "controller/rules/column.h"
#include "controller/rules/index_set.h"
#include "controller/rules/values.h"

namespace notspot {

// The trees below both counts are the same as at the last refresh.
struct TreeCount {
  std::size_t before = 0;
  std::size_t now = 0;
};

// A view passes on only what changed, so the work for a record does not grow with the log.
class View {
 public:
  // Trees of one word of the set that joined it or left it.
  struct Change {
    std::size_t word = 0;
    IndexSet::Word bits = 0;
  };

  virtual ~View() = default;
  // Called after the views that it reads, and while columns still hold the trees that went.
  void refresh(TreeCount trees);

  // The trees for which it holds.
  const IndexSet& trees() const { return trees_; }
  // Of the last refresh. No tree is in two of them.
  const std::vector<Change>& changes() const { return changes_; }

  template <class Visit>
  void for_each_change(Visit visit) const {
    for (const Change& change : changes_)
      for (IndexSet::Word bits = change.bits; bits != 0; bits &= bits - 1) {
        const std::size_t tree = change.word * IndexSet::word_bits + std::countr_zero(bits);
        visit(tree, tree < trees_.size() && trees_.contains(tree));
      }
  }

 protected:
  // The trees that went have already left the set, and new ones are not in it yet.
  virtual void update(TreeCount trees) = 0;
  void put(std::size_t tree, bool member);
  void put_word(std::size_t word, IndexSet::Word bits);

 private:
  IndexSet trees_;
  std::vector<Change> changes_;
};

// `{rule}:path`, an aggregate of that, or a constant.
class ValueView : public View {
 public:
  const ValueSet& values() const { return values_; }
  // How many nodes the path found.
  std::size_t nodes() const { return nodes_; }

 protected:
  ValueSet values_;
  std::size_t nodes_ = 0;
};

// `count(path except {rule}:path)` for each tree.
class NoveltyView : public View {
 public:
  const std::vector<std::uint32_t>& counts() const { return counts_; }

 protected:
  std::vector<std::uint32_t> counts_;
};

std::unique_ptr<ValueView> constant_view(const Value& value);
std::unique_ptr<ValueView> gathering_view(const View& filter, const Column& column);
std::unique_ptr<ValueView> aggregate_view(Aggregate aggregate, const ValueView& gathered,
                                          ValuePool& pool);

std::unique_ptr<View> connective_view(Term::Kind kind, const View& first, const View& second);
std::unique_ptr<View> latest_view(const View& among, std::size_t back);

std::unique_ptr<View> exists_view(const Column& column);
std::unique_ptr<View> exists_view(const ValueView& gathered);

std::unique_ptr<View> comparison_view(const Column& left, Comparison comparison,
                                      const Column& right);
// `left` needs its index unless `right` is a constant.
std::unique_ptr<View> comparison_view(const Column& left, Comparison comparison,
                                      const ValueView& right);
std::unique_ptr<View> comparison_view(const ValueView& left, Comparison comparison,
                                      const ValueView& right);

// Holds for the trees whose count is `wanted`. `own` needs its index.
std::unique_ptr<NoveltyView> novelty_view(const Column& own, const ValueView& seen,
                                          std::function<bool(std::size_t)> wanted);

}  // namespace notspot
