// Declares the keys of a YAML map once: reading, overrides, messages and the schema all follow
// from a table.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/yaml/yaml.h"
#include "model/keys/shapes.h"

namespace notspot {

template <class Target>
struct Key {
  std::string_view name;
  std::string_view help;
  ValueShape shape;
  void (*read)(Target& target, const YamlEntry& entry);
  bool required = false;
};

template <class Target>
struct KeyTable {
  std::string_view what;  // For messages: "a step".
  std::vector<Key<Target>> keys;
  std::string_view shorthand;  // The key that a bare scalar stands for, if any.
};

struct KeyInfo {
  std::string_view name;
  std::string_view help;
  ValueShape shape;
  bool required = false;
};

// Throws InputError unless `node` is a map (or empty, or a shorthand) of just these keys.
void check_keys(const YamlNode& node, std::string_view what, const std::vector<KeyInfo>& keys,
                std::string_view shorthand);

// A bare scalar, as the entry that it stands for.
YamlEntry shorthand_entry(const YamlNode& node, std::string_view key);

template <class Target>
std::vector<KeyInfo> keys_in(const KeyTable<Target>& table) {
  std::vector<KeyInfo> keys;
  keys.reserve(table.keys.size());
  for (const Key<Target>& key : table.keys)
    keys.push_back({key.name, key.help, key.shape, key.required});
  return keys;
}

void describe_keys(Schema& schema, const std::vector<KeyInfo>& keys, std::string_view shorthand);

namespace shapes {
template <const auto& table>
inline constexpr ValueShape keys_of{
    [](Schema& schema) { describe_keys(schema, keys_in(table), table.shorthand); }};
}  // namespace shapes

// Reads in the order of the table, so a key may rely on those above it.
template <class Target>
void read_keys(const YamlNode& node, const KeyTable<Target>& table, Target& target) {
  check_keys(node, table.what, keys_in(table), table.shorthand);
  for (const Key<Target>& key : table.keys) {
    const auto read = [&](const YamlEntry& entry) {
      if (key.shape.check) key.shape.check(entry);
      key.read(target, entry);
    };
    if (key.name == table.shorthand && !node.text.empty() && !node.find(key.name))
      read(shorthand_entry(node, key.name));
    for (const YamlEntry& entry : node.entries)
      if (entry.key == key.name) read(entry);
  }
}

}  // namespace notspot
