#include "base/yaml/yaml_edit.h"

#include <fmt/core.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <span>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "base/text/spellings.h"
#include "base/text/text.h"
#include "base/yaml/yaml_splice.h"
#include "base/yaml/yaml_syntax.h"

namespace notspot {
namespace {

using Kind = YamlNode::Kind;

// Merged keys have no settled place, so the order of a map is left out.
bool same_meaning(const YamlNode& a, const YamlNode& b) {
  if (a.kind != b.kind || a.text != b.text || a.entries.size() != b.entries.size()) return false;
  if (!std::equal(a.items.begin(), a.items.end(), b.items.begin(), b.items.end(), same_meaning))
    return false;
  std::unordered_map<std::string_view, const YamlNode*> values;
  for (const YamlEntry& entry : b.entries) values.emplace(entry.key, &entry.value);
  return std::all_of(a.entries.begin(), a.entries.end(), [&](const YamlEntry& entry) {
    const auto other = values.find(entry.key);
    return other != values.end() && same_meaning(entry.value, *other->second);
  });
}

std::size_t position_of_key(const SyntaxNode& map, const std::string& key) {
  const auto has_key = [&](const SyntaxItem& item) { return item.key.value == key; };
  return std::find_if(map.items.begin(), map.items.end(), has_key) - map.items.begin();
}

auto entry_of_key(YamlNode& map, const std::string& key) {
  return std::ranges::find(map.entries, key, &YamlEntry::key);
}

SyntaxNode empty_flow(Kind kind) { return flow_copy({.kind = kind}); }

SyntaxNode syntax_of(const YamlNode& node) {
  if (node.kind == Kind::empty) return {.value = node.text, .head = node.text};
  if (node.kind == Kind::scalar) {
    const bool plain = !node.quoted && !node.text.empty();
    const std::string written = plain ? node.text : yaml_scalar(node.text);
    return flow_copy({.kind = node.kind, .value = node.text, .head = written});
  }
  SyntaxNode copy{.kind = node.kind};
  for (const YamlNode& item : node.items) copy.items.push_back({.value = syntax_of(item)});
  for (const YamlEntry& entry : node.entries) {
    copy.items.push_back(
        {.key = {.kind = Kind::scalar, .value = entry.key, .head = yaml_scalar(entry.key)},
         .value = syntax_of(entry.value)});
  }
  return flow_copy(copy);
}

void write_out_aliases(SyntaxNode& node, std::size_t anchor, const SyntaxNode& copy) {
  for (SyntaxItem& item : node.items) {
    if (item.key.alias == anchor) item.key = copy;
    if (item.value.alias == anchor)
      item.value = copy;
    else
      write_out_aliases(item.value, anchor, copy);
  }
}

std::size_t indent_step_of(const SyntaxNode& root) {
  for (const SyntaxItem& item : root.items)
    if (item.value.is_block() && item.value.indent > root.indent)
      return item.value.indent - root.indent;
  return 2;
}

bool must_be_escaped(char32_t c) {
  return c < 0x20 || (c >= 0x7f && c <= 0xa0) || c == 0x2028 || c == 0x2029 || c == 0xfeff ||
         c == 0xfffe || c == 0xffff;
}

bool reads_as_other_type(std::string_view text) {
  constexpr std::array words{"null", "true", "false", "yes", "no", "on", "off"};
  return std::find(words.begin(), words.end(), lower_case(text)) != words.end();
}

}  // namespace

// Each edit is made twice: on the syntax, and on the meaning that the new text must have.
struct YamlEditor::Document {
  struct Place {
    SyntaxItem* item;
    YamlNode* meaning;
    const SyntaxNode* parent = nullptr;
  };
  struct Value {
    SyntaxNode syntax;
    YamlNode meaning;
  };

  std::string file;
  YamlNode meaning;
  SyntaxItem syntax;

  Value value_from(std::string_view yaml) const {
    YamlNode parsed = parse_yaml(std::string{yaml}, file);
    return {syntax_of(parsed), std::move(parsed)};
  }

  // Afterwards no other value changes with `node`.
  void unshare(SyntaxNode& node) {
    if (const std::size_t anchor = std::exchange(node.anchor, 0); anchor != 0)
      write_out_aliases(syntax.value, anchor, flow_copy(node));
  }

  void unshare_all(SyntaxNode& node) {
    unshare(node);
    for (SyntaxItem& item : node.items) {
      unshare(item.key);
      unshare_all(item.value);
    }
  }

