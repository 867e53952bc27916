// Small random models with guards, and what a search over all their states says of them. The guards
// are played in C++ and the criteria follow their definitions, so nothing is shared with notspot.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "generator/generate.h"

namespace notspot::testing {

struct Memory {
  int n = 0;
  bool flag = false;
};

struct GuardedModel {
  Scenario scenario;
  // By transition. The second includes what the step that it enters does.
  std::vector<std::function<bool(const Memory&)>> allows;
  std::vector<std::function<void(Memory&)>> changes;
  Memory first;
};

// Up to five steps, with a counter of 0 to 3 and a flag.
GuardedModel random_guarded_model(Random& random, bool with_guards);

// Follows the scenario's criteria, cost and limit on length.
class StateSearch {
 public:
  explicit StateSearch(const GuardedModel& model);

  // All that some test case covers, in the words of notspot's coverage.
  const std::set<std::string>& feasible() const { return feasible_; }
  // Nothing for a path that is no test case.
  std::optional<std::set<std::string>> covered_by(const Path& path) const;
  // For a dozen items at most.
  std::int64_t cheapest_cost() const;

 private:
  struct Spot;
  struct Hop {
    std::size_t to = 0;
    std::int64_t cost = 0;
    std::set<std::string> items;
  };
  static constexpr TransitionId stop = SIZE_MAX;

  bool asks(Criterion criterion) const;
  void find_prime_paths();
  void explore();
  void enter(Spot& spot, StepId step, bool by_limited, std::set<std::string>& items) const;
  void end_run(Spot& spot, std::set<std::string>& items) const;

  const GuardedModel& model_;
  const Process& process_;
  std::set<std::vector<StepId>> prime_paths_;
  std::vector<std::map<TransitionId, Hop>> hops_;  // Node 0 lies between test cases.
  std::set<std::string> feasible_;
};

}  // namespace notspot::testing
