// The parts of a rule, each of which keeps its result and mends it as trees come and go.
#pragma once

#include <memory>

#include "controller/rules/column.h"
#include "controller/rules/index_set.h"
#include "controller/rules/values.h"

namespace notspot {

// The trees below both counts are the same as at the last refresh.
struct TreeCount {
  std::size_t before = 0;
  std::size_t now = 0;
};

class View {
 public:
  virtual ~View() = default;
  // Called after the views that it reads, and while columns still hold the trees that went.
  virtual void refresh(TreeCount trees) = 0;
  // The trees for which it holds.
  const IndexSet& trees() const { return trees_; }

 protected:
  IndexSet trees_;
};

// `{rule}:path`, or a constant. Its trees are those in which the path found a node.
class ValueView : public View {
 public:
  const ValueSet& values() const { return values_; }

 protected:
  ValueSet values_;
};

std::unique_ptr<ValueView> constant_view(const Value& value);
std::unique_ptr<ValueView> gathering_view(const View& filter, const Column& column);

std::unique_ptr<View> connective_view(Term::Kind kind, const View& first, const View& second);

std::unique_ptr<View> exists_view(const Column& column);
std::unique_ptr<View> exists_view(const ValueView& gathered);

std::unique_ptr<View> comparison_view(const Column& left, Comparison comparison,
                                      const Column& right);
// `left` needs its index unless `right` is a constant.
std::unique_ptr<View> comparison_view(const Column& left, Comparison comparison,
                                      const ValueView& right);
std::unique_ptr<View> comparison_view(const ValueView& left, Comparison comparison,
                                      const ValueView& right);

}  // namespace notspot
