// A linear programme that is solved again after each new row or tighter bound, by the dual simplex
// method with steepest-edge pricing. The solvers that Debian has either may not be linked with
// GPL-2.0-only code or cannot be copied in mid-solve, which the search relies on.
#pragma once

#include <limits>
#include <memory>
#include <vector>

#include "generator/budget.h"
#include "generator/exact/sparse_lu.h"

namespace notspot::generator {

// Minimises over variables that are at least zero. Copies are cheap, and independent.
class DualSimplex {
 public:
  static constexpr double infinity = std::numeric_limits<double>::infinity();
  enum class Result { optimal, infeasible, stopped, numerical_trouble };

  struct Start {
    std::vector<double> costs;  // None negative, and zero for the basic variables.
    SparseVectors equations;
    std::vector<double> right_sides;
    std::vector<std::size_t> basic_variables;
    std::vector<std::size_t> basic_equations;  // Those that the basic variables leave open.
  };
  explicit DualSimplex(Start start);

  // Each says that its variables sum to at least one. Drops earlier ones that have long been slack.
  void add_cuts(const std::vector<std::vector<std::size_t>>& cuts);
  void raise_lower(std::size_t variable, double bound);
  void reduce_upper(std::size_t variable, double bound);

  // Also stops once the objective, which only rises, is past `cutoff`.
  Result solve(Budget& budget, double cutoff, std::size_t most_pivots = SIZE_MAX);

  double objective() const { return objective_; }
  double value(std::size_t variable) const { return variables_[variable].value; }
  double lower(std::size_t variable) const { return variables_[variable].lower; }
  std::size_t work_to_copy() const { return 4 * variables_.size() + 2 * lu_.work_per_solve(); }

  struct Proof {
    double bound = 0;
    std::vector<double> reduced_costs;  // Each unit above `lower` adds this, where positive.
  };
  // Worked out afresh from the prices of the rows, so it holds however inexact the pivots were,
  // for every solution in which no variable is over `most`.
  Proof prove(double most) const;

 private:
  // The programme's own come first, then one for the sum of each row.
  struct Variable {
    double lower = 0;
    double upper = infinity;
    double value = 0;
    double reduced_cost = 0;
    double weight = 1;  // While basic, the squared length of its row of the inverse.
    std::uint32_t slack_rounds = 0;
    bool basic = false;
  };
  struct Matrix {
    std::vector<double> costs;
    SparseVectors rows;
    SparseVectors columns;
  };

  std::size_t own() const { return matrix_->costs.size(); }
  void set_rows(std::vector<double> costs, SparseVectors rows);
  void add_column(std::size_t variable, double times, std::vector<double>& dense) const;
  std::vector<double> prices() const;
  bool refactorise(Budget& budget);
  void compute_values();
  std::size_t choose_leaving() const;
  std::vector<Term> tableau_row(const std::vector<double>& inverse_row) const;
  const Term* choose_entering(const std::vector<Term>& row, double sign) const;
  bool pivot(std::size_t position, const std::vector<Term>& row, const Term& entering,
             std::vector<double>& inverse_row);

  std::shared_ptr<const Matrix> matrix_;
  std::vector<Variable> variables_;
  std::vector<std::size_t> basis_;
  SparseLu lu_;
  bool factorised_ = false;
  double objective_ = 0;
};

}  // namespace notspot::generator
