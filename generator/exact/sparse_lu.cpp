#include "generator/exact/sparse_lu.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

namespace notspot::generator {
namespace {

constexpr double negligible = 1e-12;
constexpr double least_pivot_share = 0.1;  // Of the largest term of its column.

double dot(std::span<const Term> terms, const std::vector<double>& dense) {
  double sum = 0;
  for (const Term& term : terms) sum += term.value * dense[term.index];
  return sum;
}

void subtract(std::span<const Term> terms, double times, std::vector<double>& dense) {
  if (std::abs(times) <= negligible) return;
  for (const Term& term : terms) dense[term.index] -= term.value * times;
}

}  // namespace

SparseVectors SparseVectors::transposed(std::size_t width) const {
  SparseVectors result;
  result.first_.assign(width + 1, 0);
  result.terms_.resize(terms_.size());
  for (const Term& term : terms_) ++result.first_[term.index];
  std::partial_sum(result.first_.begin(), result.first_.end(), result.first_.begin());
  for (std::size_t i = size(); i-- > 0;)
    for (const Term& term : (*this)[i])
      result.terms_[--result.first_[term.index]] = {i, term.value};
  return result;
}

// Gaussian elimination that keeps the matrix sparse. The basis of a flow problem is mostly a tree,
// so most pivots are alone in their row or column, and cost no arithmetic.
class SparseLu::Elimination {
 public:
  Elimination(SparseLu& lu, const SparseVectors& columns)
      : lu_{lu},
        rows_(columns.size()),
        rows_of_(columns.size()),
        done_(columns.size()),
        open_(columns.size()),
        pivot_row_(columns.size()) {
    const SparseVectors rows = columns.transposed(columns.size());
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      rows_[i].assign(rows[i].begin(), rows[i].end());
      rows_of_[i].reserve(columns[i].size());
      for (const Term& term : columns[i]) rows_of_[i].push_back(term.index);
      if (rows_[i].size() == 1) lone_rows_.push_back(i);
      if (rows_of_[i].size() == 1) lone_columns_.push_back(i);
    }
    std::iota(open_.begin(), open_.end(), std::size_t{0});
  }

  bool run() {
    while (lu_.pivots_.size() < rows_.size()) {
      const std::size_t column = next_column();
      const std::optional<std::size_t> row = best_row(column);
      if (!row) return false;
      eliminate(*row, column);
    }
    return true;
  }

 private:
  double value(std::size_t row, std::size_t column) const {
    for (const Term& term : rows_[row])
      if (term.index == column) return term.value;
    return 0;
  }

  std::size_t next_column() {
    for (; !lone_columns_.empty(); lone_columns_.pop_back())
      if (!done_[lone_columns_.back()]) return lone_columns_.back();
    while (!lone_rows_.empty()) {
      const std::vector<Term>& row = rows_[lone_rows_.back()];
      lone_rows_.pop_back();
      if (row.size() == 1) return row.front().index;
    }
    std::optional<std::size_t> sparsest;
    for (std::size_t i = open_.size(); i-- > 0;) {
      const std::size_t column = open_[i];
      if (done_[column]) {
        open_[i] = open_.back();
        open_.pop_back();
      } else if (!sparsest || rows_of_[column].size() < rows_of_[*sparsest].size()) {
        sparsest = column;
        if (rows_of_[column].size() <= 2) break;
      }
    }
    return sparsest.value_or(0);
  }

  std::optional<std::size_t> best_row(std::size_t column) const {
    double largest = 1e-8;
    for (const std::size_t row : rows_of_[column])
      largest = std::max(largest, std::abs(value(row, column)));
    std::optional<std::size_t> best;
    for (const std::size_t row : rows_of_[column])
      if ((!best || rows_[row].size() < rows_[*best].size()) &&
          std::abs(value(row, column)) >= least_pivot_share * largest)
        best = row;
    return best;
  }

  void forget(std::size_t row, std::size_t column) {
    std::erase(rows_of_[column], row);
    if (rows_of_[column].size() == 1) lone_columns_.push_back(column);
  }

