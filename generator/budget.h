// When a search stops. Work is counted, not timed, so that a seed gives the same suite anywhere.
#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <utility>

namespace notspot::generator {

// One unit is about one elementary operation, such as reading a number of a vector.
using Work = double;

class Budget {
 public:
  static constexpr Work unlimited = std::numeric_limits<Work>::infinity();

  // `told_to_stop` brings in the clock and the user, where they are asked for.
  explicit Budget(Work allowed, std::function<bool()> told_to_stop = {})
      : left_{allowed}, told_to_stop_{std::move(told_to_stop)} {}

  // A share of what is left. What it spends is spent here too.
  Budget part(double share) {
    Budget part{left_ * share, told_to_stop_};
    part.whole_ = this;
    return part;
  }

  void spend(std::size_t work) {
    for (Budget* budget = this; budget; budget = budget->whole_)
      budget->left_ -= static_cast<Work>(work);
  }
  bool spent() const { return left_ <= 0 || (told_to_stop_ && told_to_stop_()); }
  Work left() const { return left_; }

 private:
  Work left_;
  std::function<bool()> told_to_stop_;
  Budget* whole_ = nullptr;
};

}  // namespace notspot::generator
