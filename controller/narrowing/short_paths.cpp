#include "controller/narrowing/short_paths.h"

#include <algorithm>
#include <limits>
#include <map>
#include <queue>
#include <tuple>

#include "base/lists.h"
#include "model/guards/interpreter.h"

namespace notspot {
namespace {

constexpr std::size_t unreached = std::numeric_limits<std::size_t>::max();

using WaysByStep = std::vector<std::vector<TransitionId>>;

WaysByStep ways_out_of_steps(const Process& process) {
  WaysByStep ways(process.steps.size());
  for (TransitionId id = 0; id < process.transitions.size(); ++id)
    ways[process.transitions[id].from].push_back(id);
  return ways;
}

// A place on a path: a state, and whether a crossing has begun by then.
std::size_t place_of(StateId state, bool crossed) { return 2 * state + (crossed ? 1 : 0); }

bool crosses(const Zones& zones, const StateSpace::Move& move) {
  return zones.limited_transition[move.transition] ||
         zones.limited_step[zones.walkable->steps[move.to]];
}

// From each place, the fewest transitions that finish a test case.
std::vector<std::size_t> distances_to_finish(const Zones& zones) {
  const StateSpace& space = *zones.walkable;
  const auto moves_into = space.moves_by(&StateSpace::Move::to);
  std::vector<std::size_t> distances(2 * space.steps.size(), unreached);
  std::queue<std::size_t> waiting;
  const auto reach = [&](std::size_t place, std::size_t distance) {
    if (distances[place] != unreached) return;
    distances[place] = distance;
    waiting.push(place);
  };
  for (const StateId end : space.ends) reach(place_of(end, true), 0);
  for (; !waiting.empty(); waiting.pop()) {
    const std::size_t place = waiting.front();
    for (const std::size_t id : moves_into[place / 2])
      for (const bool crossed : {false, true})
        if ((crossed || crosses(zones, space.moves[id])) == (place % 2 == 1))
          reach(place_of(space.moves[id].from, crossed), distances[place] + 1);
  }
  return distances;
}

void take_way(const Process& process, Path& path, TransitionId way) {
  path.transitions.push_back(way);
  path.steps.push_back(process.transitions[way].to);
}

// The shortest ways from one step to all others.
class WaysFrom {
 public:
  WaysFrom(const Process& process, const WaysByStep& ways_out, StepId from)
      : process_{process}, distances_(process.steps.size(), unreached), last_(distances_.size()) {
    distances_[from] = 0;
    for (std::queue<StepId> waiting{{from}}; !waiting.empty(); waiting.pop())
      for (const TransitionId id : ways_out[waiting.front()])
        if (const StepId to = process.transitions[id].to; distances_[to] == unreached) {
          distances_[to] = distances_[waiting.front()] + 1;
          last_[to] = id;
          waiting.push(to);
        }
  }

  std::size_t distance_to(StepId step) const { return distances_[step]; }

  void extend(Path& path, StepId to) const {
    std::vector<TransitionId> backwards;
    for (; distances_[to] > 0; to = process_.transitions[last_[to]].from)
      backwards.push_back(last_[to]);
    for (std::size_t i = backwards.size(); i-- > 0;) take_way(process_, path, backwards[i]);
  }

 private:
  const Process& process_;
  std::vector<std::size_t> distances_;
  std::vector<TransitionId> last_;
};

}  // namespace

ShortPaths shortest_test_paths(const Process& process, const Zones& zones, std::size_t fewer_than,
                               std::size_t most) {
  struct Partial {
    std::size_t before = 0;  // Its position among the partial paths.
    TransitionId taken = 0;
    std::size_t place = 0;
    std::size_t steps = 1;
  };
  const StateSpace& space = *zones.walkable;
  if (space.steps.empty()) return {.all = space.is_whole()};
  const std::vector<std::size_t> left = distances_to_finish(zones);
  const auto moves_from = space.moves_by(&StateSpace::Move::from);
  std::vector<Partial> partials;
  // By the steps of the best finish, and then the nearest to it, so that no effort is wasted.
  using Entry = std::tuple<std::size_t, std::size_t, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> waiting;
  const auto offer = [&](const Partial& partial) {
    const std::size_t rest = left[partial.place];
    if (rest == unreached || partial.steps + rest >= fewer_than) return;
    waiting.emplace(partial.steps + rest, rest, partials.size());
    partials.push_back(partial);
  };
  offer({.place = place_of(space.start, zones.limited_step[process.start])});

  ShortPaths found;
  while (!waiting.empty() && found.paths.size() < most) {
    const auto [steps, rest, position] = waiting.top();
    waiting.pop();
    const Partial partial = partials[position];
    for (const std::size_t id : moves_from[partial.place / 2]) {
      const StateSpace::Move& move = space.moves[id];
      const bool crossed = partial.place % 2 == 1 || crosses(zones, move);
      offer({position, move.transition, place_of(move.to, crossed), partial.steps + 1});
    }
    if (rest > 0) continue;
    std::vector<TransitionId> backwards;
    for (std::size_t at = position; at != 0; at = partials[at].before)
      backwards.push_back(partials[at].taken);
    Path& path = found.paths.emplace_back(Path{{process.start}});
    for (std::size_t i = backwards.size(); i-- > 0;) take_way(process, path, backwards[i]);
  }
  found.all = waiting.empty() && (space.is_whole() || fewer_than <= space.whole_up_to + 1);
  return found;
}

std::vector<Path> short_cuts(const Process& process, const Zones& zones, const Path& path,
                             std::size_t most) {
  // On a long path only some places are tried; the next round, on a shorter one, tries more.
  constexpr std::size_t most_places = 64;
  const std::size_t size = path.steps.size();
  const bool must_cross = !crossings_of(path, zones).empty();
  const std::size_t stride = 1 + size / most_places;
  const WaysByStep ways_out = ways_out_of_steps(process);
  std::map<std::pair<std::size_t, std::vector<TransitionId>>, Path> best;
  for (std::size_t from = 0; from + 1 < size; from += stride) {
    const WaysFrom ways{process, ways_out, path.steps[from]};
    const auto offer = [&](StepId to, std::size_t rejoin) {
      if (ways.distance_to(to) >= rejoin - from) return;
      Path cut{{process.start}};
      for (std::size_t i = 0; i < from; ++i) take_way(process, cut, path.transitions[i]);
      ways.extend(cut, to);
      for (std::size_t i = rejoin; i + 1 < size; ++i) take_way(process, cut, path.transitions[i]);
      if (guards::find_broken_guard(process, cut) ||
          (must_cross && crossings_of(cut, zones).empty()))
        return;
      best.emplace(std::pair{cut.steps.size(), cut.transitions}, cut);
      if (best.size() > most) best.erase(std::prev(best.end()));
    };
    for (std::size_t to = from + 1; to < size; to += stride) offer(path.steps[to], to);
    const auto distance = [&](StepId end) { return ways.distance_to(end); };
    offer(*std::ranges::min_element(process.ends, {}, distance), size - 1);
  }
  return mapped(best, [](const auto& entry) { return entry.second; });
}

}  // namespace notspot