  // Makes the value a collection of its own, ready to be changed.
  void prepare(const Place& place, Kind kind, bool innermost) {
    SyntaxNode& node = place.item->value;
    if (node.alias != 0) node = syntax_of(*place.meaning);
    unshare(node);
    if (node.kind == kind) return;
    if (node.kind != Kind::empty) {
      throw InputError{place.meaning->where,
                       fmt::format("expected a {} here", kind == Kind::map ? "map" : "list")};
    }
    *place.meaning = {.kind = kind, .where = place.meaning->where};
    const SyntaxNode* parent = place.parent;
    if (!parent) {
      place.item->value = {.kind = kind};
      return;
    }
    // A setting added to a bare name follows the style of the names around it.
    const auto neighbours = [&](bool flow) {
      return std::any_of(parent->items.begin(), parent->items.end(), [&](const SyntaxItem& item) {
        return item.value.kind == Kind::map && item.value.flow == flow;
      });
    };
    const bool among_flow =
        innermost && kind == Kind::map && neighbours(true) && !neighbours(false);
    if (parent->flow || parent->kind == Kind::list || among_flow)
      replace_value(*place.item, empty_flow(kind));
    else
      open_block(*place.item, kind, parent->indent + indent_step_of(syntax.value));
  }

  // The key's own entry. One that is missing is added, with the value that a merge gave it.
  static Place child(const Place& place, const YamlKey& key) {
    SyntaxNode& node = place.item->value;
    YamlNode& known = *place.meaning;
    if (key.index) {
      if (*key.index >= known.items.size())
        throw InputError{known.where, fmt::format("the list has no item {}", *key.index + 1)};
      return {&node.items[*key.index], &known.items[*key.index], &node};
    }
    auto entry = entry_of_key(known, key.name);
    if (entry == known.entries.end())
      entry = known.entries.insert(entry, {key.name, known.where, {.where = known.where}});
    const std::size_t position = position_of_key(node, key.name);
    if (position == node.items.size())
      insert_item(node, position, key.name, syntax_of(entry->value));
    return {&node.items[position], &entry->value, &node};
  }

  Place collection(std::span<const YamlKey> path, Kind kind, bool innermost = true) {
    Place place{&syntax, &meaning};
    for (const YamlKey& key : path) {
      prepare(place, key.index ? Kind::list : Kind::map, false);
      place = child(place, key);
    }
    prepare(place, kind, innermost);
    return place;
  }

  Place parent_of(const YamlPath& path, bool innermost = true) {
    if (path.empty()) throw std::invalid_argument{"an edit needs a path"};
    const Kind kind = path.back().index ? Kind::list : Kind::map;
    return collection(std::span{path}.first(path.size() - 1), kind, innermost);
  }

