#include "emulator/cost.h"

#include <algorithm>

namespace notspot {
namespace {

// In the processor's seconds, for one device. Fitted to what bench/link_costs.py measures.
struct LinkCost {
  double each_second = 0;  // Beacons, subframes and the like.
  double each_message = 0;
  double each_overheard = 0;   // A message of another device on the same station.
  double most_overheard = 0;   // In a second, when the air is full.
  double restless_second = 0;  // With a link that keeps coming and going.
};

LinkCost cost_of(LinkKind kind) {
  switch (kind) {
    case LinkKind::plain: break;
    case LinkKind::wifi:
      return {.each_second = 900e-6,
              .each_message = 700e-6,
              .each_overheard = 55e-6,
              .most_overheard = 50e-3};
    case LinkKind::lte:
      return {.each_second = 500e-6,
              .each_message = 1600e-6,
              .each_overheard = 200e-6,
              .most_overheard = 5e-3,
              .restless_second = 20e-3};
    case LinkKind::lr_wpan:
      return {.each_second = 50e-6,
              .each_message = 350e-6,
              .each_overheard = 30e-6,
              .most_overheard = 2e-3};
  }
  return {.each_message = 100e-6};
}

double neighbours_of(const Link& link, const std::vector<Device>& devices) {
  const auto sharing = std::ranges::count_if(devices, [&](const Device& other) {
    return other.link && other.link->kind == link.kind &&
           other.link->access_point == link.access_point;
  });
  return static_cast<double>(sharing - 1);
}

// Each works through every subframe.
double masts_for(const Link& link, const Site& site) {
  if (link.kind != LinkKind::lte || !site.radio.handover) return 1;
  return static_cast<double>(std::ranges::count(site.stations, LinkKind::lte, &Station::kind));
}

}  // namespace

double cost_per_second(const Scenario& scenario) {
  const AppSettings& app = scenario.app;
  const double messages = 1 / to_seconds(app.sample) + 1 / to_seconds(app.transaction_pace);
  double total = 0;
  for (const Device& device : scenario.devices) {
    if (!device.link) continue;
    const LinkCost cost = cost_of(device.link->kind);
    total +=
        (cost.each_second + cost.each_message * messages) * masts_for(*device.link, scenario.site);
    if (cost.each_overheard == 0) continue;
    const double overheard = messages * neighbours_of(*device.link, scenario.devices);
    total += std::min(cost.each_overheard * overheard, cost.most_overheard);
  }
  return total;
}

double highest_cost_per_second(const Scenario& scenario) {
  double total = cost_per_second(scenario);
  for (const Device& device : scenario.devices)
    if (device.link) total += cost_of(device.link->kind).restless_second;
  return total;
}

}  // namespace notspot
