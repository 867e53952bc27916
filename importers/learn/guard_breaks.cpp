#include "importers/learn/guard_breaks.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "model/guards/interpreter.h"

namespace notspot {
namespace {

constexpr std::size_t most_readings_of_a_trip = 1'000;

using WaysByNames =
    std::map<std::pair<std::string_view, std::string_view>, std::vector<TransitionId>>;

struct GuardBreak {
  TransitionId transition = 0;
  std::string reason;
};

// A log does not say which of several parallel transitions was taken, so each is followed.
std::optional<GuardBreak> first_break(const Process& process, const WaysByNames& ways,
                                      const Trip& trip) {
  if (trip.visits.front().step != process.steps[process.start].name) return std::nullopt;
  std::vector<guards::Values> possible{guards::first_values(process)};
  for (std::size_t i = 1; i < trip.visits.size(); ++i) {
    const auto between = ways.find({trip.visits[i - 1].step, trip.visits[i].step});
    if (between == ways.end() || possible.size() > most_readings_of_a_trip) break;
    std::vector<guards::Values> next;
    for (const TransitionId id : between->second) {
      for (guards::Values values : possible) {
        if (!guards::allows(process.transitions[id], values)) continue;
        guards::take(process, process.transitions[id], values);
        if (std::ranges::find(next, values) == next.end()) next.push_back(std::move(values));
      }
    }
    const TransitionId first = between->second.front();
    if (next.empty()) return {{first, guards::explain_refusal(process, first, possible.front())}};
    possible = std::move(next);
  }
  return std::nullopt;
}

}  // namespace

void warn_of_broken_guards(const Process& process, FieldData& data) {
  if (!guards::has_guards(process)) return;
  WaysByNames ways;
  for (TransitionId id = 0; id < process.transitions.size(); ++id) {
    const Transition& way = process.transitions[id];
    ways[{process.steps[way.from].name, process.steps[way.to].name}].push_back(id);
  }
  std::map<TransitionId, std::vector<std::string>> reasons;
  for (const Trip& trip : data.trips)
    if (const auto broken = first_break(process, ways, trip))
      reasons[broken->transition].push_back(broken->reason);
  for (const auto& [transition, each] : reasons) {
    data.warnings.push_back(
        {process.transitions[transition].where,
         fmt::format("{} broke this guard: {}", counted(each.size(), "trip"), each.front()),
         "it was kept, so no test case goes that way; loosen it if the logs are right"});
  }
}

}  // namespace notspot
