#include "model/zones.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/connected_components.hpp>

namespace notspot {
namespace {

constexpr std::size_t most_pairs = 5'000'000;

using Digraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS>;
using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;

// Searches one graph many times, each at the cost of only what it finds.
class Reach {
 public:
  explicit Reach(const Digraph& graph) : graph_{graph}, colours_(num_vertices(graph)) {}

  // The roots, which are distinct, and all that they lead to.
  std::vector<StepId> from(const std::vector<StepId>& roots) {
    std::vector<StepId> found;
    boost::queue<StepId> queue;
    const auto record = boost::write_property(
        boost::identity_property_map{}, std::back_inserter(found), boost::on_discover_vertex{});
    boost::breadth_first_visit(graph_, roots.begin(), roots.end(), queue,
                               boost::make_bfs_visitor(record), colours_.data());
    for (const StepId step : found) colours_[step] = boost::white_color;
    return found;
  }

 private:
  const Digraph& graph_;
  std::vector<boost::default_color_type> colours_;
};

std::vector<bool> reached(const Process& process, const std::vector<StepId>& roots, bool forwards) {
  Digraph graph{process.steps.size()};
  for (const Transition& t : process.transitions)
    add_edge(forwards ? t.from : t.to, forwards ? t.to : t.from, graph);
  std::vector<bool> flags(process.steps.size());
  for (const StepId step : Reach{graph}.from(roots)) flags[step] = true;
  return flags;
}

void mark_elements(const Process& process, Zones& zones) {
  const std::vector<bool> from_start = reached(process, {process.start}, true);
  const std::vector<bool> to_end = reached(process, process.ends, false);
  Unreachable& unreachable = zones.unreachable;
  for (StepId step = 0; step < process.steps.size(); ++step) {
    zones.limited_step.push_back(process.steps[step].outage > zones.threshold);
    zones.live_step.push_back(from_start[step] && to_end[step]);
    if (zones.live_step[step]) continue;
    (from_start[step] ? unreachable.dead_ends : unreachable.cut_off).push_back(step);
    if (zones.limited_step[step]) unreachable.limited_steps.push_back(step);
  }
  for (TransitionId id = 0; id < process.transitions.size(); ++id) {
    const Transition& t = process.transitions[id];
    zones.limited_transition.push_back(t.outage > zones.threshold);
    zones.live_transition.push_back(zones.live_step[t.from] && zones.live_step[t.to]);
    if (zones.limited_transition[id] && !zones.live_transition[id])
      unreachable.limited_transitions.push_back(id);
  }
}

void group_zones(const Process& process, Zones& zones) {
  const std::size_t size = process.steps.size();
  Graph joins{size};
  std::vector<TransitionId> inner;
  for (TransitionId id = 0; id < process.transitions.size(); ++id) {
    if (!zones.limited_transition[id] || !zones.live_transition[id]) continue;
    add_edge(process.transitions[id].from, process.transitions[id].to, joins);
    inner.push_back(id);
  }
  std::vector<std::size_t> component(size);
  std::vector<std::optional<std::size_t>> zone_of_component(
      boost::connected_components(joins, component.data()));
  zones.zone_of_step.resize(size);
  for (StepId step = 0; step < size; ++step) {
    if (!zones.live_step[step] || (!zones.limited_step[step] && degree(step, joins) == 0)) continue;
    std::optional<std::size_t>& zone = zone_of_component[component[step]];
    if (!zone) {
      zone = zones.zones.size();
      zones.zones.emplace_back();
    }
    zones.zone_of_step[step] = zone;
    zones.zones[*zone].steps.push_back(step);
  }
  for (const TransitionId id : inner)
    zones.zones[*zones.zone_of_step[process.transitions[id].from]].transitions.push_back(id);
}

template <class T>
void sort_unique(std::vector<T>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

void find_pairs(const Process& process, Zones& zones) {
  const std::size_t size = process.steps.size();
  Digraph inside{size};
  std::vector<bool> may_enter(size), may_exit(size);
  may_enter[process.start] = true;
  for (const StepId end : process.ends) may_exit[end] = true;
  for (TransitionId id = 0; id < process.transitions.size(); ++id) {
    const Transition& t = process.transitions[id];
    if (!zones.live_transition[id]) continue;
    if (zones.limited_transition[id]) {
      add_edge(t.from, t.to, inside);
    } else {
      may_exit[t.from] = true;
      may_enter[t.to] = true;
    }
  }

  Reach reach{inside};
  std::size_t total = 0;
  for (StepId entry = 0; entry < size; ++entry) {
    if (!may_enter[entry] || !zones.zone_of_step[entry]) continue;
    Zone& zone = zones.zones[*zones.zone_of_step[entry]];
    // A step that is not limited itself is its own exit only by way of a cycle.
    std::vector<StepId> roots{entry};
    if (!zones.limited_step[entry]) {
      const auto [first, last] = adjacent_vertices(entry, inside);
      roots.assign(first, last);
      sort_unique(roots);
    }
    for (const StepId exit : reach.from(roots)) {
      if (!may_exit[exit]) continue;
      zone.pairs.push_back({entry, exit});
      if (++total > most_pairs) {
        throw InputError{process.steps[entry].where,
                         fmt::format("the zones have over {} pairs of entry and exit", most_pairs),
                         "raise the threshold, or split the process"};
      }
    }
  }
  for (Zone& zone : zones.zones) {
    sort_unique(zone.pairs);
    for (const BorderPair& pair : zone.pairs) {
      zone.entries.push_back(pair.entry);
      zone.exits.push_back(pair.exit);
    }
    sort_unique(zone.entries);
    sort_unique(zone.exits);
  }
}

}  // namespace

std::size_t Zones::pair_count() const {
  std::size_t count = 0;
  for (const Zone& zone : zones) count += zone.pairs.size();
  return count;
}

Zones find_zones(const Process& process, double threshold) {
  Zones zones{.threshold = threshold};
  if (process.steps.empty()) return zones;
  mark_elements(process, zones);
  group_zones(process, zones);
  find_pairs(process, zones);
  return zones;
}

std::vector<Crossing> crossings_of(const Path& path, const Zones& zones) {
  std::vector<Crossing> crossings;
  std::size_t first = 0;
  for (std::size_t last = 0; last < path.steps.size(); ++last) {
    if (last + 1 < path.steps.size() && zones.limited_transition[path.transitions[last]]) continue;
    const BorderPair pair{path.steps[first], path.steps[last]};
    if (last > first || zones.limited_step[pair.exit])
      crossings.push_back({first, last, pair, zones.zone_of_step[pair.exit].value()});
    first = last + 1;
  }
  return crossings;
}

std::string explain_no_zones(const Process& process, const Zones& zones) {
  double highest = 0;
  std::string place;
  const auto consider = [&](double outage, const std::string& name) {
    if (outage <= highest) return;
    highest = outage;
    place = name;
  };
  for (const Step& step : process.steps) consider(step.outage, step.name);
  for (TransitionId id = 0; id < process.transitions.size(); ++id)
    consider(process.transitions[id].outage, describe_transition(process, id));

  const std::string opening = fmt::format("no zone at threshold {}", zones.threshold);
  if (place.empty())
    return opening + ": the highest outage is 0; give a step one, such as 'outage: 0.9'";
  if (highest > zones.threshold) {
    return fmt::format(
        "{}, so no pair is feasible: the highest outage is {} ({}), but no path "
        "from the start to an end reaches a limited part",
        opening, highest, place);
  }
  return fmt::format(
      "{}: the highest outage is {} ({}), and only one above the threshold is limited", opening,
      highest, place);
}

}  // namespace notspot
