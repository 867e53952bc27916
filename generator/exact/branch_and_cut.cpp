#include "generator/exact/branch_and_cut.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/lists.h"
#include "generator/exact/connect.h"
#include "generator/exact/cuts.h"

namespace notspot::generator {
namespace {

constexpr double whole_within = 1e-5;
constexpr std::size_t cut_rounds_in_branch = 8;
constexpr std::size_t arcs_tried_for_split = 8;
constexpr std::size_t pivots_for_trial = 25;
constexpr std::size_t branches_per_rounding = 4;
constexpr std::size_t most_bytes_open = std::size_t{256} << 20;

double fraction_of(double value) { return std::abs(value - std::round(value)); }

bool is_whole(const std::vector<double>& flow) {
  return std::ranges::all_of(flow, [](double value) { return fraction_of(value) < whole_within; });
}

Flow rounded(const std::vector<double>& flow, double up_from) {
  return mapped(flow, [&](double value) { return static_cast<Amount>(value + 1 - up_from); });
}

// The equations of balance, with the cheapest flow's spanning tree as the first basis.
DualSimplex::Start start_from(const Core& core, const CheapestFlow& cheapest, double scale) {
  const Graph& graph = core.graph();
  DualSimplex::Start start;
  for (const Cost cost : cheapest.reduced_costs)
    start.costs.push_back(static_cast<double>(cost) / scale);
  DisjointSets trees{graph.node_count()};
  for (const bool in_use : {true, false})
    for (ArcId id = 0; id < graph.arcs().size(); ++id)
      if ((cheapest.flow[id] > 0) == in_use && cheapest.reduced_costs[id] == 0 &&
          trees.join(graph.arc(id).from, graph.arc(id).to))
        start.basic_variables.push_back(id);
  for (Node node = 0; node < graph.node_count(); ++node) {
    for (const ArcId id : graph.arcs_from(node)) start.equations.add({id, 1});
    for (const ArcId id : graph.arcs_into(node)) start.equations.add({id, -1});
    start.equations.close();
    start.right_sides.push_back(static_cast<double>(core.supply()[node]));
    if (trees.find(node) == node) start.basic_equations.push_back(node);
  }
  return start;
}

}  // namespace

BranchAndCut::BranchAndCut(const Core& core, Flow known, Cost bound, Seed seed)
    : core_{core},
      random_{seed},
      best_{std::move(known)},
      ceiling_{core.cost_of(best_)},
      first_bound_{bound} {}

// Equal costs would make the simplex method stall, so each is lowered by a random trifle. Lowered,
// not raised: every bound then holds for the true costs too.
void BranchAndCut::start(Budget& budget) {
  started_ = true;
  std::vector<FlowArc> arcs = flow_arcs(core_.graph());
  Cost all_arcs = 1;
  for (const FlowArc& arc : arcs) all_arcs += arc.cost;
  const Cost scale = std::clamp<Cost>((Cost{1} << 59) / all_arcs, 1, Cost{1} << 32);
  const Amount total_flow = std::accumulate(best_.begin(), best_.end(), Amount{100});
  const auto trifles = static_cast<std::size_t>(1 + scale / (50 * total_flow));
  for (FlowArc& arc : arcs)
    if (arc.cost > 0) arc.cost = arc.cost * scale - static_cast<Cost>(random_.below(trifles));

  const CheapestFlow cheapest = cheapest_flow(arcs, core_.supply());
  budget.spend(cheapest.work);
  double lowered_by = 0;
  for (ArcId id = 0; id < arcs.size(); ++id)
    lowered_by += static_cast<double>(cheapest.flow[id]) *
                  static_cast<double>(core_.graph().arc(id).cost * scale - arcs[id].cost);
  const auto flow_cost = static_cast<double>(core_.cost_of(cheapest.flow));
  offset_ = flow_cost * (1 - 1e-14) - lowered_by / static_cast<double>(scale);
  open_.push_back(
      {DualSimplex{start_from(core_, cheapest, static_cast<double>(scale))}, first_bound_});
}

// Costs are whole numbers, so a bound over the ceiling less one leaves nothing to find.
double BranchAndCut::cutoff() const { return static_cast<double>(ceiling_) - 0.99 - offset_; }

Cost BranchAndCut::lower_bound() const {
  if (!started_) return first_bound_;
  Cost bound = std::min(ceiling_, abandoned_);
  for (const Branch& branch : open_) bound = std::min(bound, branch.bound);
  return bound;
}

void BranchAndCut::lower_ceiling(Cost cost) { ceiling_ = std::min(ceiling_, cost); }

void BranchAndCut::offer(Flow flow) {
  const Cost cost = core_.cost_of(flow);
  if (cost < core_.cost_of(best_)) best_ = std::move(flow);
  lower_ceiling(cost);
}

std::vector<double> BranchAndCut::flow_in(const Branch& branch) const {
  std::vector<double> flow(core_.graph().arcs().size());
  for (ArcId id = 0; id < flow.size(); ++id) flow[id] = branch.programme.value(id);
  return flow;
}

// Also closes the arcs that are too dear to be in a cheaper suite.
void BranchAndCut::raise_bound(Branch& branch, Budget& budget) const {
  DualSimplex& programme = branch.programme;
  const DualSimplex::Proof proof = programme.prove(static_cast<double>(core_.most_flow()));
  budget.spend(programme.work_to_copy());
  const double bound = std::min(offset_ + proof.bound, static_cast<double>(ceiling_));
  if (bound > static_cast<double>(branch.bound)) branch.bound = static_cast<Cost>(std::ceil(bound));
  for (ArcId id = 0; id < proof.reduced_costs.size(); ++id)
    if (proof.reduced_costs[id] > 1e-6 && proof.bound + proof.reduced_costs[id] > cutoff())
      programme.reduce_upper(id, programme.lower(id));
}

BranchAndCut::State BranchAndCut::tighten(Branch& branch, std::size_t most_rounds, Budget& budget) {
  for (std::size_t round = 1; branch.bound < ceiling_; ++round) {
    const DualSimplex::Result result = branch.programme.solve(budget, cutoff());
    if (result == DualSimplex::Result::infeasible) return State::closed;
    raise_bound(branch, budget);
    if (branch.bound >= ceiling_) return State::closed;
    if (budget.spent()) return State::unfinished;
    if (result != DualSimplex::Result::optimal) break;

    const std::vector<double> flow = flow_in(branch);
    if (round >= most_rounds && !is_whole(flow)) return State::fractional;
    const std::vector<Cut> cuts = violated_cuts(core_, flow, budget);
    if (budget.spent()) return State::unfinished;
    if (cuts.empty() && !is_whole(flow)) return State::fractional;
    if (cuts.empty()) {
      offer(connect_groups(core_, budget, rounded(flow, 0.5)).flow);
      break;
    }
    branch.programme.add_cuts(cuts);
  }
  abandoned_ = std::min(abandoned_, branch.bound);
  return State::closed;
}

void BranchAndCut::round_off(const std::vector<double>& flow, Budget& budget) {
  offer(connect_groups(core_, budget, rounded(flow, 0.45 + 0.5 * random_.uniform())).flow);
}

// Tries a few pivots on both sides of several arcs, and splits on the one that gains most.
void BranchAndCut::split(const Branch& branch, Budget& budget) {
  const std::vector<double> flow = flow_in(branch);
  std::vector<std::pair<double, ArcId>> candidates;
  for (ArcId id = 0; id < flow.size(); ++id) {
    const double fraction = fraction_of(flow[id]);
    if (fraction >= whole_within) candidates.emplace_back(-fraction * (1 + random_.uniform()), id);
  }
  std::sort(candidates.begin(), candidates.end());
  candidates.resize(std::min(candidates.size(), arcs_tried_for_split));

  std::vector<Branch> best;
  double best_score = -1;
  for (const auto& candidate : candidates) {
    const ArcId arc = candidate.second;
    std::vector<Branch> sides(2, branch);
    sides[0].programme.reduce_upper(arc, std::floor(flow[arc]));
    sides[1].programme.raise_lower(arc, std::ceil(flow[arc]));
    double score = 1;
    for (Branch& side : sides) {
      budget.spend(side.programme.work_to_copy());
      const auto result = side.programme.solve(budget, cutoff(), pivots_for_trial);
      const bool infeasible = result == DualSimplex::Result::infeasible;
      if (infeasible) side.bound = ceiling_;
      const double reached = infeasible ? cutoff() + 1 : side.programme.objective();
      score *= std::max(reached - branch.programme.objective(), 1e-3);
    }
    if (score <= best_score) continue;
    best_score = score;
    best = std::move(sides);
  }
  if (best[0].programme.objective() + 1e-3 < best[1].programme.objective())
    std::swap(best[0], best[1]);
  for (Branch& side : best) open_.push_back(std::move(side));
}

void BranchAndCut::tighten_root(Budget& budget) {
  if (proven() || budget.spent()) return;
  if (!started_) start(budget);
  if (branches_seen_ > 0 || open_.empty()) return;
  if (tighten(open_.back(), SIZE_MAX, budget) == State::closed)
    open_.pop_back();
  else if (!budget.spent())
    round_off(flow_in(open_.back()), budget);
}

void BranchAndCut::search(Budget& budget) {
  tighten_root(budget);
  while (!open_.empty() && !proven() && !budget.spent()) {
    const State state = tighten(open_.back(), cut_rounds_in_branch, budget);
    if (state == State::unfinished) return;
    const Branch branch = std::move(open_.back());
    open_.pop_back();
    if (state == State::closed) continue;
    if (++branches_seen_ % branches_per_rounding == 0) round_off(flow_in(branch), budget);
    if (open_.size() * branch.programme.work_to_copy() * sizeof(Term) > most_bytes_open)
      abandoned_ = std::min(abandoned_, branch.bound);
    else
      split(branch, budget);
  }
}

}  // namespace notspot::generator
