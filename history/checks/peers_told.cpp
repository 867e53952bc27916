#include <fmt/core.h>

#include <algorithm>

#include "history/checks/audience.h"
#include "history/checks/checks.h"

namespace notspot::checks {

Finding peers_told(const HistoryIndex& index, const Expectations& expect) {
  const Duration within = expect.peers_told_within;
  const bool named = expect.named.contains(Check::peers_told);
  const bool tells_peers =
      std::ranges::any_of(index.devices, [](const auto& entry) { return entry.second.is_peer; });

  Tally tally;
  for (const auto& [name, device] : index.devices) {
    for (const auto& [peer, notices] : device.told_peers) {
      const DeviceLog& own = index.devices.at(peer);
      const Audience audience{
          std::string{peer}, std::string{name}, notices, &own.link, &own.stops, false, own.retired};
      judge_outage_notices(tally, index, device, audience, within);
      judge_return_notices(tally, index, device, audience, within);
    }
    // Peers that hear of other devices should hear of this one, unless it is itself an onlooker.
    if (device.told_peers.empty() && (named || (tells_peers && !device.is_peer)))
      judge_outage_notices(tally, index, device, {"the rest of the system", std::string{name}},
                           within);
  }

  const std::string limit = format_duration(within);
  return tally.conclude(fmt::format("peers had {} of an outage or a return within {}",
                                    counted(tally.passed(), "notice"), limit),
                        named || tells_peers
                            ? "no device was offline for over " + limit + " with a peer online"
                            : "the software logs no told-peer events");
}

}  // namespace notspot::checks