  // A merge could bring back a key that is taken away, so its keys become the map's own.
  void write_out_merges(const Place& map) {
    SyntaxNode& node = map.item->value;
    for (std::size_t i = node.items.size(); i-- > 0;) {
      if (node.items[i].key.head != "<<") continue;
      for (const YamlEntry& entry : map.meaning->entries) child(map, entry.key);
      unshare_all(node.items[i].value);
      erase_item(node, i);
    }
  }
};

YamlEditor::YamlEditor(const std::string& text, std::string file)
    : document_{std::make_unique<Document>()} {
  document_->meaning = parse_yaml(text, file);
  document_->syntax = read_syntax(text, file);
  document_->file = std::move(file);
}

YamlEditor::~YamlEditor() = default;

const YamlNode* YamlEditor::find(const YamlPath& path) const {
  const YamlNode* node = &document_->meaning;
  for (const YamlKey& key : path) {
    if (key.index)
      node = *key.index < node->items.size() ? &node->items[*key.index] : nullptr;
    else
      node = node->find(key.name);
    if (!node) break;
  }
  return node;
}

void YamlEditor::set(const YamlPath& path, std::string_view yaml) {
  Document::Value value = document_->value_from(yaml);
  const YamlNode* old = find(path);
  if (old && same_meaning(*old, value.meaning)) return;
  const Document::Place parent = document_->parent_of(path, value.meaning.kind != Kind::map);
  if (!old && !path.back().index) {
    SyntaxNode& map = parent.item->value;
    insert_item(map, map.items.size(), path.back().name, std::move(value.syntax));
    parent.meaning->entries.push_back(
        {path.back().name, parent.meaning->where, std::move(value.meaning)});
    return;
  }
  const Document::Place place = Document::child(parent, path.back());
  document_->unshare_all(place.item->value);
  replace_value(*place.item, std::move(value.syntax));
  *place.meaning = std::move(value.meaning);
}

void YamlEditor::append(const YamlPath& list, std::string_view yaml) {
  const YamlNode* old = find(list);
  insert(list, old ? old->items.size() : 0, yaml);
}

void YamlEditor::insert(const YamlPath& list, std::size_t position, std::string_view yaml) {
  Document::Value value = document_->value_from(yaml);
  const Document::Place place = document_->collection(list, Kind::list);
  std::vector<YamlNode>& items = place.meaning->items;
  position = std::min(position, items.size());
  insert_item(place.item->value, position, "", std::move(value.syntax));
  items.insert(items.begin() + static_cast<std::ptrdiff_t>(position), std::move(value.meaning));
}

void YamlEditor::remove(const YamlPath& path) {
  if (!find(path)) return;
  const Document::Place parent = document_->parent_of(path);
  document_->write_out_merges(parent);
  SyntaxNode& node = parent.item->value;
  SyntaxItem* item = Document::child(parent, path.back()).item;
  document_->unshare(item->key);
  document_->unshare_all(item->value);
  const std::ptrdiff_t position = item - node.items.data();
  erase_item(node, position);
  if (path.back().index)
    parent.meaning->items.erase(parent.meaning->items.begin() + position);
  else
    parent.meaning->entries.erase(entry_of_key(*parent.meaning, path.back().name));
}

void YamlEditor::exchange_items(const YamlPath& list, std::size_t first, std::size_t second) {
  const Document::Place parent = document_->collection(list, Kind::list);
  const Document::Place a = Document::child(parent, first);
  const Document::Place b = Document::child(parent, second);
  // An alias must come after its anchor.
  for (SyntaxItem& item : parent.item->value.items) document_->unshare_all(item.value);
  if (parent.item->value.flow)
    std::swap(a.item->value, b.item->value);
  else
    std::swap(*a.item, *b.item);
  std::swap(*a.meaning, *b.meaning);
}

void YamlEditor::rename(const YamlPath& path, const std::string& key) {
  if (path.empty() || path.back().index || !find(path))
    throw InputError{{document_->file}, fmt::format("there is no key to rename to '{}'", key)};
  if (path.back().name == key) return;
  const Document::Place parent = document_->parent_of(path);
  if (const YamlNode* taken = parent.meaning->find(key))
    throw InputError{taken->where, fmt::format("there is already a key '{}'", key)};
  document_->write_out_merges(parent);
  SyntaxItem* item = Document::child(parent, path.back()).item;
  document_->unshare(item->key);
  rename_item(*item, key);
  entry_of_key(*parent.meaning, path.back().name)->key = key;
}

std::string YamlEditor::text() const {
  std::string edited = write_syntax(document_->syntax);
  std::string cause = "the result would mean something else";
  try {
    if (same_meaning(parse_yaml(edited, document_->file), document_->meaning)) return edited;
  } catch (const InputError& error) {
    cause = error.diagnostic().message;
  }
  throw InputError{{document_->file},
                   "the change cannot be made in place: " + cause,
                   "write that part of the file as plain 'key: value' lines, or edit it by hand"};
}

std::string yaml_scalar(std::string_view text) {
  std::string valid = valid_utf8(text);
  const std::u32string characters = utf8::utf8to32(valid);
  const auto is_letter = [](char32_t c) {
    return c == '_' || (c < 0x80 ? std::isalpha(static_cast<int>(c)) != 0 : !must_be_escaped(c));
  };
  const auto is_plain = [&](char32_t c) {
    return is_letter(c) ||
           std::u32string_view{U"0123456789 -./>()+'&"}.find(c) != std::u32string_view::npos;
  };
  if (!characters.empty() && is_letter(characters.front()) && characters.back() != ' ' &&
      std::all_of(characters.begin(), characters.end(), is_plain) && !reads_as_other_type(valid))
    return valid;

  // As people write a rule that holds a text.
  if (valid.find('"') != std::string::npos && valid.find('\'') == std::string::npos &&
      std::ranges::none_of(characters, must_be_escaped))
    return "'" + valid + "'";

  std::string quoted = "\"";
  for (const char32_t c : characters) {
    if (c == '"' || c == '\\') quoted += '\\';
    if (c == '\n')
      quoted += "\\n";
    else if (must_be_escaped(c))
      quoted += fmt::format("\\u{:04x}", static_cast<unsigned>(c));
    else
      utf8::append(c, quoted);
  }
  return quoted + '"';
}

}  // namespace notspot
