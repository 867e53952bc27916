#include "report/csv.h"

#include <algorithm>
#include <cctype>

#include "model/text.h"

namespace notspot {
namespace {

bool is_truth_value(std::string_view text) {
  std::string lower{text.substr(0, 6)};
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower == "true" || lower == "false";
}

// "007", "1e5", "3/4", "12:30", "(5)", "50%".
bool looks_numeric(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos &&
         text.find_first_not_of("0123456789.,:/-+()%$eE ") == std::string_view::npos;
}

bool needs_apostrophe(std::string_view text) {
  const std::string_view bare = trimmed(text);
  return text.find_first_of("\t\r\n") == 0 || bare.find_first_of("=+-@'") == 0 ||
         looks_numeric(bare) || is_truth_value(bare);
}

}  // namespace

std::string csv_text(std::string_view text) {
  std::string cell = needs_apostrophe(text) ? "'" : "";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  // Some spreadsheets also split at semicolons and tabs.
  return cell.find_first_of(",;\"\t\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

std::string csv_row(const std::vector<std::string>& cells) { return joined(cells, ",") + "\r\n"; }

std::string csv_file(std::string rows) {
  if (std::any_of(rows.begin(), rows.end(), [](unsigned char c) { return c > 0x7f; }))
    rows.insert(0, "\xEF\xBB\xBF");
  return rows;
}

}  // namespace notspot
