// Sets each step's modelled outage beside what its runs met.
#pragma once

#include <map>
#include <string>

#include "history/index.h"
#include "model/scenario.h"

namespace notspot {

class Availability {
 public:
  // The scenario must outlive it.
  explicit Availability(const Scenario& scenario) : scenario_{scenario} {}

  void add(const Path& path, const HistoryIndex& index);
  // `runs` is how many the campaign had.
  std::string section(std::size_t runs) const;

 private:
  // In seconds.
  struct Sums {
    double all = 0;
    double modelled = 0;
    double cut = 0;
    double without_service = 0;
  };

  const Scenario& scenario_;
  std::map<StepId, Sums> steps_;
  std::size_t runs_ = 0;
};

}  // namespace notspot
