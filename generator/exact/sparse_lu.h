// Solves systems with the basis of a simplex method: a sparse LU factorisation, and the columns
// exchanged since.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace notspot::generator {

struct Term {
  std::size_t index = 0;
  double value = 0;
};

// Lists of terms, stored end to end.
class SparseVectors {
 public:
  std::size_t size() const { return first_.size() - 1; }
  std::size_t term_count() const { return terms_.size(); }
  std::span<const Term> operator[](std::size_t i) const {
    return {terms_.data() + first_[i], first_[i + 1] - first_[i]};
  }

  // Terms go into the next vector until it is closed.
  void add(Term term) { terms_.push_back(term); }
  void close() { first_.push_back(terms_.size()); }

  SparseVectors transposed(std::size_t width) const;

 private:
  std::vector<std::size_t> first_{0};
  std::vector<Term> terms_;
};

class SparseLu {
 public:
  // Of a square matrix. False where it is singular.
  bool factorise(const SparseVectors& columns);

  // From a vector by rows to one by columns.
  void solve(std::vector<double>& vector) const;
  // From a vector by columns to one by rows.
  void solve_transposed(std::vector<double>& vector) const;
  // Takes the new column as solve() left it.
  void replace_column(std::size_t column, const std::vector<double>& solved);

  std::size_t replacements() const { return replaced_.size(); }
  std::size_t work_per_solve() const;

 private:
  class Elimination;
  struct Pivot {
    std::size_t row = 0;
    std::size_t column = 0;
    double inverse = 0;
  };

  std::vector<Pivot> pivots_;
  SparseVectors upper_;  // The rest of each pivot's row.
  std::vector<std::size_t> lower_rows_;
  SparseVectors lower_;  // The multiples of each of `lower_rows_` taken from other rows.
  std::vector<Term> replaced_;
  SparseVectors replacements_;
  mutable std::vector<double> scratch_;
};

}  // namespace notspot::generator
