// Declares the keys of a YAML map once: reading, overrides and messages all follow from a table.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/yaml.h"

namespace notspot {

template <class Target>
struct Key {
  std::string_view name;
  std::string_view help;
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
  bool required = false;
};

// Throws InputError unless `node` is a map (or empty, or a shorthand) of just these keys.
void check_keys(const YamlNode& node, std::string_view what, const std::vector<KeyInfo>& keys,
                std::string_view shorthand);

// A bare scalar, as the entry that it stands for.
YamlEntry shorthand_entry(const YamlNode& node, std::string_view key);

// Reads in the order of the table, so a key may rely on those above it.
template <class Target>
void read_keys(const YamlNode& node, const KeyTable<Target>& table, Target& target) {
  std::vector<KeyInfo> known;
  known.reserve(table.keys.size());
  for (const Key<Target>& key : table.keys) known.push_back({key.name, key.help, key.required});
  check_keys(node, table.what, known, table.shorthand);

  for (const Key<Target>& key : table.keys) {
    if (key.name == table.shorthand && !node.text.empty() && !node.find(key.name))
      key.read(target, shorthand_entry(node, key.name));
    for (const YamlEntry& entry : node.entries)
      if (entry.key == key.name) key.read(target, entry);
  }
}

}  // namespace notspot
