#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "model/diagnostic.h"

namespace notspot {

// A rule as the scenario gives it. The controller knows the language.
struct RuleSpec {
  std::string name;
  Located<std::string> select;  // Located at the rule's first character, inside any quotes.
  std::optional<std::size_t> max_uses;
};

}  // namespace notspot
