// Changes a YAML text in place: comments, key order, quoting and spacing stay as they were.
#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/yaml/yaml.h"

namespace notspot {

// A key of a map, or a position in a list, from 0.
struct YamlKey {
  YamlKey(std::string key) : name{std::move(key)} {}
  YamlKey(const char* key) : name{key} {}
  YamlKey(std::integral auto position) : index{static_cast<std::size_t>(position)} {}

  std::string name;
  std::optional<std::size_t> index;
};

// Such as {"process", "steps", name, "outage"} or {"process", "transitions", 3}.
using YamlPath = std::vector<YamlKey>;

// Each `yaml` argument is a value on one line, such as "0.5", "[1, 2]", "{from: a, to: b}" or a
// result of yaml_scalar(). Keys are plain names, and are quoted where they need it.
//
// An edit changes only the value at its path: where that is shared through an anchor, its aliases
// are first written out. Edits are cheap, and text() parses once, so make many with one editor.
// Everything throws InputError where the text or a path does not fit.
class YamlEditor {
 public:
  // `text` is as read_text_file() gives it. `file` is for messages.
  YamlEditor(const std::string& text, std::string file);
  ~YamlEditor();
  YamlEditor(const YamlEditor&) = delete;
  YamlEditor& operator=(const YamlEditor&) = delete;

  // The value with all edits so far, or null. Valid until the next edit.
  const YamlNode* find(const YamlPath& path) const;

  // Replaces a value, or adds its key at the end of its map. Makes the maps that are missing.
  void set(const YamlPath& path, std::string_view yaml);
  // Both make the list if it is missing.
  void append(const YamlPath& list, std::string_view yaml);
  void insert(const YamlPath& list, std::size_t position, std::string_view yaml);
  // Takes a key or an item, with the comment on its line. Comments above it stay. Does nothing if
  // there is none.
  void remove(const YamlPath& path);
  // Two items of a list change places, each with its comments.
  void exchange_items(const YamlPath& list, std::size_t first, std::size_t second);
  void rename(const YamlPath& path, const std::string& key);

  // The edited text, after checking that it parses to just what the edits asked for.
  std::string text() const;

 private:
  struct Document;
  std::unique_ptr<Document> document_;
};

// `text` as a scalar or key that any YAML reader takes for that text, in block and flow style.
// Quoted only where needed, as `on`, `007` and `a, b` are.
std::string yaml_scalar(std::string_view text);

}  // namespace notspot
