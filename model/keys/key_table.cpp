#include "model/keys/key_table.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/lists.h"
#include "base/text/text.h"

namespace notspot {
namespace {

std::string unknown_key_hint(const std::string& key, const std::vector<std::string>& names) {
  // Inside braces, "outage:0.9" is one key, and "outage: 0,9" ends in a key "9".
  if (const std::size_t colon = key.find_first_of(":="); colon != std::string::npos)
    return fmt::format("write '{}: {}', with a space", key.substr(0, colon), key.substr(colon + 1));
  if (key[0] >= '0' && key[0] <= '9') return "write decimals with a point, not a comma";
  return suggestion(key, names);
}

}  // namespace

void check_keys(const YamlNode& node, std::string_view what, const std::vector<KeyInfo>& keys,
                std::string_view shorthand) {
  const auto names = [&] {
    return mapped(keys, [](const KeyInfo& key) { return std::string{key.name}; });
  };
  const bool bare = node.kind != YamlNode::Kind::empty && !node.text.empty();
  if (node.kind == YamlNode::Kind::list || (bare && shorthand.empty())) {
    throw InputError{node.where,
                     fmt::format("{} takes keys and values, not {}", what,
                                 bare ? "'" + node.text.substr(0, 60) + "'" : "a list"),
                     "its keys are " + joined(names())};
  }
  for (const YamlEntry& entry : node.entries) {
    if (std::none_of(keys.begin(), keys.end(), [&](auto& key) { return key.name == entry.key; })) {
      throw InputError{entry.where, fmt::format("unknown key '{}' in {}", entry.key, what),
                       unknown_key_hint(entry.key, names())};
    }
  }
  for (const KeyInfo& key : keys) {
    if (key.required && !node.find(key.name) && !(bare && key.name == shorthand)) {
      throw InputError{node.where, fmt::format("{} has no '{}'", what, key.name),
                       fmt::format("add '{}:' with {}", key.name, key.help)};
    }
  }
}

YamlEntry shorthand_entry(const YamlNode& node, std::string_view key) {
  return {std::string{key},
          node.where,
          {.kind = YamlNode::Kind::scalar,
           .text = node.text,
           .quoted = node.quoted,
           .where = node.where}};
}

}  // namespace notspot
