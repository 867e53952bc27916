#include "controller/batch/scatter.h"

#include <algorithm>

#include "controller/batch/defect_finder.h"
#include "model/application_spec.h"
#include "model/keys/key_table.h"
#include "model/keys/sections.h"

namespace notspot {
namespace {

template <DefectKind kind>
void read_defect_count(Scatter& scatter, const YamlEntry& entry) {
  if (const std::int64_t count = read_integer(entry); count > 0) scatter.counts[kind] = count;
}

const ValueShape defect_count_shape = shapes::whole<0, 1000>;

const KeyTable<Scatter> scatter_keys{
    "scatter",
    {{"faults", "the defects to draw from", shapes::list_of<shapes::fault_name>,
      [](Scatter& s, const YamlEntry& e) {
        for (const YamlEntry& item : read_list(e))
          s.faults.push_back({read_name(item), item.value.where});
        if (s.faults.empty()) reject(e, "the list of faults is empty");
      },
      true},
     {"pairs", "how many go on pairs of entry and exit", defect_count_shape,
      read_defect_count<DefectKind::pair>},
     {"entries", "how many go on entries", defect_count_shape,
      read_defect_count<DefectKind::entry>},
     {"exits", "how many go on exits", defect_count_shape, read_defect_count<DefectKind::exit>},
     {"steps", "how many go on any steps of zones", defect_count_shape,
      read_defect_count<DefectKind::step>},
     {"inside", "how many go on steps of zones that are neither entries nor exits",
      defect_count_shape, read_defect_count<DefectKind::inside>}}};

std::vector<FaultPlace> places_of(DefectKind kind, const Zones& zones) {
  std::vector<FaultPlace> places;
  for (const Zone& zone : zones.zones) {
    if (kind == DefectKind::pair)
      for (const BorderPair& pair : zone.pairs) places.push_back({pair.entry, pair.exit});
    if (kind == DefectKind::entry)
      for (const StepId entry : zone.entries) places.push_back({.entry = entry});
    if (kind == DefectKind::exit)
      for (const StepId exit : zone.exits) places.push_back({.exit = exit});
    for (const StepId step : zone.steps)
      if (kind == DefectKind::step || kind == kind_of({.step = step}, zones))
        places.push_back({.step = step});
  }
  return places;
}

}  // namespace

const ValueShape shapes::scatter = keys_of<scatter_keys>;

Scatter read_scatter(const YamlEntry& entry) {
  Scatter scatter;
  read_keys(entry.value, scatter_keys, scatter);
  if (scatter.counts.empty())
    reject(entry, "'scatter' places no defect", "say how many go where, as in 'pairs: 4'");
  return scatter;
}

void check_scatter(const Scatter& scatter, const Scenario& scenario,
                   const std::function<void(const Scenario&)>& check_faults) {
  if (scatter.counts.empty()) return;
  const Location& where = scatter.faults.front().where;
  if (scenario.ttcn3 || has_programs(scenario) || has_applications(scenario))
    throw InputError{where, "defects can be scattered only in the built-in software, simulated",
                     "leave out 'scatter'"};
  if (!faults_of(scenario.app).empty())
    throw InputError{where, "'scatter' does not go with 'app.faults'",
                     "each scattered defect is tried alone; leave one out"};
  Scenario faulty = scenario;
  faulty.app.faults = scatter.faults;
  check_faults(faulty);
}

std::vector<PlacedFault> scatter_defects(const Scatter& scatter, const Process& process,
                                         const Zones& zones, Seed seed) {
  // Models of one shape would otherwise all have their defects in the same corner.
  seed = derive_seed(derive_seed(seed, "steps", process.steps.size()), "pairs", zones.pair_count());
  std::vector<PlacedFault> defects;
  for (const auto& [kind, count] : scatter.counts) {
    Random random{derive_seed(seed, to_string(kind))};
    std::vector<FaultPlace> places = places_of(kind, zones);
    std::erase_if(places, [&](const FaultPlace& place) {
      return std::ranges::count(defects, place, &PlacedFault::place) > 0;
    });
    random.shuffle(places);
    places.resize(std::min(count, places.size()));
    for (const FaultPlace& place : places)
      defects.push_back({scatter.faults[random.below(scatter.faults.size())], place});
  }
  return defects;
}

}  // namespace notspot