  void eliminate(std::size_t row, std::size_t column) {
    const double inverse = 1 / value(row, column);
    lu_.pivots_.push_back({row, column, inverse});
    done_[column] = true;
    for (const Term& term : rows_[row]) {
      forget(row, term.index);
      if (term.index != column) lu_.upper_.add(term);
    }
    lu_.upper_.close();
    rows_[row].clear();

    if (rows_of_[column].empty()) return;
    for (const std::size_t other : rows_of_[column]) {
      const double times = value(other, column) * inverse;
      lu_.lower_.add({other, times});
      subtract_pivot_row(other, column, times);
    }
    lu_.lower_.close();
    lu_.lower_rows_.push_back(row);
  }

  void subtract_pivot_row(std::size_t row, std::size_t column, double times) {
    const std::span<const Term> pivot_terms = lu_.upper_[lu_.upper_.size() - 1];
    for (const Term& term : pivot_terms) pivot_row_[term.index] = term.value;
    std::vector<Term>& terms = rows_[row];
    std::size_t kept = 0;
    for (Term term : terms) {
      if (term.index == column) continue;
      term.value -= times * pivot_row_[term.index];
      pivot_row_[term.index] = 0;
      if (std::abs(term.value) > negligible)
        terms[kept++] = term;
      else
        forget(row, term.index);
    }
    terms.resize(kept);
    for (const Term& term : pivot_terms) {
      if (pivot_row_[term.index] == 0) continue;
      pivot_row_[term.index] = 0;
      terms.push_back({term.index, -times * term.value});
      rows_of_[term.index].push_back(row);
    }
    if (terms.size() == 1) lone_rows_.push_back(row);
  }

  SparseLu& lu_;
  std::vector<std::vector<Term>> rows_;
  std::vector<std::vector<std::size_t>> rows_of_;  // By column.
  std::vector<bool> done_;                         // By column.
  std::vector<std::size_t> open_;
  std::vector<std::size_t> lone_rows_;
  std::vector<std::size_t> lone_columns_;
  std::vector<double> pivot_row_;  // Zero between uses.
};

bool SparseLu::factorise(const SparseVectors& columns) {
  *this = {};
  scratch_.resize(columns.size());
  return Elimination{*this, columns}.run();
}

void SparseLu::solve(std::vector<double>& vector) const {
  for (std::size_t k = 0; k < lower_rows_.size(); ++k)
    subtract(lower_[k], vector[lower_rows_[k]], vector);
  for (std::size_t k = pivots_.size(); k-- > 0;) {
    const Pivot& pivot = pivots_[k];
    scratch_[pivot.column] = (vector[pivot.row] - dot(upper_[k], scratch_)) * pivot.inverse;
  }
  vector.swap(scratch_);
  for (std::size_t k = 0; k < replaced_.size(); ++k) {
    double& value = vector[replaced_[k].index];
    value /= replaced_[k].value;
    subtract(replacements_[k], value, vector);
  }
}

void SparseLu::solve_transposed(std::vector<double>& vector) const {
  for (std::size_t k = replaced_.size(); k-- > 0;) {
    double& value = vector[replaced_[k].index];
    value = (value - dot(replacements_[k], vector)) / replaced_[k].value;
  }
  for (std::size_t k = 0; k < pivots_.size(); ++k) {
    const Pivot& pivot = pivots_[k];
    scratch_[pivot.row] = vector[pivot.column] * pivot.inverse;
    subtract(upper_[k], scratch_[pivot.row], vector);
  }
  vector.swap(scratch_);
  for (std::size_t k = lower_rows_.size(); k-- > 0;)
    vector[lower_rows_[k]] -= dot(lower_[k], vector);
}

void SparseLu::replace_column(std::size_t column, const std::vector<double>& solved) {
  replaced_.push_back({column, solved[column]});
  for (std::size_t i = 0; i < solved.size(); ++i)
    if (i != column && std::abs(solved[i]) > negligible) replacements_.add({i, solved[i]});
  replacements_.close();
}

std::size_t SparseLu::work_per_solve() const {
  return 4 * pivots_.size() + upper_.term_count() + lower_.term_count() +
         replacements_.term_count();
}

}  // namespace notspot::generator
