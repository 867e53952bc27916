#include "model/state_space.h"

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <unordered_map>

#include "base/lists.h"
#include "model/guards/interpreter.h"
#include "model/guards/likeness.h"

namespace notspot {
namespace {

// Each is on top of what the process has as it is written.
constexpr std::size_t most_states = 100'000;
constexpr std::size_t most_moves = 1'000'000;
constexpr std::size_t most_state_bytes = std::size_t{64} << 20;
constexpr std::size_t fewest_states_kept = 1'000;

std::vector<bool> spread_from(const StateSpace& space, std::vector<StateId> waiting,
                              StateId StateSpace::Move::*near, StateId StateSpace::Move::*far) {
  const auto moves = space.moves_by(near);
  std::vector<bool> found(space.steps.size());
  for (const StateId root : waiting) found[root] = true;
  while (!waiting.empty()) {
    const StateId state = waiting.back();
    waiting.pop_back();
    for (const std::size_t move : moves[state]) {
      const StateId next = space.moves[move].*far;
      if (!found[next]) waiting.push_back(next);
      found[next] = true;
    }
  }
  return found;
}

// Takes all states, and leaves those between the start and an end, in their order.
StateSpace live_part(StateSpace all, std::size_t step_count) {
  using Move = StateSpace::Move;
  const std::vector<bool> from_start = spread_from(all, {all.start}, &Move::from, &Move::to);
  const std::vector<bool> to_end = spread_from(all, all.ends, &Move::to, &Move::from);
  const auto is_dead = [&](StateId state) { return !from_start[state] || !to_end[state]; };
  std::vector<StateId> number(all.steps.size());
  std::vector<StepId> steps;
  all.reached.resize(step_count);
  for (StateId state = 0; state < number.size(); ++state) {
    if (from_start[state]) all.reached[all.steps[state]] = true;
    number[state] = steps.size();
    if (!is_dead(state)) steps.push_back(all.steps[state]);
  }
  std::erase_if(all.moves,
                [&](const Move& move) { return is_dead(move.from) || is_dead(move.to); });
  std::erase_if(all.ends, is_dead);
  for (Move& move : all.moves) move = {number[move.from], number[move.to], move.transition};
  for (StateId& end : all.ends) end = number[end];
  all.start = number[all.start];
  all.steps = std::move(steps);
  return all;
}

std::string state_key(StepId step, const guards::Values& values) {
  std::string key;
  const auto append = [&](const auto& plain) {
    key.append(reinterpret_cast<const char*>(&plain), sizeof plain);
  };
  append(step);
  for (const guards::Value& value : values) {
    key += static_cast<char>(value.index());
    if (const auto* text = std::get_if<std::string>(&value)) {
      append(text->size());
      key += *text;
    } else {
      append(guards::number_of(value));
    }
  }
  return key;
}

// Lists the states nearest first, until there are no more or too many.
class Unfolding {
 public:
  explicit Unfolding(const Process& process)
      : process_{process}, likeness_{process}, spans_(process.variables.size()) {}

  StateSpace run() {
    std::vector<std::vector<TransitionId>> ways_out(process_.steps.size());
    for (TransitionId id = 0; id < process_.transitions.size(); ++id)
      ways_out[process_.transitions[id].from].push_back(id);
    state_for(process_.start, guards::first_values(process_), 0);
    StateId from = 0;
    for (; !waiting_.empty() && !is_too_large(); ++from, waiting_.pop_front()) {
      for (const TransitionId id : ways_out[all_.steps[from]]) {
        const Transition& transition = process_.transitions[id];
        if (!guards::allows(transition, waiting_.front())) continue;
        guards::Values values = waiting_.front();
        guards::take(process_, transition, values);
        all_.moves.push_back({from, state_for(transition.to, values, depths_[from] + 1), id});
      }
    }
    all_.guarded = true;
    all_.notes = likeness_.notes();
    if (waiting_.empty()) return live_part(std::move(all_), process_.steps.size());
    const auto widest = std::ranges::max_element(spans_, {}, &Span::widenings) - spans_.begin();
    all_.bound_reached_on = process_.variables[widest].name;
    return telling_part(from);
  }

