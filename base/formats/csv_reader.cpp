#include "base/formats/csv_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/spirit/home/x3.hpp>
#include <cctype>

#include "base/lists.h"
#include "base/system/files.h"
#include "base/text/spellings.h"
#include "base/text/spelt_times.h"
#include "base/text/text.h"

namespace notspot {
namespace {

constexpr std::string_view csv_separators = ",;\t|";
constexpr int most_title_rows = 60;
constexpr std::size_t most_csv_columns = 16'384;  // As in spreadsheets.

// Spreadsheets and web pages leave no-break spaces around cells.
std::string_view trimmed_cell(std::string_view text) {
  for (text = trimmed(text); text.starts_with("\u00a0");) text = trimmed(text.substr(2));
  while (text.ends_with("\u00a0")) text = trimmed(text.substr(0, text.size() - 2));
  return text;
}

std::optional<char> declared_separator(std::string_view text) {
  std::string_view line = text.substr(0, text.find('\n'));
  if (line.starts_with('"')) line.remove_prefix(1);
  if (line.size() < 5 || lower_case(line.substr(0, 4)) != "sep=") return std::nullopt;
  return line[4];
}

std::string possible_separators(std::string_view text) {
  const std::optional<char> declared = declared_separator(text);
  return declared ? std::string{*declared} : std::string{csv_separators};
}

// The one that splits the first line most often.
char likeliest_separator(std::string_view text) {
  const std::string_view line = trimmed(text).substr(0, trimmed(text).find('\n'));
  return std::ranges::max(csv_separators, {}, [&](char c) { return std::ranges::count(line, c); });
}

}  // namespace

CsvHeading read_csv_heading(std::string_view cell) {
  constexpr std::size_t longest_heading = 200;
  const std::string text = lower_case(plain_ascii_forms(cell.substr(0, longest_heading)));
  const std::size_t open = std::min(text.find_first_of("(["), text.size());
  CsvHeading heading;
  for (const unsigned char c : text.substr(0, open))
    if (std::isalnum(c) || c >= 0x80) heading.key += static_cast<char>(c);
  if (open < text.size())
    heading.unit = trimmed(text.substr(open + 1, text.find_first_of(")]", open) - open - 1));
  return heading;
}

CsvReader::CsvReader(std::string_view text, std::string file, std::vector<CsvColumn> columns,
                     bool header_optional)
    : text_{text}, file_{std::move(file)}, columns_{std::move(columns)}, habits_(columns_.size()) {
  if (find_header()) {
    for (const Cell& cell : row_) header_.push_back(cell.text);
    for (std::size_t place = 0; place < header_.size(); ++place)
      if (!header_[place].empty() && std::count(places_.begin(), places_.end(), place) == 0)
        other_headers_.push_back(header_[place]);
    read_units_row();
  } else if (header_optional) {
    rewind_to_bare_rows();
    units_.assign(columns_.size(), {});
    for (std::size_t column = 0; column < columns_.size(); ++column) places_[column] = column;
  } else {
    std::vector<std::string> wanted, missing;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      if (!columns_[column].required) continue;
      wanted.push_back(columns_[column].names.front());
      if (!has(column)) missing.push_back("'" + wanted.back() + "'");
    }
    const std::string hint = "a row near the top must name the columns " + joined(wanted);
    if (missing.size() == wanted.size())
      throw InputError{{file_, 1, 1}, "there is no header", hint};
    throw InputError{{file_, row_line_, 1}, "the header has no column " + joined(missing), hint};
  }
  width_ = header_.empty() ? columns_.size() : header_.size();
  body_offset_ = offset_;
  in_body_ = true;
}

CsvReader::CsvReader(std::string_view text, std::string file, std::vector<CsvColumn> columns,
                     const CsvLayout& layout)
    : text_{text},
      file_{std::move(file)},
      columns_{std::move(columns)},
      separator_{layout.separator},
      offset_{layout.body_offset},
      next_line_{layout.body_line},
      width_{layout.width},
      header_{layout.header},
      places_{layout.places},
      units_{layout.units},
      habits_(columns_.size()) {
  if (!header_.empty()) read_units_row();
  body_offset_ = offset_;
  in_body_ = true;
}

