// What the runs so far mean for deriving the next trial. Like a strategy, it can be rewound.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "results/harshness.h"

namespace notspot {

class Experience {
 public:
  void add(const Trial& trial, const Record& record);
  // Forgets all but the first `runs`.
  void keep(std::size_t runs);

  // The positions in the log of the runs of the trial with this name.
  const std::vector<std::size_t>& runs_of(const std::string& name) const;

  // These two look at every test case of one scenario.
  bool has_seen(std::size_t scenario, const Variation& variation) const;
  // Of the pairs of its values, defaults included.
  std::size_t untried_pairs(std::size_t scenario, const Variation& variation);

  // Among the trials that differ from this one only in the outage: halfway from the shortest
  // failure to the longest pass below it. Nothing if none failed, or the two are close.
  std::optional<Duration> halfway(const Trial& trial) const;

  // Whether its latest run failed in some way that no run with fewer kinds of outage accounts for.
  bool is_simplest_failure(const Trial& trial) const;

 private:
  struct Run {
    std::string name;
    std::string family;
    std::size_t scenario = 0;
    Variation variation;
    Verdict verdict = Verdict::none;
    Harshness harshness;
    std::set<std::string> failed;  // Checks, and "" for a cause beyond them.
  };

  std::vector<std::uint64_t> pairs_of(std::size_t scenario, const Variation& variation);

  std::vector<Run> runs_;
  std::vector<std::size_t> failures_;
  std::map<std::string, std::vector<std::size_t>> by_name_;
  std::map<std::string, std::vector<std::size_t>> by_family_;
  std::map<std::pair<std::size_t, std::string>, std::size_t> times_seen_;
  std::map<std::pair<std::size_t, std::string>, std::uint64_t> value_numbers_;
  std::map<std::uint64_t, std::size_t> times_paired_;
};

}  // namespace notspot
