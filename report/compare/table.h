// A table of the report, and its forms: HTML, CSV, LaTeX and JSON.
#pragma once

#include <cmath>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "report/compare/statistics.h"

namespace notspot {

struct ReportColumn {
  enum class Format {
    text,
    number,   // With up to two decimals.
    score,    // With three.
    percent,  // The value is a share of 1.
    tally,    // A count whose zeros fade.
  };

  std::string key;  // In CSV and JSON.
  std::string title;
  Format format = Format::number;
};

// Its column says which of the two counts. NaN is no number. Infinity is "never" on the page, and
// nothing in CSV and JSON.
struct ReportCell {
  std::string text;
  double number = NAN;
};

class ReportRow {
 public:
  explicit ReportRow(const std::vector<std::string>& labels) {
    for (const std::string& label : labels) text(label);
  }

  ReportRow& text(std::string_view value) {
    cells.emplace_back().text = value;
    return *this;
  }
  ReportRow& number(std::optional<double> value) {
    cells.emplace_back().number = value.value_or(NAN);
    return *this;
  }
  ReportRow& count(std::size_t value) { return number(static_cast<double>(value)); }
  // Two cells.
  ReportRow& interval(const std::optional<Confidence>& value) {
    return value ? number(value->low).number(value->high) : number({}).number({});
  }

  std::vector<ReportCell> cells;
};

struct ReportTable {
  std::string id;
  std::string title;
  std::string note;
  std::vector<ReportColumn> columns;
  std::vector<ReportRow> rows;
  bool folded = false;  // On the page, until it is asked for.
};

// A text column for each factor, then `rest`.
std::vector<ReportColumn> factor_columns(const std::vector<std::string>& keys,
                                         const std::vector<ReportColumn>& rest);

// "12.5", "0.875" or "87.5%".
std::string format_figure(double value, ReportColumn::Format format = ReportColumn::Format::number);

std::string table_csv(const ReportTable& table);
// Needs no package, and fits the text of an A4 article: see latex_table.cpp.
inline constexpr std::size_t most_rows_in_latex = 2000;
std::string table_latex(const ReportTable& table);
// With links that download the other two.
std::string table_html(const ReportTable& table);
nlohmann::ordered_json table_json(const ReportTable& table);

// A link that saves `content` and needs no script.
std::string download_link(std::string_view label, std::string_view file, std::string_view type,
                          std::string_view content);

}  // namespace notspot