CsvLayout CsvReader::find_layout(std::string_view text,
                                 const std::function<int(const std::vector<std::string>&)>& score) {
  CsvReader rows{text};
  rows.rewind_to_bare_rows();
  CsvLayout best{.separator = rows.separator_,
                 .body_offset = rows.offset_,
                 .body_line = rows.next_line_,
                 .width = most_csv_columns};
  int best_score = 0;
  for (const char separator : possible_separators(text)) {
    rows.rewind(separator);
    for (int count = 0; count < most_title_rows && rows.read_row(); ++count) {
      const std::vector<std::string> cells = mapped(rows.row_, &Cell::text);
      const int points = score(cells);
      if (points <= best_score) continue;
      best_score = points;
      best = {separator, cells, rows.row_line_, rows.offset_, rows.next_line_, cells.size()};
    }
  }
  return best;
}

void CsvReader::rewind(char separator) {
  separator_ = separator;
  offset_ = 0;
  next_line_ = 1;
}

void CsvReader::rewind_to_bare_rows() {
  rewind(declared_separator(text_).value_or(likeliest_separator(text_)));
  if (declared_separator(text_)) read_row();
}

bool CsvReader::has_header(std::string_view text, const std::vector<CsvColumn>& columns) {
  return !CsvReader{text, {}, columns, true}.header_.empty();
}

// Where it fails, it leaves the row that came nearest.
bool CsvReader::find_header() {
  const std::size_t required = std::ranges::count(columns_, true, &CsvColumn::required);
  places_.assign(columns_.size(), std::nullopt);
  std::size_t most = 0;
  auto nearest_places = places_;
  int nearest_line = 1;
  for (const char separator : possible_separators(text_)) {
    rewind(separator);
    for (int rows = 0; rows < most_title_rows && read_row(); ++rows) {
      const std::size_t matched = match_header();
      const bool any = std::any_of(places_.begin(), places_.end(), [](auto& p) { return p; });
      if (matched == required && any) return true;
      if (matched <= most) continue;
      most = matched;
      nearest_places = places_;
      nearest_line = row_line_;
    }
  }
  places_ = nearest_places;
  row_line_ = nearest_line;
  return false;
}

// Returns how many of the required columns the current row names.
std::size_t CsvReader::match_header() {
  places_.assign(columns_.size(), std::nullopt);
  units_.assign(columns_.size(), {});
  auto headings = mapped(row_, [](const Cell& cell) { return read_csv_heading(cell.text); });
  std::size_t matched = 0;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    for (const std::string& name : columns_[column].names) {
      const CsvHeading wanted = read_csv_heading(name);
      const auto found = std::ranges::find(headings, wanted.key, &CsvHeading::key);
      if (found == headings.end()) continue;
      places_[column] = found - headings.begin();
      // So "time_ms" can be asked for as "time_ms (ms)".
      units_[column] = found->unit.empty() ? wanted.unit : found->unit;
      found->key.clear();
      matched += columns_[column].required ? 1 : 0;
      break;
    }
  }
  return matched;
}

// Units stand in brackets, or bare in a row that has no digit and leaves a column empty.
void CsvReader::read_units_row() {
  const std::size_t offset = offset_;
  const int line = next_line_;
  static const std::vector<std::string> bare{"m",   "km",   "%", "-",   "m/s",
                                             "deg", "km/h", "°", "dBm", "dB"};
  bool is_units = read_row();
  bool has_gap = false;
  std::vector<std::string> units;
  for (const Cell& cell : row_) {
    const CsvHeading heading = read_csv_heading(cell.text);
    const bool is_bare =
        std::count(bare.begin(), bare.end(), cell.text) > 0 || seconds_per(cell.text);
    units.push_back(is_bare ? cell.text : heading.unit);
    has_gap = has_gap || !is_bare || cell.text == "-" || row_.size() > 2;
    is_units = is_units && (is_bare || heading.key.empty());
  }
  if (!is_units || !has_gap) {
    offset_ = offset;
    next_line_ = line;
    return;
  }
  for (std::size_t column = 0; column < columns_.size(); ++column)
    if (has(column) && *places_[column] < units.size() && units_[column].empty())
      if (const std::string& unit = units[*places_[column]]; unit != "-") units_[column] = unit;
}

