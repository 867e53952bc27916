// Which values no guard can tell apart. Taking them as one keeps the states few, and often finite.
#pragma once

#include <bitset>
#include <limits>
#include <string>
#include <vector>

#include "model/process.h"

namespace notspot::guards {

class Likeness {
 public:
  explicit Likeness(const Process& process);

  // Replaces the values at a step by those that stand for all that allow the same ways on.
  void simplify(StepId step, Values& values);

  // A sentence for each counter that was cut off so far, and for the variables of no effect.
  std::vector<std::string> notes() const;

 private:
  using VariableSet = std::bitset<most_variables>;

  // A counter that moves one way, and is only compared with constants, is alike beyond them.
  struct Range {
    double least = -std::numeric_limits<double>::infinity();
    double most = std::numeric_limits<double>::infinity();
    bool was_left = false;
  };

  void find_what_matters();
  void find_ranges();

  const Process& process_;
  std::vector<VariableSet> matter_at_;  // By step: what a later guard may depend on.
  std::vector<Range> ranges_;
};

}  // namespace notspot::guards
