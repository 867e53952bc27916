#include "tests/generator/brute_force.h"

#include <algorithm>
#include <bit>
#include <queue>
#include <unordered_map>

namespace notspot::testing {
namespace {

struct Partial {
  std::int64_t cost = 0;
  StepId step = 0;
  StepId run_from = 0;  // The first step of the run of limited transitions that ends here.
  bool in_run = false;
  bool has_crossing = false;
  std::size_t length = 0;
  std::uint32_t met = 0;

  bool operator<(const Partial& other) const { return cost > other.cost; }
  std::uint64_t key() const {
    return (((std::uint64_t{met} << 8 | step) << 8 | run_from) << 2) | (in_run ? 2U : 0U) |
           (has_crossing ? 1U : 0U);
  }
};

class BruteForce {
 public:
  BruteForce(const Scenario& scenario, const Zones& zones)
      : scenario_{scenario}, zones_{zones}, goals_{goals_of(zones, scenario.criterion)} {}

  Cheapest run() {
    const Process& process = scenario_.process;
    std::vector<std::vector<const Transition*>> ways_out(process.steps.size());
    for (const Transition& transition : process.transitions)
      ways_out[transition.from].push_back(&transition);
    Cheapest best;
    arrive({}, process.start, false);
    while (!queue_.empty() && best.goals_met < goals_.size()) {
      const Partial here = queue_.top();
      queue_.pop();
      const Partial closed = close_run(here);
      if (closed.has_crossing && std::count(process.ends.begin(), process.ends.end(), here.step)) {
        const auto met = static_cast<std::size_t>(std::popcount(closed.met));
        if (met > best.goals_met) best = {here.cost, met};
        arrive({.cost = here.cost, .met = closed.met}, process.start, false);
      }
      for (const Transition* transition : ways_out[here.step]) {
        const bool limited = transition->outage > zones_.threshold;
        arrive(limited ? here : closed, transition->to, limited);
      }
    }
    return best;
  }

 private:
  // A step costs the same from wherever it is reached, so the first arrival is the cheapest. A
  // later one is of use only if its test case is shorter so far.
  void arrive(Partial partial, StepId step, bool by_limited) {
    const GeneratorSettings& settings = scenario_.generator;
    if (settings.max_length && ++partial.length > *settings.max_length) return;
    partial.cost +=
        settings.cost == SuiteCost::steps ? 1 : scenario_.process.steps[step].duration.count();
    partial.step = step;
    partial.in_run = by_limited;
    if (!by_limited) partial.run_from = step;
    if (scenario_.criterion == Criterion::each_border_visited)
      for (std::size_t i = 0; i < goals_.size(); ++i)
        if (goals_[i].steps.entry == step) partial.met |= 1U << i;
    const auto [shortest, is_new] = shortest_.try_emplace(partial.key(), partial.length);
    if (!is_new && shortest->second <= partial.length) return;
    shortest->second = partial.length;
    queue_.push(partial);
  }

  Partial close_run(Partial partial) const {
    if (!partial.in_run && scenario_.process.steps[partial.step].outage <= zones_.threshold)
      return partial;
    partial.has_crossing = true;
    for (std::size_t i = 0; i < goals_.size(); ++i) {
      const Goal& goal = goals_[i];
      if ((goal.kind == Goal::Kind::exit || goal.steps.entry == partial.run_from) &&
          (goal.kind == Goal::Kind::entry || goal.steps.exit == partial.step))
        partial.met |= 1U << i;
    }
    return partial;
  }

  const Scenario& scenario_;
  const Zones& zones_;
  std::vector<Goal> goals_;
  std::priority_queue<Partial> queue_;
  std::unordered_map<std::uint64_t, std::size_t> shortest_;
};

void add_steps(Process& process, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) process.steps.push_back({"s" + std::to_string(i)});
}

void add_transition(Process& process, StepId from, StepId to) {
  process.transitions.push_back({from, to, "t" + std::to_string(process.transitions.size()),
                                 std::min(process.steps[from].outage, process.steps[to].outage)});
}

}  // namespace

Cheapest cheapest_suite(const Scenario& scenario, const Zones& zones) {
  return BruteForce{scenario, zones}.run();
}

std::string fault_in(const Scenario& scenario, const Zones& zones, const Suite& suite) {
  const Process& process = scenario.process;
  for (const auto& [id, path] : suite.tests) {
    if (path.steps.front() != process.start) return id + " does not begin at the start";
    if (!std::count(process.ends.begin(), process.ends.end(), path.steps.back()))
      return id + " does not stop at an end";
    if (path.transitions.size() + 1 != path.steps.size()) return id + " lacks transitions";
    for (std::size_t i = 0; i < path.transitions.size(); ++i) {
      const Transition& transition = process.transitions[path.transitions[i]];
      if (transition.from != path.steps[i] || transition.to != path.steps[i + 1])
        return id + " jumps";
    }
    if (crossings_of(path, zones).empty()) return id + " has no crossing";
    if (path.steps.size() > scenario.generator.max_length.value_or(SIZE_MAX))
      return id + " is too long";
  }
  return "";
}

Scenario random_scenario(Random& random) {
  Scenario scenario;
  Process& process = scenario.process;
  const std::size_t size = 1 + random.below(8);
  add_steps(process, size);
  for (Step& step : process.steps) {
    step.outage = random.below(3) == 0 ? 0.9 : 0;
    step.duration = std::chrono::seconds{random.below(9)};
  }
  for (std::size_t left = size + random.below(2 * size); left > 0; --left) {
    const StepId from = random.below(size);
    add_transition(process, from, random.below(size));
    if (random.below(3) == 0) process.transitions.back().outage = random.below(2) == 0 ? 0.9 : 0;
  }
  process.start = random.below(size);
  for (StepId step = 0; step < size; ++step)
    if (random.below(3) == 0 || step + 1 == size) process.ends.push_back(step);
  return scenario;
}

Scenario street_grid(std::size_t width, std::size_t spots, Random& random) {
  Scenario scenario;
  Process& process = scenario.process;
  const std::size_t size = width * width;
  add_steps(process, size);
  for (; spots > 0; --spots) process.steps[random.below(size)].outage = 0.9;
  for (StepId step = 0; step < size; ++step) {
    for (const StepId next : {step % width + 1 < width ? step + 1 : size, step + width}) {
      if (next >= size) continue;
      add_transition(process, step, next);
      if (random.below(8) > 0) add_transition(process, next, step);
    }
  }
  process.ends = {size - 1};
  return scenario;
}

}  // namespace notspot::testing
