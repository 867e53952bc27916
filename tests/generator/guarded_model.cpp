#include "tests/generator/guarded_model.h"

#include <algorithm>
#include <queue>
#include <tuple>

#include "model/guards/parser.h"

namespace notspot::testing {
namespace {

const std::vector<std::pair<std::string, std::function<bool(const Memory&)>>> some_guards{
    {"n < 2", [](const Memory& m) { return m.n < 2; }},
    {"n >= 2", [](const Memory& m) { return m.n >= 2; }},
    {"n == 1 || flag", [](const Memory& m) { return m.n == 1 || m.flag; }},
    {"!flag && n % 2 == 0", [](const Memory& m) { return !m.flag && m.n % 2 == 0; }},
    {"flag", [](const Memory& m) { return m.flag; }}};

const std::vector<std::pair<std::string, std::function<void(Memory&)>>> some_actions{
    {"n = (n + 1) % 4", [](Memory& m) { m.n = (m.n + 1) % 4; }},
    {"n = 3 - n", [](Memory& m) { m.n = 3 - m.n; }},
    {"flag = !flag", [](Memory& m) { m.flag = !m.flag; }},
    {"flag = n > 0; n = 0", [](Memory& m) {
       m = {0, m.n > 0};
     }}};

}  // namespace

GuardedModel random_guarded_model(Random& random, bool with_guards) {
  GuardedModel model;
  Process& process = model.scenario.process;
  process.variables = {{"n", 0.0}, {"flag", false}};
  const auto give_action = [&](auto& part, std::size_t one_in) -> std::function<void(Memory&)> {
    if (!with_guards || random.below(one_in) > 0) return [](Memory&) {};
    const auto& [text, change] = some_actions[random.below(some_actions.size())];
    part.set = std::make_shared<guards::Action>(guards::parse_action(text, process.variables, {}));
    return change;
  };
  const std::size_t size = 2 + random.below(4);
  std::vector<std::function<void(Memory&)>> on_entry;
  for (StepId id = 0; id < size; ++id) {
    Step& step = process.steps.emplace_back(Step{"s" + std::to_string(id)});
    step.outage = random.below(2) == 0 ? 0.9 : 0;
    step.duration = std::chrono::seconds{random.below(5)};
    on_entry.push_back(give_action(step, 4));
    if (random.below(4) == 0 || id + 1 == size) process.ends.push_back(id);
  }
  on_entry[0](model.first);
  for (std::size_t id = 0, count = size + random.below(size + 1); id < count; ++id) {
    const StepId from = id + 1 < size ? id : random.below(size);
    const StepId to = id + 1 < size ? id + 1 : random.below(size);
    Transition& way = process.transitions.emplace_back(Transition{from, to, std::to_string(id)});
    way.outage = std::min(process.steps[from].outage, process.steps[to].outage);
    if (random.below(4) == 0) way.outage = 0.9 - way.outage;
    model.allows.emplace_back([](const Memory&) { return true; });
    if (with_guards && random.below(3) == 0) {
      const auto& [text, test] = some_guards[random.below(some_guards.size())];
      way.when = std::make_shared<guards::Guard>(guards::parse_guard(text, process.variables, {}));
      model.allows.back() = test;
    }
    model.changes.emplace_back([own = give_action(way, 2), then = on_entry[to]](Memory& memory) {
      own(memory);
      then(memory);
    });
  }
  return model;
}

struct StateSearch::Spot {
  Memory memory;
  std::vector<StepId> recent;  // The present step comes last.
  std::optional<TransitionId> last;
  StepId run_from = 0;
  bool in_run = false;
  std::size_t length = 0;

