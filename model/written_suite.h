// Test cases that are written in a language of their own, where a scenario has no process to
// generate them from.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/formats/tree.h"
#include "model/trial.h"

namespace notspot {

class WrittenSuite {
 public:
  virtual ~WrittenSuite() = default;

  // Their paths are empty.
  virtual std::vector<Trial> trials() const = 0;
  // What 100% takes. Only a run shows which of these it covers.
  virtual std::vector<std::string> coverage_items() const = 0;
  // As rules see it.
  virtual Tree tree_of(const Trial& trial) const = 0;
};

// Nothing for a scenario that has a process.
std::shared_ptr<const WrittenSuite> written_suite_of(const Scenario& scenario);

// Throws InputError for a scenario that has a written suite in place of a process.
void require_process(const Scenario& scenario);

}  // namespace notspot
