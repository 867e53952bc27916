#include "generator/heuristics/needed_pairs.h"

#include <algorithm>
#include <optional>
#include <set>

#include "generator/network.h"

namespace notspot::generator {
namespace {

Task without_goals(Task task) {
  task.criterion = Criterion::all_border_pairs;
  task.goals.clear();
  return task;
}

class PairChooser {
 public:
  explicit PairChooser(const Task& task)
      : task_{task}, network_{without_goals(task)}, open_{task.goals.begin(), task.goals.end()} {}

  std::vector<Goal> choose() {
    std::vector<Goal> pairs;
    for (const Goal& goal : task_.goals) {
      if (!open_.contains(goal)) continue;
      const bool is_entry = goal.kind == Goal::Kind::entry;
      const StepId border = goal.steps.entry;
      const std::optional<Node> far = far_end(border, is_entry);
      if (!far) continue;
      const StepId other = network_.step_of(*far);
      const BorderPair pair = is_entry ? BorderPair{border, other} : BorderPair{other, border};
      pairs.push_back({Goal::Kind::pair, pair});
      close(pair, is_entry ? onward_ : back_, *far);
    }
    std::sort(pairs.begin(), pairs.end());
    return pairs;
  }

 private:
  using Place = Network::Place;

  std::optional<Node> far_end(StepId border, bool is_entry) {
    ShortestPaths& paths = is_entry ? onward_ : back_;
    const Node root = network_.node(border, is_entry ? Place::entering : Place::exiting);
    std::optional<Node> nearest;
    std::optional<Node> nearest_open;
    network_.search_crossings(paths, root, [&](Node far) {
      const std::size_t length = network_.from_depot().length(is_entry ? root : far) +
                                 paths.length(far) +
                                 network_.to_depot().length(is_entry ? far : root);
      if (length > task_.max_length) return;
      const StepId step = network_.step_of(far);
      const Goal other{is_entry ? Goal::Kind::exit : Goal::Kind::entry, {step, step}};
      if (!nearest) nearest = far;
      if (!nearest_open && open_.contains(other)) nearest_open = far;
    });
    return nearest_open ? nearest_open : nearest;
  }

  void close(const BorderPair& pair, const ShortestPaths& paths, Node far) {
    open_.erase({Goal::Kind::entry, {pair.entry, pair.entry}});
    open_.erase({Goal::Kind::exit, {pair.exit, pair.exit}});
    if (task_.criterion != Criterion::each_border_visited) return;
    Walk way;
    paths.append_way(far, way);
    for (const ArcId arc : way) {
      const StepId step = network_.step_of(network_.graph().arc(arc).from);
      open_.erase({Goal::Kind::entry, {step, step}});
      open_.erase({Goal::Kind::exit, {step, step}});
    }
  }

  const Task& task_;
  const Network network_;
  ShortestPaths onward_{network_.graph(), Direction::forward};
  ShortestPaths back_{network_.graph(), Direction::backward};
  std::set<Goal> open_;
};

}  // namespace

Task with_needed_pairs(const Task& task) {
  if (task.graph || task.criterion == Criterion::all_border_pairs) return task;
  Task pairs = without_goals(task);
  pairs.goals = PairChooser{task}.choose();
  return pairs;
}

}  // namespace notspot::generator
