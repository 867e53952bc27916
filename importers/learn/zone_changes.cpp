#include "importers/learn/zone_changes.h"

#include <map>
#include <set>

#include "model/zones.h"

namespace notspot {
namespace {

struct NamedZone {
  std::vector<std::string> steps;
  std::set<std::vector<std::string>> pairs;
  bool operator==(const NamedZone&) const = default;
};

std::vector<NamedZone> named_zones(const Scenario& scenario) {
  std::vector<NamedZone> zones;
  for (const Zone& zone : find_zones(scenario.process, scenario.threshold).zones) {
    NamedZone& named = zones.emplace_back(NamedZone{step_names(scenario.process, zone.steps)});
    for (const BorderPair& pair : zone.pairs)
      named.pairs.insert(step_names(scenario.process, {pair.entry, pair.exit}));
  }
  return zones;
}

}  // namespace

std::vector<ZoneChange> zone_changes(const Scenario& before, const Scenario& after) {
  const std::vector<NamedZone> old_zones = named_zones(before);
  std::map<std::string, std::size_t> old_zone_of;
  for (std::size_t zone = 0; zone < old_zones.size(); ++zone)
    for (const std::string& step : old_zones[zone].steps) old_zone_of[step] = zone;
  std::vector<bool> lives_on(old_zones.size());
  std::vector<ZoneChange> changes;
  for (const NamedZone& zone : named_zones(after)) {
    std::set<std::size_t> forerunners;
    for (const std::string& step : zone.steps)
      if (old_zone_of.contains(step)) forerunners.insert(old_zone_of[step]);
    ZoneChange change{.after = zone.steps};
    for (const std::size_t old : forerunners) {
      lives_on[old] = true;
      change.before.insert(change.before.end(), old_zones[old].steps.begin(),
                           old_zones[old].steps.end());
    }
    if (forerunners.size() != 1 || old_zones[*forerunners.begin()] != zone)
      changes.push_back(std::move(change));
  }
  for (std::size_t old = 0; old < old_zones.size(); ++old)
    if (!lives_on[old]) changes.push_back({.before = old_zones[old].steps});
  return changes;
}

}  // namespace notspot
