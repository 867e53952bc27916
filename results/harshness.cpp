#include "results/harshness.h"

#include <algorithm>
#include <array>

namespace notspot {

Harshness harshness_of(const Trial& trial, const Record& record) {
  constexpr std::array<std::string_view, 4> told_by_value{"drop", "direction", "return", "restart"};
  Harshness harshness;
  for (const VariationPart& part : variation_parts(without_part(trial.variation, "outage")))
    harshness.kinds.emplace(std::ranges::count(told_by_value, part.key) > 0 ? part.label
                                                                            : part.key);
  const auto& measured = record.judgement.measurements;
  if (const auto longest = measured.find("longest-outage"); longest != measured.end())
    harshness.outage = from_seconds(longest->second);
  // A second outage or a late start lengthens it. Sampling and the field may fall short of it.
  harshness.outage = std::min(harshness.outage, trial.variation.outage.value_or(harshness.outage));
  return harshness;
}

bool accounts_for(const Harshness& mild, const Harshness& harsh) {
  return mild.outage <= harsh.outage && std::ranges::includes(harsh.kinds, mild.kinds);
}

}  // namespace notspot