  auto key() const {
    return std::tuple{memory.n, memory.flag, recent, last, run_from, in_run, length};
  }
};

StateSearch::StateSearch(const GuardedModel& model)
    : model_{model}, process_{model.scenario.process} {
  explore();
  if (!asks(Criterion::prime_paths)) return;
  find_prime_paths();
  explore();
}

bool StateSearch::asks(Criterion criterion) const {
  return std::ranges::count(criteria_of(model_.scenario), criterion) > 0;
}

// Among the transitions that some test case takes.
void StateSearch::find_prime_paths() {
  std::set<std::pair<StepId, StepId>> arrows;
  for (std::size_t node = 1; node < hops_.size(); ++node)
    for (const auto& [id, hop] : hops_[node])
      if (id != stop) arrows.emplace(process_.transitions[id].from, process_.transitions[id].to);
  std::vector<std::vector<StepId>> simple;
  simple.reserve(process_.steps.size());
  for (StepId step = 0; step < process_.steps.size(); ++step) simple.push_back({step});
  for (std::size_t i = 0; i < simple.size(); ++i) {
    for (const auto& [from, to] : arrows) {
      std::vector<StepId> path = simple[i];
      if (from != path.back() || (path.size() > 1 && path.front() == path.back()) ||
          std::count(path.begin() + 1, path.end(), to) > 0)
        continue;
      path.push_back(to);
      simple.push_back(path);
    }
  }
  for (const std::vector<StepId>& path : simple)
    if (std::ranges::none_of(simple, [&](const std::vector<StepId>& other) {
          return other.size() > path.size() &&
                 std::search(other.begin(), other.end(), path.begin(), path.end()) != other.end();
        }))
      prime_paths_.insert(path);
}

void StateSearch::enter(Spot& spot, StepId step, bool by_limited,
                        std::set<std::string>& items) const {
  spot.recent.push_back(step);
  for (auto first = spot.recent.begin(); first != spot.recent.end(); ++first) {
    if (!prime_paths_.contains({first, spot.recent.end()})) continue;
    std::string item = "path";
    for (auto at = first; at != spot.recent.end(); ++at)
      item += (at == first ? " " : " -> ") + process_.steps[*at].name;
    items.insert(item);
  }
  if (spot.recent.size() > (prime_paths_.empty() ? 1 : process_.steps.size()))
    spot.recent.erase(spot.recent.begin());
  spot.in_run = by_limited;
  if (!by_limited) spot.run_from = step;
  if (model_.scenario.generator.max_length) ++spot.length;
  if (asks(Criterion::each_step)) items.insert("step " + process_.steps[step].name);
}

void StateSearch::end_run(Spot& spot, std::set<std::string>& items) const {
  const Step& exit = process_.steps[spot.recent.back()];
  if (!spot.in_run && exit.outage <= 0.5) return;
  const std::string& entry = process_.steps[spot.run_from].name;
  if (asks(Criterion::all_border_pairs)) items.insert("pair " + entry + " -> " + exit.name);
  if (asks(Criterion::each_border_once)) items.insert({"entry " + entry, "exit " + exit.name});
}

void StateSearch::explore() {
  const GeneratorSettings& settings = model_.scenario.generator;
  std::vector<Spot> spots(1);
  std::map<decltype(Spot{}.key()), std::size_t> numbers;
  const auto hop_to = [&](const Spot& spot, const std::set<std::string>& items) {
    const auto [known, is_new] = numbers.emplace(spot.key(), spots.size());
    if (is_new) spots.push_back(spot);
    const Duration duration = process_.steps[spot.recent.back()].duration;
    return Hop{known->second, settings.cost == SuiteCost::steps ? 1 : duration.count(), items};
  };
  Spot first{model_.first};
  std::set<std::string> items;
  enter(first, process_.start, false, items);
  hops_.assign(1, {{0, hop_to(first, items)}});
  for (std::size_t node = 1; node < spots.size(); ++node) {
    hops_.emplace_back();
    for (TransitionId id = 0; id < process_.transitions.size(); ++id) {
      const Transition& way = process_.transitions[id];
      Spot spot = spots[node];
      if (way.from != spot.recent.back() || !model_.allows[id](spot.memory) ||
          spot.length == settings.max_length)
        continue;
      items.clear();
      const bool limited = way.outage > 0.5;
      if (!limited) end_run(spot, items);
      if (asks(Criterion::each_transition) || (limited && asks(Criterion::each_limited_transition)))
        items.insert("transition " + describe_transition(process_, id));
      if (spot.last) {
        items.insert("transitions " + describe_transition(process_, *spot.last) + " -> " +
                     process_.steps[way.to].name + " (" + way.id + ")");
      }
      if (asks(Criterion::each_transition_pair)) {
        spot.last = id;
        items.insert("transition " + describe_transition(process_, id));
      }
      model_.changes[id](spot.memory);
      enter(spot, way.to, limited, items);
      hops_[node][id] = hop_to(spot, items);
    }
    if (std::ranges::count(process_.ends, spots[node].recent.back()) > 0)
      end_run(spots[node], hops_[node][stop].items);
  }

  std::vector<bool> finishes(hops_.size());
  finishes[0] = true;
  for (bool grew = true; std::exchange(grew, false);)
    for (std::size_t node = hops_.size(); node-- > 1;)
      for (const auto& [id, hop] : hops_[node])
        if (finishes[hop.to] && !finishes[node]) finishes[node] = grew = true;
  feasible_.clear();
  for (auto& hops : hops_) {
    std::erase_if(hops, [&](const auto& hop) { return !finishes[hop.second.to]; });
    for (const auto& [id, hop] : hops) feasible_.insert(hop.items.begin(), hop.items.end());
  }
}

std::optional<std::set<std::string>> StateSearch::covered_by(const Path& path) const {
  std::vector<TransitionId> taken = path.transitions;
  taken.insert(taken.begin(), 0);
  taken.push_back(stop);
  std::set<std::string> items;
  std::size_t node = 0;
  for (const TransitionId id : taken) {
    const auto hop = hops_[node].find(id);
    if (hop == hops_[node].end()) return std::nullopt;
    items.insert(hop->second.items.begin(), hop->second.items.end());
    node = hop->second.to;
  }
  return items;
}

std::int64_t StateSearch::cheapest_cost() const {
  const std::size_t sets = std::size_t{1} << feasible_.size();
  std::vector<std::vector<std::pair<const Hop*, std::size_t>>> masks(hops_.size());
  for (std::size_t node = 0; node < hops_.size(); ++node) {
    for (const auto& [id, hop] : hops_[node]) {
      std::size_t mask = 0;
      for (const std::string& item : hop.items)
        mask |= std::size_t{1} << std::distance(feasible_.begin(), feasible_.find(item));
      masks[node].emplace_back(&hop, mask);
    }
  }
  using Entry = std::tuple<std::int64_t, std::size_t, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  std::vector<bool> done(hops_.size() * sets);
  for (queue.emplace(0, 0, 0);;) {
    const auto [cost, node, met] = queue.top();
    queue.pop();
    if (node == 0 && met == sets - 1) return cost;
    if (done[node * sets + met]) continue;
    done[node * sets + met] = true;
    for (const auto& [hop, mask] : masks[node])
      queue.emplace(cost + hop->cost, hop->to, met | mask);
  }
}

}  // namespace notspot::testing
