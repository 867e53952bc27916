#include "emulator/cost.h"

namespace notspot {
namespace {

// In the processor's seconds, for one device.
struct LinkCost {
  double each_second = 0;  // Beacons, subframes and the like.
  double each_message = 0;
};

LinkCost cost_of(LinkKind kind) {
  switch (kind) {
    case LinkKind::plain: break;
    case LinkKind::wifi: return {.each_second = 200e-6, .each_message = 700e-6};
    case LinkKind::lte: return {.each_second = 400e-6, .each_message = 1500e-6};
    case LinkKind::lr_wpan: return {.each_second = 20e-6, .each_message = 250e-6};
  }
  return {.each_message = 100e-6};
}

}  // namespace

double cost_per_second(const Scenario& scenario) {
  const AppSettings& app = scenario.app;
  const double messages = 1 / to_seconds(app.sample) + 1 / to_seconds(app.transaction_pace);
  double total = 0;
  for (const Device& device : scenario.devices) {
    if (!device.link) continue;
    const LinkCost cost = cost_of(device.link->kind);
    total += cost.each_second + cost.each_message * messages;
  }
  return total;
}

}  // namespace notspot
