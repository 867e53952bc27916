#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.h"

namespace notspot {

// An item of `rules`, as the scenario gives it. The controller knows the language and the packs.
struct RuleSpec {
  enum class Kind { select, stop, definition, pack };

  std::string name;
  // The condition, located at its first character, inside any quotes. For a pack, its name or file.
  Located<std::string> select;
  std::optional<std::size_t> max_uses;
  Kind kind = Kind::select;
  std::vector<Located<std::string>> pick;  // Each breaks the ties of the one before.
};

}  // namespace notspot
