#include "generator/goal_graph.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>
#include <tuple>
#include <utility>

#include "base/lists.h"

namespace notspot::generator {
namespace {

constexpr std::size_t most_links = 4'000'000;
constexpr std::size_t nothing = SIZE_MAX;

// Follows a walk, and knows the longest beginning of a prime path with which it ends (Aho and
// Corasick's automaton).
class PrimePathMatcher {
 public:
  explicit PrimePathMatcher(const std::vector<std::vector<StepId>>& paths) : beginnings_(1) {
    for (std::size_t i = 0; i < paths.size(); ++i) {
      std::size_t at = 0;
      for (const StepId step : paths[i]) {
        at = beginnings_[at].longer.try_emplace(step, beginnings_.size()).first->second;
        if (at == beginnings_.size()) beginnings_.emplace_back();
      }
      beginnings_[at].whole = i;
    }
    for (std::deque<std::size_t> waiting{0}; !waiting.empty(); waiting.pop_front()) {
      for (const auto& [step, longer] : beginnings_[waiting.front()].longer) {
        if (waiting.front() != 0)
          beginnings_[longer].shorter = extend(beginnings_[waiting.front()].shorter, step);
        waiting.push_back(longer);
      }
    }
  }

  // Returns the prime path that the step completes, if any.
  std::size_t advance(std::size_t& beginning, StepId step) const {
    beginning = extend(beginning, step);
    const Beginning& reached = beginnings_[beginning];
    if (reached.whole != nothing) beginning = reached.shorter;
    return reached.whole;
  }

 private:
  struct Beginning {
    std::map<StepId, std::size_t> longer;
    std::size_t shorter = 0;  // The longest other one with which it ends.
    std::size_t whole = nothing;
  };

  std::size_t extend(std::size_t at, StepId step) const {
    for (;; at = beginnings_[at].shorter) {
      const auto found = beginnings_[at].longer.find(step);
      if (found != beginnings_[at].longer.end()) return found->second;
      if (at == 0) return 0;
    }
  }

  std::vector<Beginning> beginnings_;
};

class GoalGraphBuilder {
 public:
  GoalGraphBuilder(const Zones& zones, const GoalSet& goals, const StateSpace& space,
                   std::size_t max_length)
      : zones_{zones}, goals_{goals}, space_{space}, max_length_{max_length} {}

  GoalGraph build() && {
    graph_.links_of_goal.resize(goals_.goals().size());
    if (space_.steps.empty()) return std::move(graph_);
    graph_.nodes = 1;
    graph_.links.emplace_back();
    const Node start = arrive({}, space_.start, GoalGraph::no_transition);
    graph_.links.front().to = start;
    for (; !waiting_.empty(); waiting_.pop_front())
      expand(waiting_.front()->first, waiting_.front()->second);
    remove_dead_ends();
    return std::move(graph_);
  }

 private:
  // Where crossings matter, a limited transition is taken only from within one.
  enum class Phase { arrived, opening, inside, closed };
  struct Place {
    StateId state = 0;
    Phase phase = Phase::arrived;
    StepId entry = 0;
    TransitionId last = GoalGraph::no_transition;
    std::size_t beginning = 0;
    bool crossed = false;
    std::size_t length = 0;

    auto fields() const { return std::tie(state, phase, entry, last, beginning, crossed, length); }
    bool operator<(const Place& other) const { return fields() < other.fields(); }
  };
  using Places = std::map<Place, Node>;

  Node node_for(const Place& place) {
    const auto [known, is_new] = places_.try_emplace(place, graph_.nodes);
    if (is_new) {
      ++graph_.nodes;
      waiting_.push_back(known);
    }
    return known->second;
  }

  void link(Node from, Node to, TransitionId transition = GoalGraph::no_transition) {
    graph_.links.push_back({from, to, transition});
    if (graph_.links.size() <= most_links) return;
    throw InputError{{},
                     fmt::format("with {}, the ways to tell apart are over the limit of {}",
                                 to_string(goals_.criteria()), most_links),
                     "ask for fewer or weaker criteria, or give the variables fewer values"};
  }

  // A node from which the only way on meets the goal and leads to `next`.
  Node by_way_of(const Goal& goal, Node next) {
    const std::optional<std::size_t> position = goals_.position_of(goal);
    if (!position) return next;
    const auto [known, is_new] = marks_.try_emplace({*position, next}, graph_.nodes);
    if (is_new) {
      graph_.links_of_goal[*position].push_back(graph_.links.size());
      link(graph_.nodes++, next);
    }
    return known->second;
  }

  Node open_crossing(Place place, Phase phase) {
    const StepId step = space_.steps[place.state];
    place.phase = phase;
    place.entry = with_pairs_ ? step : 0;
    const Node inside = node_for(place);
    return with_borders_ ? by_way_of({Goal::Kind::entry, {step, step}}, inside) : inside;
  }

  Node close_crossing(Place place) {
    const StepId step = space_.steps[place.state];
    const Goal pair{Goal::Kind::pair, {std::exchange(place.entry, 0), step}};
    place.phase = Phase::closed;
    Node next = node_for(place);
    if (with_borders_) next = by_way_of({Goal::Kind::exit, {step, step}}, next);
    return by_way_of(pair, next);
  }

