// The words and signs of a guard or an action.
#pragma once

#include <string_view>
#include <vector>

namespace notspot::guards {

struct Token {
  enum class Kind { name, number, text, sign };

  Kind kind = Kind::sign;
  std::string_view spelling;  // Points into the source. A text has its quotes.
};

// Refuses nothing: what is of no other kind is a sign, and so is a quote that is never closed.
// A name may hold dots, as "global.count" does.
std::vector<Token> tokens_of(std::string_view source);

// Whether a variable may be called so.
bool is_variable_name(std::string_view name);

}  // namespace notspot::guards
