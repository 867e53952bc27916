#include "model/zones.h"

#include <catch2/catch.hpp>

#include "base/random.h"
#include "base/text/text.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

// Such as "A..B A..C | D..D".
std::string pairs_of(const std::string& yaml) {
  const Process process = scenario_from(yaml).process;
  std::vector<std::string> zones;
  for (const Zone& zone : find_zones(process, 0.5).zones) {
    std::vector<std::string> pairs;
    pairs.reserve(zone.pairs.size());
    for (const BorderPair& pair : zone.pairs)
      pairs.push_back(joined(step_names(process, {pair.entry, pair.exit}), ".."));
    zones.push_back(joined(pairs, " "));
  }
  return joined(zones, " | ");
}

// Follows every walk as (step, entry of the open crossing), straight from the definition.
std::set<BorderPair> pairs_by_walking(const Process& process) {
  struct Walker {
    StepId at, entry;
    bool crossing;
    std::optional<BorderPair> noted;  // One finished crossing, chosen freely.
    auto operator<=>(const Walker&) const = default;
  };
  const auto limited = [&](StepId step) { return process.steps[step].outage > 0.5; };
  std::set<BorderPair> pairs;
  std::set<Walker> seen;
  std::vector<Walker> waiting{{process.start, process.start, limited(process.start)}};
  while (!waiting.empty()) {
    const Walker w = waiting.back();
    waiting.pop_back();
    if (!seen.insert(w).second) continue;
    if (std::count(process.ends.begin(), process.ends.end(), w.at) > 0) {
      if (w.noted) pairs.insert(*w.noted);
      if (w.crossing) pairs.insert({w.entry, w.at});
    }
    for (const Transition& t : process.transitions) {
      if (t.from != w.at) continue;
      if (t.outage > 0.5) {
        waiting.push_back({t.to, w.entry, true, w.noted});
        continue;
      }
      waiting.push_back({t.to, t.to, limited(t.to), w.noted});
      if (w.crossing) waiting.push_back({t.to, t.to, limited(t.to), BorderPair{w.entry, w.at}});
    }
  }
  return pairs;
}

TEST_CASE("zones and their feasible pairs") {
  CHECK(pairs_of(sketch("S->A*->B*->M->C*->E")) == "A..B | C..C");
  CHECK(pairs_of(sketch("S->A*->B*->E, S->B, A->E")) == "A..A A..B B..B");
  CHECK(pairs_of(sketch("S*->E*")) == "S..E");
  CHECK(pairs_of(sketch("S->A=>B->E, A->E")) == "A..B");
  CHECK(pairs_of(sketch("S->A=>B=>A->E")) == "A..A");
}

TEST_CASE("an explicit 0 is not unset, and the threshold itself is not limited") {
  CHECK(pairs_of(R"(
devices: {van: {link: plain, outage: 0.9}}
process:
  start: A
  steps: {A: {outage: 0}, B: {}, C: {outage: 0.5}}
  transitions: [A -> B -> C]
)") == "B..B");
}

TEST_CASE("what no start-to-end path touches is set apart") {
  const Process process = scenario_from(sketch("S->A*->B*->A, S->D*->E, X*->D")).process;
  const Zones zones = find_zones(process, 0.5);
  CHECK(zones.pair_count() == 1);
  CHECK(joined(step_names(process, zones.unreachable.limited_steps)) == "A, B, X");
  CHECK(zones.unreachable.limited_transitions == std::vector<TransitionId>{1, 2, 5});
  CHECK(joined(step_names(process, zones.unreachable.dead_ends)) == "A, B");
  CHECK(joined(step_names(process, zones.unreachable.cut_off)) == "X");
}

TEST_CASE("a path's crossings are its maximal limited runs") {
  const Process process = scenario_from(sketch("S->A*->B*->S, S->C*->E")).process;
  const auto crossings = crossings_of(path_of(process, "S A B S C E"), find_zones(process, 0.5));
  REQUIRE(crossings.size() == 2);
  CHECK(std::tuple{crossings[0].first, crossings[0].last, crossings[0].zone} ==
        std::tuple{1, 2, 0});
  CHECK(std::tuple{crossings[1].first, crossings[1].last, crossings[1].zone} ==
        std::tuple{4, 4, 1});
}

TEST_CASE("a model with no zone names its highest outage") {
  const Process process = scenario_from(sketch("S->A*->E")).process;
  CHECK_THAT(explain_no_zones(process, find_zones(process, 0.9)),
             Catch::StartsWith("no zone at threshold 0.9: the highest outage is 0.9 (A)"));
}

TEST_CASE("the feasible pairs of random graphs are those that some walk crosses") {
  for (Seed seed = 1; seed <= 300; ++seed) {
    Random random{seed};
    Process process;
    const std::size_t size = 1 + random.below(6);
    for (std::size_t i = 0; i < size; ++i) process.steps.push_back({.outage = random.uniform()});
    for (std::size_t i = random.below(12); i > 0; --i)
      process.transitions.push_back(
          {.from = random.below(size), .to = random.below(size), .outage = random.uniform()});
    for (StepId step = 0; step < size; ++step)
      if (random.below(3) == 0) process.ends.push_back(step);
    std::set<BorderPair> found;
    for (const Zone& zone : find_zones(process, 0.5).zones)
      found.insert(zone.pairs.begin(), zone.pairs.end());
    CAPTURE(seed);
    CHECK(found == pairs_by_walking(process));
  }
}

}  // namespace
}  // namespace notspot::testing
