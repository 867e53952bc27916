#include "model/zones.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/connected_components.hpp>
#include <utility>

#include "base/lists.h"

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

void mark_live(const Process& process, const StateSpace& space, std::vector<bool>& steps,
               std::vector<bool>& transitions) {
  steps.assign(process.steps.size(), false);
  transitions.assign(process.transitions.size(), false);
  for (const StepId step : space.steps) steps[step] = true;
  for (const StateSpace::Move& move : space.moves) transitions[move.transition] = true;
}

void mark_elements(const Process& process, Zones& zones) {
  const StateSpace& space = *zones.conceivable;
  mark_live(process, space, zones.live_step, zones.live_transition);
  std::vector<bool> drawn_step = zones.live_step;
  std::vector<bool> drawn_transition = zones.live_transition;
  if (space.guarded)
    mark_live(process, unfold_without_guards(process), drawn_step, drawn_transition);

  Unreachable& unreachable = zones.unreachable;
  for (StepId step = 0; step < process.steps.size(); ++step) {
    zones.limited_step.push_back(process.steps[step].outage > zones.threshold);
    if (zones.live_step[step]) continue;
    (space.reached[step] ? unreachable.dead_ends : unreachable.cut_off).push_back(step);
    if (zones.limited_step[step]) unreachable.limited_steps.push_back(step);
    if (drawn_step[step]) unreachable.guarded_steps.push_back(step);
  }
  for (TransitionId id = 0; id < process.transitions.size(); ++id) {
    zones.limited_transition.push_back(process.transitions[id].outage > zones.threshold);
    if (zones.live_transition[id]) continue;
    if (zones.limited_transition[id]) unreachable.limited_transitions.push_back(id);
    if (drawn_transition[id]) unreachable.guarded_transitions.push_back(id);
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

void find_pairs(const Process& process, Zones& zones) {
  const StateSpace& space = *zones.conceivable;
  if (space.steps.empty()) return;
  const std::size_t size = space.steps.size();
  Digraph inside{size};
  std::vector<bool> may_enter(size), may_exit(size);
  may_enter[space.start] = true;
  for (const StateId end : space.ends) may_exit[end] = true;
  for (const StateSpace::Move& move : space.moves) {
    if (zones.limited_transition[move.transition]) {
      add_edge(move.from, move.to, inside);
    } else {
      may_exit[move.from] = true;
      may_enter[move.to] = true;
    }
  }
  // By entry. A step that is not limited itself is its own exit only by way of a cycle.
  std::vector<std::vector<StateId>> roots(process.steps.size());
  for (StateId state = 0; state < size; ++state) {
    if (!may_enter[state]) continue;
    const StepId entry = space.steps[state];
    const auto [first, last] = adjacent_vertices(state, inside);
    if (zones.limited_step[entry])
      roots[entry].push_back(state);
    else
      roots[entry].insert(roots[entry].end(), first, last);
  }

  Reach reach{inside};
  std::size_t total = 0;
  std::vector<std::optional<StepId>> last_entry(process.steps.size());  // By exit.
  for (StepId entry = 0; entry < roots.size(); ++entry) {
    if (roots[entry].empty()) continue;
    sort_uniquely(roots[entry]);
    for (const StateId state : reach.from(roots[entry])) {
      const StepId exit = space.steps[state];
      if (!may_exit[state] || std::exchange(last_entry[exit], entry) == entry) continue;
      zones.zones[*zones.zone_of_step[entry]].pairs.push_back({entry, exit});
      if (++total > most_pairs) {
        throw InputError{process.steps[entry].where,
                         fmt::format("the zones have over {} pairs of entry and exit", most_pairs),
                         "raise the threshold, or split the process"};
      }
    }
  }
  for (Zone& zone : zones.zones) {
    sort_uniquely(zone.pairs);
    for (const BorderPair& pair : zone.pairs) {
      zone.entries.push_back(pair.entry);
      zone.exits.push_back(pair.exit);
    }
    sort_uniquely(zone.entries);
    sort_uniquely(zone.exits);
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
  zones.walkable = zones.conceivable = std::make_shared<const StateSpace>(unfold(process));
  if (!zones.walkable->is_whole())
    zones.conceivable = std::make_shared<const StateSpace>(unfold_without_guards(process));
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

bool has_crossing(const Process& process, double threshold, const Path& path) {
  return std::ranges::any_of(path.steps,
                             [&](StepId id) { return process.steps[id].outage > threshold; }) ||
         std::ranges::any_of(path.transitions, [&](TransitionId id) {
           return process.transitions[id].outage > threshold;
         });
}

std::vector<std::string> limited_parts_missed(const Process& process, const Zones& zones,
                                              const std::vector<Path>& paths) {
  const auto missed = [&](std::vector<std::size_t> Path::*parts, const std::vector<bool>& limited,
                          std::vector<bool> waiting) {
    for (const Path& path : paths)
      for (const std::size_t id : path.*parts) waiting[id] = false;
    std::vector<std::size_t> ids;
    for (std::size_t id = 0; id < waiting.size(); ++id)
      if (waiting[id] && limited[id]) ids.push_back(id);
    return ids;
  };
  return part_names(process, missed(&Path::steps, zones.limited_step, zones.live_step),
                    missed(&Path::transitions, zones.limited_transition, zones.live_transition));
}

std::string explain_bound(const Zones& zones) {
  const StateSpace& space = *zones.walkable;
  if (space.is_whole()) return {};
  return fmt::format(
      "bound reached on '{}': it takes too many values to follow them all, so paths of over {} "
      "steps may be missed, and what guards might rule out still counts as feasible",
      space.bound_reached_on, space.whole_up_to);
}

std::string explain_no_zones(const Process& process, const Zones& zones) {
  if (zones.conceivable->steps.empty() && !zones.unreachable.guarded_steps.empty())
    return "no path from the start to an end that obeys the guards";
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
        "no zone within reach at threshold {}, so no pair is feasible: the highest outage is {} "
        "({}), but no path "
        "from the start to an end reaches a limited part",
        zones.threshold, highest, place);
  }
  return fmt::format(
      "{}: the highest outage is {} ({}), and only one above the threshold is limited", opening,
      highest, place);
}

}  // namespace notspot
