// Adds up the cases that one check judged.
#pragma once

#include <string>
#include <vector>

#include "history/index.h"
#include "history/judgement.h"

namespace notspot::checks {

class Tally {
 public:
  void pass(std::size_t cases = 1) { passed_ += cases; }
  void fail(Problem problem) { failures_.push_back(std::move(problem)); }
  void undecided(Problem problem) { doubts_.push_back(std::move(problem)); }

  std::size_t passed() const { return passed_; }
  bool empty() const { return passed_ == 0 && failures_.empty() && doubts_.empty(); }

  // A failure or a doubt speaks for itself; the arguments are the summaries of the other verdicts.
  Finding conclude(std::string if_passed, std::string if_none);

 private:
  std::size_t passed_ = 0;
  std::vector<Problem> failures_;
  std::vector<Problem> doubts_;
};

// Cites the outage's cut and return beside the other evidence.
Problem problem_in(const DeviceLog& device, const Outage* outage, Problem problem);

}  // namespace notspot::checks
