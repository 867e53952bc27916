#include "history/blind_spots.h"

#include <algorithm>
#include <set>

namespace notspot {
namespace {

// Those that take part in something that a check reads.
std::set<std::string_view> devices_seen(const HistoryIndex& index) {
  std::set<std::string_view> seen;
  for (const auto& [name, device] : index.devices)
    if (!device.readings.empty() || !device.transactions.empty() || !device.told_user.empty() ||
        !device.told_peers.empty() || !device.downstream.empty() || device.is_peer)
      seen.insert(name);
  for (const Event& event : index.events)
    if (event.kind == events::stored || event.kind == events::txn_step) seen.insert(event.device);
  return seen;
}

}  // namespace

void measure_blind_spots(std::map<std::string, double>& measurements, const HistoryIndex& index,
                         const Expectations& expect) {
  // The last readings of any run are still on their way.
  Duration on_its_way = expect.cache_delivered_within / 2;
  if (!expect.off.contains(Check::smooth_return))
    on_its_way = std::min(on_its_way, expect.smooth_return_latency);
  const std::set<std::string_view> seen = devices_seen(index);
  for (const auto& [name, device] : index.devices) {
    if (!device.link.outages().empty() && !seen.contains(name)) measurements[cut_but_unseen] += 1;
    for (const Reading& reading : device.readings) {
      if (reading.stored) continue;
      const Outage* outage = device.link.outage_at(reading.made.t);
      if (outage && outage->length() > expect.cache_holds_for)
        measurements[lost_in_long_outages] += 1;
      else if (!outage && reading.fate == Fate::pending && index.end - reading.made.t > on_its_way)
        measurements[overdue_at_the_end] += 1;
    }
  }
}

}  // namespace notspot
