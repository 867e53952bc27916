// Reads CSV as spreadsheets save it: with commas, semicolons or tabs, a `sep=` line, title rows
// above the header, a row of units below it, and numbers and dates in the local spelling.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/diagnostic.h"
#include "base/text/units.h"

namespace notspot {

struct CsvColumn {
  // What its header may say, best first. Case, punctuation and a unit in brackets do not count.
  std::vector<std::string> names;
  bool required = true;
};

// What the cell of a header says.
struct CsvHeading {
  std::string key;   // Its letters and digits, in lower case, up to any bracket.
  std::string unit;  // What stands in the brackets.
};
CsvHeading read_csv_heading(std::string_view cell);

// For a caller that tells the columns apart itself.
struct CsvLayout {
  char separator = ',';
  std::vector<std::string> header;  // Empty where there is none.
  int header_line = 1;
  std::size_t body_offset = 0;
  int body_line = 1;
  std::size_t width = 0;                           // A row that goes on past it is refused.
  std::vector<std::optional<std::size_t>> places;  // Of the columns that are asked for.
  std::vector<std::string> units;
};

// Goes through the rows once. A column is named by its position among those that were asked for;
// the file may have them in any order, and others too. Whatever is refused is an InputError.
class CsvReader {
 public:
  // `text` comes from read_text_file or read_legacy_text, and must outlive the reader. A file with
  // no header is refused, unless `header_optional`: then it has the columns in the order given.
  CsvReader(std::string_view text, std::string file, std::vector<CsvColumn> columns,
            bool header_optional = false);

  CsvReader(std::string_view text, std::string file, std::vector<CsvColumn> columns,
            const CsvLayout& layout);

  // Without places and units. The header is the first row near the top with the best score over 0.
  static CsvLayout find_layout(std::string_view text,
                               const std::function<int(const std::vector<std::string>&)>& score);
  static bool has_header(std::string_view text, const std::vector<CsvColumn>& columns);

  // Moves to the next row, past empty ones, comments, a repeated header and a closing total.
  bool next();

  bool has(std::size_t column) const { return places_[column].has_value(); }
  // In lower case, as in "time (ms)" or in a row of units. Empty where there is none.
  const std::string& unit(std::size_t column) const { return units_[column]; }
  void set_unit(std::size_t column, std::string unit) { units_[column] = std::move(unit); }
  // The headers of the file's other columns.
  const std::vector<std::string>& other_headers() const { return other_headers_; }

  // Trimmed. Empty also where the file lacks the column.
  const std::string& text(std::size_t column) const;
  Location where(std::size_t column) const;
  // By the place in the file, whether or not that column was asked for.
  const std::string& text_at(std::size_t place) const;
  int line() const { return row_line_; }
  // "1.5", "1,5" or "1.234,5". Other rows settle what "1,234" means; if none does, it is refused.
  double number(std::size_t column);
  // The same for `part` of the cell, such as what stands before a unit.
  double number(std::size_t column, std::string_view part);
  // A number in the column's unit (by default seconds, or Unix time in any usual unit), "90s",
  // "1:30:00", or a date and time, which counts from 1970 UTC.
  Duration time(std::size_t column);

  [[noreturn]] void reject(std::size_t column, const std::string& message,
                           const std::string& hint = {}) const;

 private:
  struct Cell {
    std::string text;
    std::size_t offset = 0;
  };
  // What a whole column shows about the spelling of its cells.
  struct Habits {
    bool decimal_point = false;
    bool decimal_comma = false;
    bool day_first = false;
    bool month_first = false;
    bool serial_dates = true;
  };

  explicit CsvReader(std::string_view text) : text_{text} {}

  void rewind(char separator);
  void rewind_to_bare_rows();
  bool read_row();
  Cell read_cell();
  bool find_header();
  std::size_t match_header();
  void read_units_row();
  bool is_filler() const;
  const Habits& habits(std::size_t column);
  Duration number_as_time(std::size_t column);

  std::string_view text_;
  std::string file_;
  std::vector<CsvColumn> columns_;
  char separator_ = ',';
  std::size_t offset_ = 0;
  int next_line_ = 1;
  std::size_t body_offset_ = 0;
  std::size_t row_offset_ = 0;
  int row_line_ = 1;
  bool in_body_ = false;
  std::size_t width_ = 0;
  std::vector<Cell> row_;
  std::vector<std::string> header_;
  std::vector<std::string> other_headers_;
  std::vector<std::optional<std::size_t>> places_;
  std::vector<std::string> units_;
  std::vector<std::optional<Habits>> habits_;
};

}  // namespace notspot
