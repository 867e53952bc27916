// Works out the facts of a campaign from its suite, its records and its histories.
#pragma once

#include <filesystem>
#include <map>

#include "generator/coverage.h"
#include "generator/generate.h"
#include "generator/goal_set.h"
#include "results/batch/facts.h"
#include "results/record.h"

namespace notspot {

// `trials` is left at 0.
SuiteFacts suite_facts(const Scenario& scenario, const Zones& zones, const Suite& suite);

// Of the whole file, as RunFacts::history_digest has it.
Seed history_digest(const std::filesystem::path& history);

class FactFinder {
 public:
  // All three must outlive it.
  FactFinder(const Scenario& scenario, const Zones& zones, const std::vector<TestCase>& tests);

  // A crossing counts as executed where the history shows its steps, and a link of theirs down
  // during them. A history that is missing shows nothing.
  RunFacts facts_of(const Record& record, const Trial& trial,
                    const std::filesystem::path& history) const;

 private:
  const Scenario& scenario_;
  const Zones& zones_;
  GoalSet goals_;
  std::vector<std::string> written_items_;  // What a written suite has in their place.
  std::map<std::string_view, std::size_t> test_by_id_;
};

}  // namespace notspot
