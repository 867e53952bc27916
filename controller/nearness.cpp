#include "controller/nearness.h"

#include <algorithm>

#include "history/properties/properties.h"
#include "model/time_limits.h"

namespace notspot {

std::map<Check, double> nearness_of(const Judgement& judgement, const Expectations& expect) {
  const auto measured = [&](std::string_view name) {
    const auto found = judgement.measurements.find(std::string{name});
    return found == judgement.measurements.end() ? std::nullopt : std::optional{found->second};
  };
  std::map<Check, double> shares;
  for (const auto& [check, limit, measurement, runs_in_a_stop] : time_limits)
    if (const auto time = measured(measurement); time && expect.*limit > Duration::zero())
      shares[check] = std::max(shares[check], *time / to_seconds(expect.*limit));
  // What a cache can hold shows only once it has overflowed.
  const double held = measured("cache-held").value_or(0);
  if (held > 0 && held < measured("longest-outage") && measured("readings-lost") > 0.0)
    shares[Check::cache_holds] = to_seconds(expect.cache_holds_for) / held;
  for (const Property* property : properties_of(expect))
    if (const auto share = measured(nearness_measurement(*property)))
      shares[check_called(property->name)] = *share;
  for (const Check check : expect.off) shares.erase(check);
  return shares;
}

}  // namespace notspot
