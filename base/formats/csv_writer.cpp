#include "base/formats/csv_writer.h"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>

#include "base/text/spellings.h"
#include "base/text/text.h"

namespace notspot {
namespace {

// "dec1", "3 March", "9 pm": digits, and one word of a date or a time.
bool looks_like_date(std::string_view lower) {
  constexpr std::string_view numeric = "0123456789.,:/- ";
  constexpr std::array<std::string_view, 12> months{
      "january", "february", "march",     "april",   "may",      "june",
      "july",    "august",   "september", "october", "november", "december"};
  const std::size_t first = lower.find_first_not_of(numeric);
  if (first == std::string_view::npos ||
      lower.find_first_of("0123456789") == std::string_view::npos)
    return false;
  const std::string_view word = lower.substr(first, lower.find_last_not_of(numeric) + 1 - first);
  if (word == "am" || word == "pm") return first > 0;
  return word.size() >= 3 && std::ranges::any_of(months, [&](std::string_view month) {
           return month.starts_with(word);
         });
}

// "007", "1e5", "3/4", "12:30", "(5)", "50%".
bool looks_numeric(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos &&
         text.find_first_not_of("0123456789.,:/-+()%$eE ") == std::string_view::npos;
}

bool needs_apostrophe(std::string_view text) {
  const std::string_view bare = trimmed(text);
  const std::string lower = lower_case(bare);
  return text.find_first_of("\t\r\n") == 0 || bare.find_first_of("=+-@'") == 0 ||
         looks_numeric(bare) || looks_like_date(lower) || lower == "true" || lower == "false";
}

std::string csv_cell(std::string_view text, bool with_apostrophe) {
  const std::string cell = (with_apostrophe ? "'" : "") + std::string{text};
  // Some spreadsheets also split at semicolons and tabs.
  return cell.find_first_of(",;\"\t\r\n") == std::string::npos ? cell : in_double_quotes(cell);
}

}  // namespace

std::string in_double_quotes(const std::string& text) {
  return '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
}

std::string csv_text(std::string_view text) { return csv_cell(text, needs_apostrophe(text)); }

std::string tidy_cell(const std::string& text) {
  return csv_cell(text, trimmed(text).find_first_of("=+-@") == 0 && !parse_number(text));
}

std::string csv_row(const std::vector<std::string>& cells) { return joined(cells, ",") + "\r\n"; }

std::string csv_file(std::string rows) {
  if (std::any_of(rows.begin(), rows.end(), [](unsigned char c) { return c > 0x7f; }))
    rows.insert(0, "\xEF\xBB\xBF");
  return rows;
}

}  // namespace notspot