  // The goals that fewer ways share come first, so that each goal has few links.
  Node arrive(Place place, StateId state, TransitionId taken) {
    const StepId step = space_.steps[state];
    const bool is_first = taken == GoalGraph::no_transition;
    const bool by_limited = !is_first && zones_.limited_transition[taken];
    const TransitionId before = place.last;
    const std::size_t prime_path = matcher_.advance(place.beginning, step);
    place.state = state;
    place.phase = with_crossings_ && by_limited ? Phase::inside : Phase::arrived;
    if (with_transition_pairs_) place.last = taken;
    if (must_cross_) place.crossed |= by_limited || zones_.limited_step[step];
    if (max_length_ != nothing) ++place.length;

    Node next = with_crossings_ && !by_limited && zones_.limited_step[step]
                    ? open_crossing(place, Phase::inside)
                    : node_for(place);
    next = by_way_of(numbered_goal(Goal::Kind::step, step), next);
    if (with_visits_)
      for (const Goal::Kind kind : {Goal::Kind::exit, Goal::Kind::entry})
        next = by_way_of({kind, {step, step}}, next);
    if (!is_first) next = by_way_of(numbered_goal(Goal::Kind::transition, taken), next);
    if (before != GoalGraph::no_transition) next = by_way_of(goals_.pair_of(before, taken), next);
    if (prime_path == nothing) return next;
    return by_way_of(numbered_goal(Goal::Kind::prime_path, prime_path), next);
  }

  void expand(const Place& place, Node node) {
    const bool within = place.phase == Phase::opening || place.phase == Phase::inside;
    const bool is_end = std::ranges::binary_search(space_.ends, place.state);
    bool has_other_ways = within && is_end;
    for (const std::size_t id : moves_from_[place.state]) {
      const StateSpace::Move& move = space_.moves[id];
      if (with_crossings_ && zones_.limited_transition[move.transition] != within)
        has_other_ways = true;
      else if (place.length < max_length_)
        link(node, arrive(place, move.to, move.transition), move.transition);
    }
    if (is_end && !within && (place.crossed || !must_cross_)) link(node, 0);
    if (has_other_ways && place.phase == Phase::inside) link(node, close_crossing(place));
    if (has_other_ways && place.phase == Phase::arrived)
      link(node, open_crossing(place, Phase::opening));
  }

  void remove_dead_ends() {
    const Graph all{graph_.nodes, mapped(graph_.links, [](const GoalGraph::Link& link) {
                      return Arc{link.from, link.to};
                    })};
    ShortestPaths home{all, Direction::backward};
    home.search({0});
    std::vector<Node> node_number(graph_.nodes);
    graph_.nodes = 0;
    for (Node node = 0; node < node_number.size(); ++node)
      if (home.reached(node)) node_number[node] = graph_.nodes++;
    std::vector<ArcId> link_number(graph_.links.size(), nothing);
    std::vector<GoalGraph::Link> links;
    for (ArcId id = 0; id < link_number.size(); ++id) {
      const auto [from, to, transition] = graph_.links[id];
      if (!home.reached(to)) continue;
      link_number[id] = links.size();
      links.push_back({node_number[from], node_number[to], transition});
    }
    graph_.links = std::move(links);
    for (Walk& ids : graph_.links_of_goal) {
      for (ArcId& id : ids) id = link_number[id];
      std::erase(ids, nothing);
    }
  }

  const Zones& zones_;
  const GoalSet& goals_;
  const StateSpace& space_;
  const std::size_t max_length_;
  const bool with_pairs_ = goals_.asks_for(Criterion::all_border_pairs);
  const bool with_borders_ = goals_.asks_for(Criterion::each_border_once);
  const bool with_crossings_ = with_pairs_ || with_borders_;
  const bool with_visits_ = goals_.asks_for(Criterion::each_border_visited);
  const bool with_transition_pairs_ = goals_.asks_for(Criterion::each_transition_pair);
  // Every other goal of the zones is met only within a crossing.
  const bool must_cross_ = with_visits_ && needs_crossings(goals_.criteria());
  const std::vector<std::vector<std::size_t>> moves_from_ =
      space_.moves_by(&StateSpace::Move::from);
  const PrimePathMatcher matcher_{goals_.prime_paths()};

  GoalGraph graph_{goals_};
  Places places_;
  std::deque<Places::const_iterator> waiting_;
  std::map<std::pair<std::size_t, Node>, Node> marks_;  // By the goal and the node that follows.
};

}  // namespace

std::shared_ptr<const GoalGraph> make_goal_graph(const Zones& zones, const GoalSet& goals) {
  GoalGraph graph = GoalGraphBuilder{zones, goals, *zones.walkable, nothing}.build();
  if (zones.walkable->guarded) {
    const StateSpace folded = fold(*zones.conceivable);
    graph.relaxed =
        std::make_shared<const GoalGraph>(GoalGraphBuilder{zones, goals, folded, nothing}.build());
  }
  return std::make_shared<const GoalGraph>(std::move(graph));
}

std::shared_ptr<const GoalGraph> make_goal_graph(const Zones& zones, const GoalSet& goals,
                                                 std::size_t max_length) {
  return std::make_shared<const GoalGraph>(
      GoalGraphBuilder{zones, goals, *zones.walkable, max_length}.build());
}

}  // namespace notspot::generator
