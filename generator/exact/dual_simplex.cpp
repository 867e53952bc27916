#include "generator/exact/dual_simplex.h"

#include <algorithm>
#include <cmath>

namespace notspot::generator {
namespace {

constexpr double value_tolerance = 1e-7;
constexpr double cost_tolerance = 1e-10;
constexpr double least_pivot = 1e-6;
constexpr double rounding_noise = 1e-11;
constexpr std::size_t pivots_per_factorisation = 60;
constexpr std::uint32_t most_slack_rounds = 2;

}  // namespace

DualSimplex::DualSimplex(Start start)
    : variables_(start.costs.size()), basis_{std::move(start.basic_variables)} {
  for (const double side : start.right_sides) variables_.push_back({side, side, side});
  set_rows(std::move(start.costs), std::move(start.equations));
  for (const std::size_t row : start.basic_equations) basis_.push_back(own() + row);
  for (const std::size_t variable : basis_) variables_[variable].basic = true;
}

void DualSimplex::set_rows(std::vector<double> costs, SparseVectors rows) {
  SparseVectors columns = rows.transposed(costs.size());
  matrix_ = std::make_shared<Matrix>(Matrix{std::move(costs), std::move(rows), std::move(columns)});
  factorised_ = false;
}

void DualSimplex::add_cuts(const std::vector<std::vector<std::size_t>>& cuts) {
  SparseVectors rows;
  for (std::size_t row = 0; row < matrix_->rows.size(); ++row) {
    Variable sum = variables_[own() + row];
    sum.slack_rounds = sum.basic && sum.upper == infinity ? sum.slack_rounds + 1 : 0;
    if (sum.slack_rounds > most_slack_rounds && sum.value > sum.lower + value_tolerance) continue;
    variables_[own() + rows.size()] = sum;
    for (const Term& term : matrix_->rows[row]) rows.add(term);
    rows.close();
  }
  variables_.resize(own() + rows.size());
  for (const std::vector<std::size_t>& cut : cuts) {
    for (const std::size_t variable : cut) rows.add({variable, 1});
    rows.close();
    variables_.push_back({.lower = 1, .basic = true});
  }
  set_rows(matrix_->costs, std::move(rows));
  basis_.clear();
  for (std::size_t j = 0; j < variables_.size(); ++j)
    if (variables_[j].basic) basis_.push_back(j);
}

void DualSimplex::raise_lower(std::size_t variable, double bound) {
  Variable& v = variables_[variable];
  v.lower = std::max(v.lower, bound);
  if (!v.basic) v.value = std::max(v.value, v.lower);
}

void DualSimplex::reduce_upper(std::size_t variable, double bound) {
  Variable& v = variables_[variable];
  v.upper = std::min(v.upper, bound);
  if (!v.basic) v.value = std::min(v.value, v.upper);
}

void DualSimplex::add_column(std::size_t variable, double times, std::vector<double>& dense) const {
  if (variable >= own()) {
    dense[variable - own()] -= times;
    return;
  }
  for (const Term& term : matrix_->columns[variable]) dense[term.index] += times * term.value;
}

std::vector<double> DualSimplex::prices() const {
  std::vector<double> prices(basis_.size());
  if (!factorised_) return prices;
  for (std::size_t i = 0; i < basis_.size(); ++i)
    if (basis_[i] < own()) prices[i] = matrix_->costs[basis_[i]];
  lu_.solve_transposed(prices);
  return prices;
}

bool DualSimplex::refactorise(Budget& budget) {
  SparseVectors columns;
  for (const std::size_t variable : basis_) {
    if (variable >= own())
      columns.add({variable - own(), -1});
    else
      for (const Term& term : matrix_->columns[variable]) columns.add(term);
    columns.close();
  }
  factorised_ = lu_.factorise(columns);
  if (!factorised_) return false;
  budget.spend(40 * lu_.work_per_solve() + 4 * matrix_->rows.term_count());

  for (std::size_t j = 0; j < variables_.size(); ++j)
    variables_[j].reduced_cost = j < own() ? matrix_->costs[j] : 0;
  for (const Term& term : tableau_row(prices())) variables_[term.index].reduced_cost -= term.value;
  compute_values();
  return true;
}

void DualSimplex::compute_values() {
  std::vector<double> values(basis_.size());
  for (std::size_t j = 0; j < variables_.size(); ++j)
    if (!variables_[j].basic && variables_[j].value != 0)
      add_column(j, -variables_[j].value, values);
  lu_.solve(values);
  for (std::size_t i = 0; i < basis_.size(); ++i) variables_[basis_[i]].value = values[i];
  objective_ = 0;
  for (std::size_t j = 0; j < own(); ++j) objective_ += matrix_->costs[j] * variables_[j].value;
}

// The position in the basis of the variable furthest out of bounds, or the basis's size.
std::size_t DualSimplex::choose_leaving() const {
  std::size_t leaving = basis_.size();
  double best = 0;
  for (std::size_t i = 0; i < basis_.size(); ++i) {
    const Variable& v = variables_[basis_[i]];
    const double excess = std::max(v.lower - v.value, v.value - v.upper);
    if (excess > value_tolerance && excess * excess > best * v.weight) {
      best = excess * excess / v.weight;
      leaving = i;
    }
  }
  return leaving;
}

// The rows weighted by `inverse_row` and summed, for the variables that are not basic.
std::vector<Term> DualSimplex::tableau_row(const std::vector<double>& inverse_row) const {
  std::vector<double> sums(own());
  std::vector<Term> terms;
  for (std::size_t row = 0; row < inverse_row.size(); ++row) {
    const double weight = inverse_row[row];
    if (std::abs(weight) < rounding_noise) continue;
    for (const Term& term : matrix_->rows[row]) sums[term.index] += weight * term.value;
    if (!variables_[own() + row].basic) terms.push_back({own() + row, -weight});
  }
  for (std::size_t j = 0; j < sums.size(); ++j)
    if (std::abs(sums[j]) >= rounding_noise && !variables_[j].basic) terms.push_back({j, sums[j]});
  return terms;
}

// Harris's ratio test: of the steps that are nearly the shortest, the one with the largest pivot.
const Term* DualSimplex::choose_entering(const std::vector<Term>& row, double sign) const {
  const auto step = [&](const Term& term, double tolerance) {
    const Variable& v = variables_[term.index];
    const double side = v.value == v.lower ? 1 : -1;
    const double rate = sign * side * term.value;
    if (v.lower == v.upper || rate < least_pivot) return infinity;
    return (std::max(side * v.reduced_cost, 0.0) + tolerance) / rate;
  };
  double longest = infinity;
  for (const Term& term : row) longest = std::min(longest, step(term, cost_tolerance));
  if (longest == infinity) return nullptr;
  const Term* best = nullptr;
  for (const Term& term : row)
    if ((!best || std::abs(term.value) > std::abs(best->value)) && step(term, 0) <= longest)
      best = &term;
  return best;
}

bool DualSimplex::pivot(std::size_t position, const std::vector<Term>& row, const Term& entering,
                        std::vector<double>& inverse_row) {
  std::vector<double> column(basis_.size());
  add_column(entering.index, 1, column);
  lu_.solve(column);
  const double pivot = column[position];
  if (std::abs(pivot - entering.value) > 1e-7 * (1 + std::abs(pivot))) return false;

  Variable& in = variables_[entering.index];
  Variable& out = variables_[basis_[position]];
  const double side = in.value == in.lower ? 1 : -1;
  const double price = side * in.reduced_cost > 0 ? in.reduced_cost / pivot : 0;
  for (const Term& term : row) variables_[term.index].reduced_cost -= price * term.value;
  out.reduced_cost = -price;

  const double bound = out.value < out.lower ? out.lower : out.upper;
  const double move = (out.value - bound) / pivot;
  objective_ += price * (out.value - bound);

  double weight = 0;
  for (const double term : inverse_row) weight += term * term;
  lu_.solve(inverse_row);
  for (std::size_t i = 0; i < basis_.size(); ++i) {
    if (std::abs(column[i]) < rounding_noise) continue;
    Variable& v = variables_[basis_[i]];
    const double ratio = column[i] / pivot;
    v.value -= move * column[i];
    v.weight = std::max(v.weight + ratio * (ratio * weight - 2 * inverse_row[i]), 1e-2);
  }
  in.value += move;
  in.weight = weight / (pivot * pivot);
  in.basic = true;
  out.value = bound;
  out.basic = false;
  basis_[position] = entering.index;
  lu_.replace_column(position, column);
  return true;
}

DualSimplex::Result DualSimplex::solve(Budget& budget, double cutoff, std::size_t most_pivots) {
  if (factorised_) compute_values();
  for (std::size_t pivots = 0;; ++pivots) {
    if ((!factorised_ || lu_.replacements() >= pivots_per_factorisation) && !refactorise(budget))
      return Result::numerical_trouble;
    budget.spend(3 * lu_.work_per_solve() + 3 * variables_.size() + matrix_->rows.term_count() / 2);
    const std::size_t position = choose_leaving();
    if (position == basis_.size()) return Result::optimal;
    if (objective_ > cutoff || pivots >= most_pivots || budget.spent()) return Result::stopped;

    std::vector<double> inverse_row(basis_.size());
    inverse_row[position] = 1;
    lu_.solve_transposed(inverse_row);
    const std::vector<Term> row = tableau_row(inverse_row);
    const Variable& leaving = variables_[basis_[position]];
    const Term* entering = choose_entering(row, leaving.value < leaving.lower ? -1 : 1);
    if (entering && pivot(position, row, *entering, inverse_row)) continue;

    // Only a fresh factorisation is believed.
    if (lu_.replacements() == 0) {
      const double excess = std::max(leaving.lower - leaving.value, leaving.value - leaving.upper);
      return !entering && excess > 1e-3 ? Result::infeasible : Result::numerical_trouble;
    }
    factorised_ = false;
  }
}

DualSimplex::Proof DualSimplex::prove(double most) const {
  Proof proof{.reduced_costs = matrix_->costs};
  double magnitude = 0;
  const auto add = [&](double term) {
    proof.bound += term;
    magnitude += std::abs(term);
  };
  const std::vector<double> row_prices = prices();
  for (std::size_t row = 0; row < row_prices.size(); ++row) {
    const Variable& sum = variables_[own() + row];
    const double price = sum.upper == infinity ? std::max(row_prices[row], 0.0) : row_prices[row];
    add(price * sum.lower);
    for (const Term& term : matrix_->rows[row])
      proof.reduced_costs[term.index] -= price * term.value;
  }
  for (std::size_t j = 0; j < own(); ++j) {
    const double cost = proof.reduced_costs[j];
    add(cost * (cost > 0 ? variables_[j].lower : std::min(variables_[j].upper, most)));
  }
  proof.bound -= 1e-6 + rounding_noise * magnitude;
  return proof;
}

}  // namespace notspot::generator
