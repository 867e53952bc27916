#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "base/yaml/yaml.h"

namespace notspot {

// How a rule makes a new trial from the one that it picks.
struct DeriveSpec {
  // Which of the combinations on offer is made.
  enum class Take { first, unseen, random, most_pairs };

  std::vector<YamlNode> changes;  // Each maps keys of `vary` to values.
  bool simpler = false;           // In place of changes, a kind is left out of a failure.
  Take take = Take::first;
  Location where;
};

// An item of `rules`, as the scenario gives it. The controller knows the language and the packs.
struct RuleSpec {
  enum class Kind { select, stop, definition, pack };

  std::string name;
  // The condition, located at its first character, inside any quotes. For a pack, its name or file.
  Located<std::string> select;
  std::optional<std::size_t> max_uses;
  Kind kind = Kind::select;
  std::vector<Located<std::string>> pick;  // Each breaks the ties of the one before.
  std::optional<DeriveSpec> derive;
};

}  // namespace notspot
