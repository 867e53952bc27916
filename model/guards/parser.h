// Reads guards and actions.
#pragma once

#include <string>
#include <vector>

#include "model/guards/expression.h"

namespace notspot::guards {

inline constexpr std::size_t longest_source = 4'096;  // In bytes.

// Each throws an InputError at `where`. They refuse to mix a text with a number or a boolean, since
// JavaScript's rules for that are seldom what was meant.
Guard parse_guard(const std::string& text, const std::vector<Variable>& variables,
                  const Location& where);
Action parse_action(const std::string& text, const std::vector<Variable>& variables,
                    const Location& where);

}  // namespace notspot::guards
