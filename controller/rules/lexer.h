// The words and signs of the rule language.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "controller/rules/rule.h"

namespace notspot {

struct Token {
  enum class Kind { word, number, string, sign, sub_rule, end };

  Kind kind = Kind::end;
  std::string text;          // A sign in ASCII; a string or a sub-rule without its marks.
  std::string_view written;  // As it stands in the rule.
  std::size_t offset = 0;
};

// Whether `$name` could be written.
bool is_sub_rule_name(std::string_view name);

// The last token is the end. Throws InputError.
std::vector<Token> split_into_tokens(std::string_view text, const Locator& locate);

}  // namespace notspot
