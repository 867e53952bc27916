// CSV (RFC 4180) that a spreadsheet opens with text staying text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace notspot {

// A cell of text, quoted where it must be. What a spreadsheet would take for a formula, a number,
// a date or a truth value gets an apostrophe before it, and so does a leading apostrophe.
std::string csv_text(std::string_view text);

// A cell as pandas and R read it, and that no spreadsheet takes for a formula.
std::string tidy_cell(const std::string& text);

// With each quote within doubled, as both CSV and SQL's names have it.
std::string in_double_quotes(const std::string& text);

// From cells that are numbers, or came from csv_text.
std::string csv_row(const std::vector<std::string>& cells);

// The rows with a byte-order mark, if they go beyond ASCII: without it Excel guesses the encoding.
std::string csv_file(std::string rows);

}  // namespace notspot
