#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text/text.h"
#include "generator/goal_set.h"
#include "generator/saved_suite.h"
#include "model/guards/interpreter.h"

namespace notspot {
namespace {

class Reviewer {
 public:
  Reviewer(const Scenario& scenario, const Zones& zones)
      : process_{scenario.process},
        zones_{zones},
        max_length_{scenario.generator.max_length},
        needs_crossings_{needs_crossings(criteria_of(scenario))} {
    for (StepId step = 0; step < process_.steps.size(); ++step)
      step_named_[process_.steps[step].name] = step;
    for (TransitionId id = 0; id < process_.transitions.size(); ++id)
      between_[{process_.transitions[id].from, process_.transitions[id].to}].push_back(id);
  }

  ReviewedTest review(const SavedTest& test) const {
    Path path;
    std::string reason = follow(test, path);
    if (reason.empty()) reason = fault_of(path, !test.crossings.empty());
    if (!reason.empty()) return {test.id, std::nullopt, std::move(reason)};
    const bool moved = !test.crossings.empty() && test.crossings != crossing_numbers(path);
    return {.id = test.id, .path = std::move(path), .crossings_moved = moved};
  }

 private:
  std::vector<std::pair<std::size_t, std::size_t>> crossing_numbers(const Path& path) const {
    std::vector<std::pair<std::size_t, std::size_t>> numbers;
    for (const Crossing& crossing : crossings_of(path, zones_))
      numbers.emplace_back(crossing.first + 1, crossing.last + 1);
    return numbers;
  }

  // Each returns why the test case is obsolete, or nothing.
  std::string follow(const SavedTest& test, Path& path) const {
    for (std::size_t i = 0; i < test.steps.size(); ++i) {
      const auto step = step_named_.find(test.steps[i]);
      if (step == step_named_.end()) {
        return fmt::format("its step {}, '{}', is no longer in the model", i + 1,
                           printable(test.steps[i]));
      }
      path.steps.push_back(step->second);
      if (i == 0) continue;
      const std::string reason =
          take_transition(test.transitions.empty() ? "" : test.transitions[i - 1], path);
      if (!reason.empty()) return fmt::format("after its step {}, {}", i, reason);
    }
    return {};
  }

  std::string take_transition(const std::string& name, Path& path) const {
    const StepId from = path.steps[path.steps.size() - 2];
    const std::string arrow =
        process_.steps[from].name + " -> " + process_.steps[path.steps.back()].name;
    const auto found = between_.find({from, path.steps.back()});
    if (found == between_.end())
      return fmt::format("the transition {} is no longer in the model", arrow);
    const bool unnamed = name.empty() || name == arrow;
    for (const TransitionId id : found->second) {
      if ((unnamed && found->second.size() == 1) ||
          transition_name(process_, id) == (unnamed ? arrow : name)) {
        path.transitions.push_back(id);
        return {};
      }
    }
    if (unnamed) return fmt::format("it does not say which of the transitions {} it takes", arrow);
    return fmt::format("the transition {} ({}) is no longer in the model", arrow, printable(name));
  }

  std::string fault_of(const Path& path, bool had_crossing) const {
    const auto name = [&](StepId step) { return process_.steps[step].name; };
    if (path.steps.front() != process_.start) {
      return fmt::format("it begins at '{}', but the process starts at '{}'",
                         name(path.steps.front()), name(process_.start));
    }
    if (!std::binary_search(process_.ends.begin(), process_.ends.end(), path.steps.back()))
      return fmt::format("it stops at '{}', which is not an end", name(path.steps.back()));
    if (const auto broken = guards::find_broken_guard(process_, path))
      return fmt::format("after its step {}, {}", broken->position + 1, broken->reason);
    // One that never had a crossing was not made for the zones, and is a valid path all the same.
    if (needs_crossings_ && had_crossing && crossings_of(path, zones_).empty())
      return fmt::format("it crosses no zone at threshold {}", zones_.threshold);
    if (max_length_ && path.steps.size() > *max_length_)
      return fmt::format("it has {} steps, and the limit is {}", path.steps.size(), *max_length_);
    return {};
  }

  const Process& process_;
  const Zones& zones_;
  std::optional<std::size_t> max_length_;
  bool needs_crossings_;
  std::map<std::string_view, StepId> step_named_;
  std::map<std::pair<StepId, StepId>, std::vector<TransitionId>> between_;
};

}  // namespace

std::vector<TestCase> SuiteReview::valid_tests() const {
  std::vector<TestCase> valid;
  for (const ReviewedTest& test : tests)
    if (test.path) valid.push_back({test.id, *test.path});
  return valid;
}

std::vector<std::string> SuiteReview::obsolete_ids() const {
  std::vector<std::string> ids;
  for (const ReviewedTest& test : tests)
    if (!test.path) ids.push_back(test.id);
  return ids;
}

SuiteReview review_suite(const Scenario& scenario, const Zones& zones, const SavedSuite& suite) {
  const Reviewer reviewer{scenario, zones};
  SuiteReview review;
  for (const SavedTest& test : suite.tests) review.tests.push_back(reviewer.review(test));
  review.coverage = GoalSet{zones, criteria_of(scenario)}.measure(scenario.process,
                                                                  paths_of(review.valid_tests()));
  review.must_cover = scenario.criterion != Criterion::random_walk;
  return review;
}

}  // namespace notspot
