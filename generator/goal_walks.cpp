#include "generator/goal_walks.h"

#include <algorithm>
#include <queue>

#include "base/lists.h"

namespace notspot::generator {

// Dijkstra's search from one goal to the next. At each it keeps several of the cheapest ways, since
// a dearer one may leave the variables better placed for what follows.
class GoalWalks::Threader {
 public:
  Threader(const GoalWalks& walks, Budget& budget)
      : walks_{walks}, graph_{walks.graph_}, budget_{budget}, labels_(graph_.node_count()) {
    constexpr Cost steps_of_slack = 12;
    Cost cost = 0;
    Cost steps = 1;
    for (const Arc& arc : graph_.arcs()) {
      cost += arc.cost;
      steps += static_cast<Cost>(arc.length);
    }
    slack_ = steps_of_slack * (1 + cost / steps);
  }

  // `known` leads on from where the last one given ended, and meets the goal with its last arc.
  void meet(std::size_t goal, std::span<const ArcId> known = {}) {
    constexpr std::size_t most_ways = 32;
    const std::size_t first = ways_.size();
    const std::size_t wanted = std::min(most_ways, walks_.network_.options()[goal].size());
    search([&](Node node) {
      const Cost cost = labels_[node].cost;
      if (ways_.size() > first && cost > ways_[first].cost + slack_) return true;
      const ArcId arc = graph_.arcs_from(node).front();
      if (walks_.goal_at_[arc] == goal) keep(node).arcs.push_back(arc);
      return ways_.size() - first == wanted;
    });
    first_open_ = first;
    if (known.empty()) return;
    for (std::size_t i = first; i < ways_.size(); ++i) {
      if (ways_[i].arcs.back() != known.back()) continue;
      known_ = i;
      return;
    }
    Walk arcs{known.begin(), known.end()};
    ways_.push_back({known_, ways_[known_].cost + graph_.cost_of(arcs), std::move(arcs)});
    known_ = ways_.size() - 1;
  }

  Walk finish() {
    search([](Node node) { return node == Network::depot; });
    keep(Network::depot);
    Walk walk;
    for (std::size_t at = ways_.size() - 1; at != 0; at = ways_[at].before)
      walk.insert(walk.end(), ways_[at].arcs.rbegin(), ways_[at].arcs.rend());
    std::reverse(walk.begin(), walk.end());
    return walk;
  }

 private:
  struct Way {
    std::size_t before = 0;
    Cost cost = 0;  // From the depot.
    Walk arcs;      // From the end of the way before.
  };
  struct Label {
    std::size_t search = 0;
    Cost cost = 0;
    std::size_t way = 0;
    std::optional<ArcId> via;
  };

  template <class IsLast>
  void search(const IsLast& is_last) {
    using Entry = std::pair<Cost, Node>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    ++searches_;
    const auto offer = [&](Node node, const Label& label) {
      if (labels_[node].search == searches_ && labels_[node].cost <= label.cost) return;
      labels_[node] = label;
      queue.emplace(label.cost, node);
    };
    for (std::size_t i = first_open_; i < ways_.size(); ++i)
      offer(i == 0 ? Network::depot : graph_.arc(ways_[i].arcs.back()).to,
            {searches_, ways_[i].cost, i});
    std::size_t work = 0;
    while (!queue.empty()) {
      const auto [cost, node] = queue.top();
      queue.pop();
      if (cost != labels_[node].cost) continue;
      if (is_last(node)) break;
      work += 50 + 6 * graph_.arcs_from(node).size();
      for (const ArcId id : graph_.arcs_from(node))
        offer(graph_.arc(id).to, {searches_, cost + graph_.arc(id).cost, labels_[node].way, id});
    }
    budget_.spend(200 + work);
  }

  Way& keep(Node node) {
    Way way{labels_[node].way, labels_[node].cost};
    for (; labels_[node].via; node = graph_.arc(way.arcs.back()).from)
      way.arcs.push_back(*labels_[node].via);
    std::reverse(way.arcs.begin(), way.arcs.end());
    return ways_.emplace_back(std::move(way));
  }

  const GoalWalks& walks_;
  const Graph& graph_;
  Budget& budget_;
  Cost slack_ = 0;
  std::vector<Label> labels_;
  std::size_t searches_ = 0;
  std::vector<Way> ways_{1};
  std::size_t first_open_ = 0;  // The ways from here on end at the latest goal.
  std::size_t known_ = 0;
};

GoalWalks::GoalWalks(const Network& network)
    : network_{network}, graph_{network.graph()}, goal_at_(graph_.arcs().size(), no_goal) {
  for (std::size_t goal = 0; goal < network.options().size(); ++goal)
    for (const ArcId arc : network.options()[goal]) goal_at_[arc] = goal;
}

Walk GoalWalks::nearest_first() const {
  std::vector<bool> met(network_.options().size());
  ShortestPaths paths{graph_};
  Walk walk;
  Node here = Network::depot;
  // The nearest arc of any unmet goal is taken, so the way there meets no other.
  for (std::size_t left = met.size(); left > 0; --left) {
    ArcId nearest = 0;
    paths.search({here}, [&](Node node) {
      nearest = graph_.arcs_from(node).front();
      const std::size_t goal = goal_at_[nearest];
      return goal != no_goal && !met[goal] && network_.fits(nearest) ? ShortestPaths::Next::stop
                                                                     : ShortestPaths::Next::expand;
    });
    met[goal_at_[nearest]] = true;
    paths.append_way(graph_.arc(nearest).from, walk);
    walk.push_back(nearest);
    here = graph_.arc(nearest).to;
  }
  network_.to_depot().append_way(here, walk);
  return walk;
}

std::vector<std::size_t> GoalWalks::stops_on(const Walk& walk, std::size_t origin,
                                             Direction direction) const {
  std::vector<bool> met(network_.options().size());
  std::vector<std::size_t> stops;
  // An arc that fits within the limit on length is better than a nearer one.
  for (const bool any : {false, true}) {
    for (std::size_t i = 0; i < walk.size(); ++i) {
      const std::size_t at =
          (origin + (direction == Direction::forward ? i : walk.size() - i)) % walk.size();
      const std::size_t goal = goal_at_[walk[at]];
      if (goal == no_goal || met[goal] || !(any || network_.fits(walk[at]))) continue;
      met[goal] = true;
      stops.push_back(at);
    }
  }
  std::sort(stops.begin(), stops.end());
  return stops;
}

std::optional<Walk> GoalWalks::thread(const std::vector<std::size_t>& goals, Budget& budget) const {
  Threader threader{*this, budget};
  for (const std::size_t goal : goals) {
    if (budget.spent()) return std::nullopt;
    threader.meet(goal);
  }
  return threader.finish();
}

std::optional<Walk> GoalWalks::rethread(const Walk& walk, const std::vector<std::size_t>& stops,
                                        Budget& budget) const {
  Threader threader{*this, budget};
  std::size_t first = 0;
  for (const std::size_t stop : stops) {
    if (budget.spent()) return std::nullopt;
    threader.meet(goal_at_[walk[stop]], std::span{walk}.subspan(first, stop + 1 - first));
    first = stop + 1;
  }
  return threader.finish();
}

std::vector<ArcId> likely_arcs(const Task& task) {
  const Network network{task};
  if (!network.has_options()) return {};
  const GoalWalks walks{network};
  const Walk walk = walks.nearest_first();
  std::vector<ArcId> arcs = mapped(walks.stops_on(walk), [&](std::size_t at) { return walk[at]; });
  std::sort(arcs.begin(), arcs.end());
  return arcs;
}

}  // namespace notspot::generator
