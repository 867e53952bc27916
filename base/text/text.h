// Small operations on users' text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace notspot {

std::string_view trimmed(std::string_view text);
std::string joined(const std::vector<std::string>& items, std::string_view separator = ", ");
// The first `most` items, then "and 7 more".
std::string abridged(const std::vector<std::string>& items, std::size_t most);

// With control characters spelt out ("\x1b"), so that it cannot steer a terminal.
std::string printable(std::string_view text);
// The offset of the first byte that is not well-formed UTF-8, if any.
std::optional<std::size_t> find_invalid_utf8(std::string_view text);
// With each ill-formed byte replaced by U+FFFD.
std::string valid_utf8(std::string_view text);
std::size_t count_characters(std::string_view utf8);

// The candidate that `word` is most likely a misspelling of.
std::optional<std::string> nearest(std::string_view word, const std::vector<std::string>& known);
// A hint: "did you mean 'x'?", or else the choices.
std::string suggestion(std::string_view word, const std::vector<std::string>& known);

}  // namespace notspot
