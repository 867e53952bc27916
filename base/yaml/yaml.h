// A YAML document as a plain tree that remembers where everything stood. Every scalar is text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"

namespace notspot {

struct YamlEntry;

struct YamlNode {
  enum class Kind { empty, scalar, list, map };

  Kind kind = Kind::empty;
  // A scalar's text. A map has one where an override reached into a scalar: see `shorthand`.
  std::string text;
  bool quoted = false;
  std::vector<YamlNode> items;
  std::vector<YamlEntry> entries;  // In file order.
  Location where;
  bool tagged = false;  // A scalar that began with !, whose first word is not in `text`.

  const YamlNode* find(std::string_view key) const;
};

struct YamlEntry {
  std::string key;
  Location where;
  YamlNode value;
};

// Resolves aliases and `<<` merges. Throws InputError for bad syntax, a duplicate key, a second
// document, or nesting or aliases past their limits.
YamlNode parse_yaml(const std::string& text, const std::string& file);

// Applies "a.b=VALUE" or "a[2].b=VALUE" (from 1), making what is missing. Throws InputError.
void apply_override(YamlNode& root, const std::string& assignment);

}  // namespace notspot
