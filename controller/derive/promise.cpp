#include "controller/derive/promise.h"

#include <algorithm>

#include "model/schedule.h"

namespace notspot {
namespace {

// The software starts this long before the first step.
constexpr Duration head_start = std::chrono::seconds{10};

Duration rounded_down(Duration length) {
  using std::chrono::milliseconds, std::chrono::seconds;
  return length >= seconds{2} ? floor<seconds>(length) : floor<milliseconds>(length);
}

}  // namespace

ModelledTimes modelled_times(const Scenario& scenario, const Zones& zones, const TestCase& test) {
  ModelledTimes times;
  const std::vector<Crossing> crossings = crossings_of(test.path, zones);
  if (crossings.empty()) return times;
  const auto duration_of = [&](std::size_t first, std::size_t end) {
    Duration sum{};
    for (std::size_t i = first; i < end; ++i)
      sum += scenario.process.steps[test.path.steps[i]].duration;
    return sum;
  };
  for (const Crossing& crossing : crossings)
    times.longest_crossing =
        std::max(times.longest_crossing, duration_of(crossing.first, crossing.last + 1));
  Duration lag{};
  for (DeviceId id = 0; id < scenario.devices.size(); ++id)
    lag = std::max(lag, lag_of(scenario.devices[id], id));
  times.until_first_crossing = head_start + duration_of(0, crossings.front().first) + lag;
  return times;
}

std::optional<Variation> within_promise(Variation variation, const ModelledTimes& times,
                                        Duration promised) {
  Duration room = promised;
  if (variation.offline_at_power_on) room -= times.until_first_crossing;
  if (variation.second_outage) {
    variation.second_outage = std::min(*variation.second_outage, rounded_down(room / 2));
    if (*variation.second_outage <= Duration::zero()) return std::nullopt;
    room -= *variation.second_outage;
  } else if (variation.second_cut_at) {
    room /= 2;  // The second is as long as the first.
  }
  if (variation.outage.value_or(times.longest_crossing) <= room) return variation;
  variation.outage = rounded_down(room);
  if (*variation.outage <= Duration::zero()) return std::nullopt;
  return variation;
}

Duration rounded_length(double seconds) {
  using std::chrono::milliseconds;
  const Duration length = from_seconds(seconds);
  if (seconds >= 2) return std::chrono::round<std::chrono::seconds>(length);
  return std::max(std::chrono::round<milliseconds>(length), milliseconds{1});
}

}  // namespace notspot
