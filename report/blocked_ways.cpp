#include "report/blocked_ways.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.h"
#include "model/field/itinerary.h"

namespace notspot {

std::string describe(const Blockage& blockage) {
  if (blockage.kind == Blockage::Kind::range) return "out of range";
  if (blockage.kind == Blockage::Kind::shadow) return "in a radio shadow";
  const bool tunnel = blockage.obstacle->kind == Obstacle::Kind::tunnel;
  return fmt::format("{} '{}'", tunnel ? "in the tunnel" : "cut off by", blockage.obstacle->name);
}

RunWays::RunWays(const CampaignResults& results, const Zones& zones, const Record& record)
    : scenario_{scenario_of(results, record)},
      schedule_{make_schedule(scenario_, zones, results.trials.at(record.trial), record.seed)} {}

Track RunWays::track_of(DeviceId device) const { return itinerary(scenario_, schedule_, device); }

std::vector<BlockedStretch> RunWays::stretches(DeviceId device, const Track& track,
                                               Interval time) const {
  constexpr int looks = 60;
  const Device& own = scenario_.devices[device];
  if (!has_radio(own) || !has_geometry(scenario_)) return {{time}};
  const Reception reception{scenario_.site, stations_for(scenario_.site, own.link.value_or(Link{})),
                            schedule_.seed};
  std::vector<BlockedStretch> found;
  for (int look = 0; look < looks; ++look) {
    const Interval part{time.begin + time.length() * look / looks,
                        time.begin + time.length() * (look + 1) / looks};
    const Position at = position_at(track, part.begin + part.length() / 2);
    std::optional<Blockage> blockage;
    if (!reception.covers(at)) blockage = reception.blockage_at(at, scenario_.site);
    if (found.empty() || found.back().blockage != blockage) found.push_back({part, blockage});
    found.back().time.end = part.end;
  }
  return found;
}

std::string RunWays::whereabouts(const Finding& finding) const {
  constexpr std::size_t most_named = 3;
  if (finding.problems.empty()) return {};
  const Problem& problem = finding.problems.front();
  std::vector<std::string> places;
  for (const FieldOutage& outage : schedule_.field_outages) {
    if (outage.cause != FieldOutage::Cause::geometry || places.size() > most_named ||
        scenario_.devices[outage.device].name != problem.device || outage.time.begin > problem.to ||
        outage.time.end < problem.from)
      continue;
    const Interval time{outage.time.begin, std::min(outage.time.end, schedule_.end)};
    for (const auto& [part, blockage] : stretches(outage.device, track_of(outage.device), time))
      if (blockage)
        places.push_back(fmt::format("{} {}-{}", describe(*blockage), format_clock(part.begin),
                                     format_clock(part.end)));
  }
  if (places.empty()) return {};
  if (places.size() > most_named) {
    places.resize(most_named);
    places.emplace_back("and so on");
  }
  return problem.device + " was " + joined(places);
}

}  // namespace notspot
