// The words and signs of the rule language.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "controller/rules/rule.h"

namespace notspot {

struct Token {
  enum class Kind { word, number, string, sign, end };

  Kind kind = Kind::end;
  std::string text;          // A sign in its ASCII spelling; a string without its quotes.
  std::string_view written;  // As it stands in the rule.
  std::size_t offset = 0;
};

// The last token is the end. Throws InputError.
std::vector<Token> split_into_tokens(std::string_view text, const Locator& locate);

}  // namespace notspot
