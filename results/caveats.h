// What a verdict does not vouch for, added up over runs and campaigns.
#pragma once

#include <vector>

#include "base/diagnostic.h"
#include "history/judgement.h"

namespace notspot {

struct CaveatTotal : Caveat {
  // In how many it arose. With 0 it is about whole campaigns, and `count` counts those.
  std::size_t runs = 0;
};

// "in 2 runs, readings never arrived (17 in all)"
std::string describe(const CaveatTotal& total);

class Caveats {
 public:
  Caveats() = default;
  Caveats(const Judgement& judgement, const Expectations& expect);

  void add(const Caveat& caveat, std::size_t runs);
  void add(const Caveats& more);

  // In the order in which they first arose.
  const std::vector<CaveatTotal>& totals() const { return totals_; }
  // One for each total, with the remedy as its hint.
  std::vector<Diagnostic> warnings() const;

 private:
  std::vector<CaveatTotal> totals_;
};

}  // namespace notspot
