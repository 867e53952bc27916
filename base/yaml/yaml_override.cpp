#include <fmt/core.h>

#include <charconv>

#include "base/text/text.h"
#include "base/yaml/yaml.h"

namespace notspot {
namespace {

// The text of an override has no lines worth naming.
void relocate(YamlNode& node, const Location& where) {
  node.where = where;
  for (YamlNode& item : node.items) relocate(item, where);
  for (YamlEntry& entry : node.entries) {
    entry.where = where;
    relocate(entry.value, where);
  }
}

// Takes "[n]" off the front of `path`.
YamlNode& item_at(YamlNode& list, std::string_view& path, const Location& where) {
  const std::size_t close = path.find(']');
  const char* end = path.data() + std::min(close, path.size());
  std::size_t number = 0;
  const bool numeric = std::from_chars(path.data() + 1, end, number).ptr == end;
  if (close == std::string_view::npos || !numeric || number < 1 || number > list.items.size()) {
    throw InputError{where, fmt::format("there is no item {}", path.substr(0, close + 1)),
                     fmt::format("items count from 1, and there are {}", list.items.size())};
  }
  path.remove_prefix(close + 1);
  return list.items[number - 1];
}

// Takes a key off the front of `path`. Names may hold dots, so the longest one that exists wins.
YamlNode& value_at(YamlNode& map, std::string_view& path, const Location& where) {
  if (map.kind == YamlNode::Kind::list)
    throw InputError{where, "a list has no keys", "name one of its items, such as rules[1].select"};
  map.kind = YamlNode::Kind::map;
  YamlEntry* found = nullptr;
  for (YamlEntry& entry : map.entries) {
    const std::size_t size = entry.key.size();
    if (path.starts_with(entry.key) &&
        (size == path.size() || path[size] == '.' || path[size] == '[') &&
        (!found || size > found->key.size()))
      found = &entry;
  }
  if (!found) {
    const std::string key{path.substr(0, path.find_first_of(".["))};
    if (key.empty()) throw InputError{where, "a key is missing", "write it as a.b=VALUE"};
    found = &map.entries.emplace_back(YamlEntry{key, where, {.where = where}});
  }
  path.remove_prefix(found->key.size());
  return found->value;
}

}  // namespace

void apply_override(YamlNode& root, const std::string& assignment) {
  constexpr int deepest_override = 32;
  const std::size_t equals = assignment.find('=');
  std::string_view path = trimmed(std::string_view{assignment}.substr(0, equals));
  const Location where{fmt::format("--set {}", path)};
  if (equals == std::string::npos)
    throw InputError{where, "there is no value", "write it as KEY=VALUE, such as threshold=0.3"};
  if (find_invalid_utf8(assignment)) throw InputError{where, "the text is not UTF-8"};

  YamlNode* node = &value_at(root, path, where);
  for (int depth = 0; !path.empty(); ++depth) {
    if (depth == deepest_override) throw InputError{where, "no key is nested this deep"};
    const bool is_item = path.starts_with('[');
    if (path.starts_with('.')) path.remove_prefix(1);
    node = is_item ? &item_at(*node, path, where) : &value_at(*node, path, where);
  }
  *node = parse_yaml(assignment.substr(equals + 1), where.file);
  relocate(*node, where);
}

}  // namespace notspot
