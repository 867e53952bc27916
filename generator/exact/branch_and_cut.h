// The proof. The flow may be fractional, and cuts are added where it fails to join the groups:
// that bounds the cost from below. Where a gap is left, one arc's flow is rounded down in one
// branch and up in the other.
#pragma once

#include <optional>

#include "generator/exact/core.h"
#include "generator/exact/dual_simplex.h"

namespace notspot::generator {

class BranchAndCut {
 public:
  // `known` is a flow that joins all groups, and `bound` is true of every such flow.
  BranchAndCut(const Core& core, Flow known, Cost bound, Seed seed);

  // Each goes on from where the last call stopped.
  void tighten_root(Budget& budget);
  void search(Budget& budget);

  // A suite of this cost was found elsewhere: only cheaper ones are now of interest.
  void lower_ceiling(Cost cost);

  Cost ceiling() const { return ceiling_; }
  Cost lower_bound() const;
  bool proven() const { return lower_bound() >= ceiling_; }
  const Flow& best_flow() const { return best_; }

 private:
  struct Branch {
    DualSimplex programme;
    Cost bound = 0;
  };
  enum class State { closed, fractional, unfinished };

  void start(Budget& budget);
  double cutoff() const;
  std::vector<double> flow_in(const Branch& branch) const;
  void raise_bound(Branch& branch, Budget& budget) const;
  State tighten(Branch& branch, std::size_t most_rounds, Budget& budget);
  void round_off(const std::vector<double>& flow, Budget& budget);
  void split(const Branch& branch, Budget& budget);
  void offer(Flow flow);

  const Core& core_;
  Random random_;
  Flow best_;
  Cost ceiling_;
  Cost first_bound_;
  bool started_ = false;
  double offset_ = 0;          // The cost of a suite, less the programme's objective.
  std::vector<Branch> open_;   // The last is next.
  Cost abandoned_ = ceiling_;  // The least bound of the branches that were given up.
  std::size_t branches_seen_ = 0;
};

}  // namespace notspot::generator