// What follows a closing quote still belongs to the cell, as in a title such as `"Fleet" export`.
// libcsv reads on from there to the next quote, and so would lose the header.
CsvReader::Cell CsvReader::read_cell() {
  namespace x3 = boost::spirit::x3;
  const auto quoted = '"' >> *(~x3::char_('"') | ('"' >> x3::char_('"'))) >> '"';
  const char* at = text_.begin() + offset_;
  x3::parse(at, text_.end(), *(x3::lit(' ') - separator_));
  Cell cell{{}, static_cast<std::size_t>(at - text_.begin())};
  if (at != text_.end() && *at == '"' && !x3::parse(at, text_.end(), quoted, cell.text)) {
    if (in_body_) {
      throw InputError{locate(text_, cell.offset, file_), "this quote is never closed",
                       "a quote within a quoted cell is written twice"};
    }
    cell.text.clear();
    ++at;
  }
  next_line_ += static_cast<int>(std::ranges::count(cell.text, '\n'));
  x3::parse(at, text_.end(), *(x3::char_ - separator_ - '\n'), cell.text);
  offset_ = at - text_.begin();
  cell.text = std::string{trimmed_cell(cell.text)};
  return cell;
}

bool CsvReader::read_row() {
  row_.clear();
  if (offset_ >= text_.size()) return false;
  row_offset_ = offset_;
  row_line_ = next_line_;
  do {
    if (row_.size() == most_csv_columns) {
      if (in_body_) {
        throw InputError{locate(text_, offset_, file_),
                         fmt::format("this row is over the limit of {} columns", most_csv_columns)};
      }
      row_.pop_back();  // Until there is a header, the file may be no table at all.
    }
    row_.push_back(read_cell());
    if (offset_ >= text_.size()) break;
    ++offset_;
  } while (text_[offset_ - 1] == separator_);
  ++next_line_;
  return true;
}

bool CsvReader::is_filler() const {
  const auto is_rule = [](const Cell& cell) {
    return cell.text.empty() ||
           (cell.text.size() > 2 && cell.text.find_first_not_of("-=`") == std::string::npos);
  };
  if (std::all_of(row_.begin(), row_.end(), is_rule)) return true;
  if (std::ranges::equal(row_, header_, {}, &Cell::text)) return true;
  bool complete = true;
  for (std::size_t column = 0; column < columns_.size(); ++column)
    complete = complete && !(columns_[column].required && text(column).empty());
  if (complete) return false;
  const std::string first = lower_case(std::find_if_not(row_.begin(), row_.end(), is_rule)->text);
  return first.starts_with('#') || first == "total" || first == "sum" || first == "grand total";
}

bool CsvReader::next() {
  do {
    if (!read_row()) return false;
  } while (is_filler());
  for (std::size_t place = width_; place < row_.size(); ++place) {
    if (row_[place].text.empty()) continue;
    throw InputError{locate(text_, row_[place].offset, file_),
                     fmt::format("this row goes on past the table's {}", counted(width_, "column")),
                     "a cell that holds the separator, as a decimal comma may, needs quotes"};
  }
  return true;
}

const std::string& CsvReader::text(std::size_t column) const {
  return text_at(places_[column].value_or(row_.size()));
}

const std::string& CsvReader::text_at(std::size_t place) const {
  static const std::string nothing;
  return place < row_.size() ? row_[place].text : nothing;
}

Location CsvReader::where(std::size_t column) const {
  if (!has(column) || *places_[column] >= row_.size()) return {file_, row_line_, 1};
  Location where =
      locate(text_.substr(row_offset_), row_[*places_[column]].offset - row_offset_, file_);
  where.line += row_line_ - 1;
  return where;
}

void CsvReader::reject(std::size_t column, const std::string& message,
                       const std::string& hint) const {
  throw InputError{where(column), message, hint};
}

}  // namespace notspot
