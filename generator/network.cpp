#include "generator/network.h"

#include <algorithm>
#include <cassert>
#include <tuple>

#include "base/lists.h"

namespace notspot::generator {
namespace {

constexpr std::size_t places = 5;

bool only_visits(const Task& task) { return task.criterion == Criterion::each_border_visited; }

}  // namespace

Network::Network(const Task& task)
    : process_{task.process}, zones_{task.zones}, task_{task}, step_of_{process_.start} {
  if (task.graph)
    adopt(*task.graph);
  else
    lay_out_process();
  arcs_ = {};

  from_depot_ = ShortestPaths{graph_};
  from_depot_.search({depot});
  to_depot_ = ShortestPaths{graph_, Direction::backward};
  to_depot_.search({depot});
  if (task.graph) choose_goal_arcs(*task.graph);
  for (const ArcId arc : goal_arcs_)
    if (fits(arc)) required_.push_back(arc);
  sort_uniquely(required_);
}

void Network::add_first_arc(Node start) {
  add_arc(depot, start);
  arcs_[first_arc].cost = task_.step_costs[process_.start];
  arcs_[first_arc].length = 1;
}

void Network::lay_out_process() {
  for (StepId step = 0; step < process_.steps.size(); ++step) {
    first_node_.push_back(step_of_.size());
    const std::size_t in_zone = only_visits(task_) ? 2 : places;
    step_of_.insert(step_of_.end(), zones_.zone_of_step[step] ? in_zone : 1, step);
  }
  first_node_.push_back(step_of_.size());

  add_first_arc(node(process_.start, Place::arrived));
  for (const StepId end : process_.ends)
    if (zones_.live_step[end]) add_arc(node(end, Place::leaving), depot);
  add_transitions();
  for (const Zone& zone : zones_.zones) add_zone(zone);
  first_pair_arc_ = arcs_.size();
  graph_ = Graph{step_of_.size(), arcs_};
  if (task_.criterion == Criterion::all_border_pairs) {
    add_pairs();
    graph_ = Graph{step_of_.size(), std::move(arcs_)};
  } else {
    add_goals();
  }
}

void Network::adopt(const GoalGraph& goal_graph) {
  for (const auto& [from, to, transition] : goal_graph.links) {
    if (from == depot)
      add_first_arc(to);
    else if (transition == GoalGraph::no_transition)
      add_arc(from, to);
    else
      add_arc(from, to, {transition});
  }
  first_pair_arc_ = arcs_.size();
  graph_ = Graph{std::max<std::size_t>(goal_graph.nodes, 1), std::move(arcs_)};
}

void Network::choose_goal_arcs(const GoalGraph& goal_graph) {
  const auto drawbacks = [&](ArcId id) {
    const Arc& arc = graph_.arc(id);
    return std::tuple{!fits(id), !std::ranges::binary_search(task_.likely_arcs, id),
                      from_depot_.cost(arc.from) + to_depot_.cost(arc.to)};
  };
  for (const Goal& goal : task_.goals) {
    const Walk& arcs = goal_graph.links_of_goal[goal_graph.goals.position_of(goal).value()];
    goal_arcs_.push_back(std::ranges::min(arcs, {}, drawbacks));
    if (fits(goal_arcs_.back())) options_.push_back(arcs);
  }
}

bool Network::has_options() const {
  return std::ranges::any_of(options_, [](const Walk& arcs) { return arcs.size() > 1; });
}

void Network::require(std::vector<ArcId> arcs) {
  required_ = std::move(arcs);
  sort_uniquely(required_);
  choices_.clear();
}

void Network::leave_choices_open() {
  require({});
  for (const Walk& arcs : options_) {
    if (arcs.size() == 1)
      required_.push_back(arcs.front());
    else
      choices_.push_back(arcs);
  }
  sort_uniquely(required_);
}

std::vector<bool> Network::required_flags() const {
  std::vector<bool> flags(graph_.arcs().size());
  for (const ArcId arc : required_) flags[arc] = true;
  return flags;
}

Node Network::node(StepId step, Place place) const {
  return std::min(first_node_[step] + static_cast<std::size_t>(place), first_node_[step + 1] - 1);
}

ArcId Network::add_arc(Node from, Node to, const std::vector<TransitionId>& transitions) {
  Arc arc{.from = from, .to = to, .length = transitions.size()};
  for (const TransitionId transition : transitions) {
    arc.cost += task_.step_costs[process_.transitions[transition].to];
    transitions_.push_back(transition);
  }
  first_transition_.push_back(transitions_.size());
  arcs_.push_back(arc);
  return arcs_.size() - 1;
}

void Network::add_transitions() {
  for (TransitionId id = 0; id < process_.transitions.size(); ++id) {
    if (!zones_.live_transition[id] || (zones_.limited_transition[id] && !only_visits(task_)))
      continue;
    const Transition& transition = process_.transitions[id];
    add_arc(node(transition.from, Place::leaving), node(transition.to, Place::arrived), {id});
  }
}

void Network::add_zone(const Zone& zone) {
  const auto link = [&](StepId step, Place from, Place to) {
    add_arc(node(step, from), node(step, to));
  };
  for (const StepId step : zone.steps) {
    if (only_visits(task_)) {
      link(step, Place::arrived, Place::leaving);
      continue;
    }
    const bool is_entry = std::ranges::binary_search(zone.entries, step);
    const bool is_exit = std::ranges::binary_search(zone.exits, step);
    if (is_entry) link(step, Place::arrived, Place::entering);
    if (is_exit) link(step, Place::inside, Place::exiting);
    if (is_exit) link(step, Place::exiting, Place::leaving);
    if (!zones_.limited_step[step])
      link(step, Place::arrived, Place::leaving);
    else if (is_entry && is_exit)
      link(step, Place::entering, Place::exiting);
  }
  if (only_visits(task_)) return;
  for (const TransitionId id : zone.transitions) {
    const Transition& transition = process_.transitions[id];
    const Node to = node(transition.to, Place::inside);
    add_arc(node(transition.from, Place::inside), to, {id});
    if (std::ranges::binary_search(zone.entries, transition.from))
      add_arc(node(transition.from, Place::entering), to, {id});
  }
}

void Network::add_goals() {
  for (const Goal& goal : task_.goals) {
    const StepId step = goal.steps.entry;
    if (only_visits(task_))
      goal_arcs_.push_back(graph_.arcs_from(node(step, Place::arrived)).front());
    else if (goal.kind == Goal::Kind::entry)
      goal_arcs_.push_back(graph_.arcs_into(node(step, Place::entering)).front());
    else
      goal_arcs_.push_back(graph_.arcs_from(node(step, Place::exiting)).front());
  }
}

void Network::add_pairs() {
  ShortestPaths paths{graph_};
  Node searched_from = depot;
  Walk way;
  std::vector<TransitionId> taken;
  for (const Goal& goal : task_.goals) {
    const Node entering = node(goal.steps.entry, Place::entering);
    if (entering != searched_from) search_crossings(paths, entering, [](Node) {});
    searched_from = entering;

    const Node leaving = node(goal.steps.exit, Place::leaving);
    assert(paths.reached(leaving));
    way.clear();
    taken.clear();
    paths.append_way(leaving, way);
    for (const ArcId arc : way)
      if (graph_.arc(arc).length > 0) taken.push_back(transitions_[first_transition_[arc]]);
    goal_arcs_.push_back(add_arc(node(goal.steps.entry, Place::arrived), leaving, taken));
  }
}

std::size_t Network::search_crossings(ShortestPaths& paths, Node border,
                                      const std::function<void(Node)>& found) const {
  return paths.search({border}, [&](Node reached) {
    const StepId step = step_of_[reached];
    if (reached != node(step, Place::arrived) && reached != node(step, Place::leaving))
      return ShortestPaths::Next::expand;
    found(reached);
    return ShortestPaths::Next::skip;
  });
}

bool Network::is_limited(ArcId arc) const {
  if (task_.graph) return true;
  for (std::size_t i = first_transition_[arc]; i < first_transition_[arc + 1]; ++i)
    if (zones_.limited_transition[transitions_[i]]) return true;
  const Node to = graph_.arc(arc).to;
  return to != depot && zones_.limited_step[step_of_[to]];
}

Walk Network::cheapest_route(ArcId through) const {
  Walk route;
  from_depot_.append_way(graph_.arc(through).from, route);
  route.push_back(through);
  to_depot_.append_way(graph_.arc(through).to, route);
  return route;
}

std::size_t Network::cheapest_route_length(ArcId through) const {
  const Arc& arc = graph_.arc(through);
  return from_depot_.length(arc.from) + arc.length + to_depot_.length(arc.to);
}

Path Network::path_of(const Walk& route) const {
  Path path;
  path.steps.reserve(graph_.length_of(route));
  path.transitions.reserve(path.steps.capacity());
  path.steps.push_back(process_.start);
  for (const ArcId arc : route) {
    for (std::size_t i = first_transition_[arc]; i < first_transition_[arc + 1]; ++i) {
      path.transitions.push_back(transitions_[i]);
      path.steps.push_back(process_.transitions[transitions_[i]].to);
    }
  }
  return path;
}

}  // namespace notspot::generator