 private:
  struct Span {
    double least = 0;
    double most = 0;
    std::size_t widenings = 0;
  };

  bool is_too_large() const {
    return all_.steps.size() > most_states + process_.steps.size() ||
           all_.moves.size() > most_moves + process_.transitions.size() ||
           bytes_ > most_state_bytes + sizeof(StepId) * process_.steps.size();
  }

  StateId state_for(StepId step, guards::Values values, std::size_t depth) {
    likeness_.simplify(step, values);
    const auto [known, is_new] = ids_.try_emplace(state_key(step, values), all_.steps.size());
    if (!is_new) return known->second;
    bytes_ += known->first.size();
    all_.steps.push_back(step);
    if (std::ranges::binary_search(process_.ends, step)) all_.ends.push_back(known->second);
    depths_.push_back(depth);
    for (std::size_t variable = 0; variable < values.size(); ++variable) {
      const auto* text = std::get_if<std::string>(&values[variable]);
      const double size =
          text ? static_cast<double>(text->size()) : guards::number_of(values[variable]);
      Span& span = spans_[variable];
      if (size < span.least || size > span.most)
        span = {std::min(span.least, size), std::max(span.most, size), span.widenings + 1};
    }
    waiting_.push_back(std::move(values));
    return known->second;
  }

  StateSpace nearest(std::size_t count) const {
    StateSpace part = all_;
    part.steps.resize(count);
    std::erase_if(part.moves,
                  [&](const auto& move) { return std::max(move.from, move.to) >= count; });
    std::erase_if(part.ends, [&](StateId end) { return end >= count; });
    part.whole_up_to = depths_[count];
    return live_part(std::move(part), process_.steps.size());
  }

  // Far states mostly repeat near ones, and would only slow the search. So this keeps four times as
  // many as it takes to show every transition that all `expanded` ones do.
  StateSpace telling_part(std::size_t expanded) const {
    const std::size_t transitions = fold(nearest(expanded)).moves.size();
    std::size_t count = fewest_states_kept;
    while (count < expanded && fold(nearest(count)).moves.size() < transitions) count *= 2;
    return nearest(std::min(4 * count, expanded));
  }

  const Process& process_;
  guards::Likeness likeness_;
  StateSpace all_;
  std::unordered_map<std::string, StateId> ids_;
  std::deque<guards::Values> waiting_;
  std::vector<std::size_t> depths_;
  std::vector<Span> spans_;
  std::size_t bytes_ = 0;
};

}  // namespace

std::vector<std::vector<std::size_t>> StateSpace::moves_by(StateId Move::*side) const {
  std::vector<std::vector<std::size_t>> lists(steps.size());
  for (std::size_t move = 0; move < moves.size(); ++move) lists[moves[move].*side].push_back(move);
  return lists;
}

StateSpace unfold(const Process& process) {
  return guards::has_guards(process) ? Unfolding{process}.run() : unfold_without_guards(process);
}

StateSpace unfold_without_guards(const Process& process) {
  if (process.steps.empty()) return {};
  StateSpace all{.steps = std::vector<StepId>(process.steps.size()),
                 .start = process.start,
                 .ends = process.ends};
  std::iota(all.steps.begin(), all.steps.end(), 0);
  for (const Transition& transition : process.transitions)
    all.moves.push_back({transition.from, transition.to, all.moves.size()});
  return live_part(std::move(all), process.steps.size());
}

StateSpace fold(const StateSpace& space) {
  StateSpace folded{.steps = space.steps, .reached = space.reached};
  if (space.steps.empty()) return folded;
  sort_uniquely(folded.steps);
  const auto state_of = [&](StateId state) -> StateId {
    return std::ranges::lower_bound(folded.steps, space.steps[state]) - folded.steps.begin();
  };
  std::map<TransitionId, const StateSpace::Move*> examples;
  for (const StateSpace::Move& move : space.moves) examples.emplace(move.transition, &move);
  for (const auto& [transition, move] : examples)
    folded.moves.push_back({state_of(move->from), state_of(move->to), transition});
  folded.start = state_of(space.start);
  folded.ends = mapped(space.ends, state_of);
  sort_uniquely(folded.ends);
  return folded;
}

}  // namespace notspot
