#include "editor/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/lists.h"
#include "base/text/text.h"
#include "controller/packs.h"
#include "editor/outline.h"
#include "model/keys/sections.h"

namespace notspot::editor {
namespace {

using Kind = YamlNode::Kind;

constexpr const char* default_devices_yaml = "{device: {link: plain}, cloud: {}}";

Json value_json(const YamlNode& node) {
  if (node.kind == Kind::empty) return nullptr;
  if (node.kind == Kind::scalar) return node.text;
  if (node.kind == Kind::list) return mapped(node.items, value_json);
  Json entries = Json::array();
  for (const YamlEntry& entry : node.entries)
    entries.push_back(Json::array({entry.key, value_json(entry.value)}));
  return {{"entries", std::move(entries)}};
}

// What was typed as 5s, 0.9 or off is written so. Anything that YAML would read otherwise is
// quoted.
std::string typed_yaml(const std::string& text) {
  const bool word = !text.empty() && text != "-" && text != "null" &&
                    text.find_first_not_of(
                        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                        "0123456789.+-_/%") == std::string::npos;
  return word && text[0] != '%' && !text.starts_with("--") ? text : yaml_scalar(text);
}

std::string flow_yaml(const Json& value) {
  if (value.is_null()) return "";
  if (value.is_string()) return typed_yaml(value);
  if (value.is_array()) return "[" + joined(mapped(value, flow_yaml)) + "]";
  const auto entry_yaml = [](const Json& entry) {
    return yaml_scalar(entry.at(0).get<std::string>()) + ": " + flow_yaml(entry.at(1));
  };
  return "{" + joined(mapped(value.at("entries"), entry_yaml)) + "}";
}

bool not_after(const Location& a, const Location& b) {
  return std::pair{a.line, a.column} <= std::pair{b.line, b.column};
}

void add_path_to(const Location& place, const YamlNode& node, Json& path) {
  for (std::size_t i = node.items.size(); i-- > 0;) {
    if (!not_after(node.items[i].where, place)) continue;
    path.push_back(i);
    return add_path_to(place, node.items[i], path);
  }
  for (std::size_t i = node.entries.size(); i-- > 0;) {
    if (!not_after(node.entries[i].where, place)) continue;
    path.push_back(node.entries[i].key);
    return add_path_to(place, node.entries[i].value, path);
  }
}

class KeyEdit {
 public:
  // Spells out each short form on the way: `link: wifi` becomes a map, and a lone value a list.
  KeyEdit(YamlEditor& yaml, const Json& way) : yaml_{yaml} {
    for (const Json& turn : way) {
      const Json& key = turn.at("key");
      if (key.is_string())
        make_map(turn.value("shorthand", ""));
      else
        make_list();
      path_.push_back(key.is_string() ? YamlKey{key.get<std::string>()}
                                      : YamlKey{key.get<std::size_t>()});
      if (path_.size() == 1 && key == "devices") write_out_default_devices(yaml_);
    }
    if (path_.empty()) throw InputError{{}, "the edit names no key"};
  }

  void set(const Json& value) { yaml_.set(path_, flow_yaml(value)); }

  void add_entry(const std::string& key, const Json& value) {
    make_map({});
    path_.emplace_back(key);
    if (yaml_.find(path_)) throw InputError{{}, fmt::format("'{}' is there already", key)};
    set(value);
  }

  void add_item(const Json& value) {
    make_list();
    if (value.is_string() && path_.size() > 1 && !yaml_.find(path_)) yaml_.set(path_, "[]");
    yaml_.append(path_, flow_yaml(value));
  }

  // The first `kept` keys stay even with nothing under them.
  void remove(std::size_t kept) {
    for (;; path_.pop_back()) {
      yaml_.remove(path_);
      const YamlNode* parent = yaml_.find({path_.begin(), path_.end() - 1});
      if (path_.size() <= kept + 1 || !parent || !parent->items.empty() || !parent->entries.empty())
        return;
    }
  }

  void exchange_items(std::size_t a, std::size_t b) { yaml_.exchange_items(path_, a, b); }

 private:
  void make_map(const std::string& shorthand) {
    const YamlNode* node = yaml_.find(path_);
    if (!node || node->kind != Kind::scalar) return;
    yaml_.set(path_,
              shorthand.empty() ? "{}" : "{" + shorthand + ": " + typed_yaml(node->text) + "}");
  }

  void make_list() {
    const YamlNode* node = yaml_.find(path_);
    if (node && (node->kind == Kind::scalar || node->kind == Kind::map))
      yaml_.set(path_, "[" + flow_yaml(value_json(*node)) + "]");
  }

  YamlEditor& yaml_;
  YamlPath path_;
};

}  // namespace

std::string keys_schema(const std::vector<std::string>& fault_names) {
  Schema schema = schema_of(shapes::scenario);
  describe_words(schema["definitions"]["pack"],
                 mapped(shipped_packs(), [](const auto& pack) { return pack.first; }));
  describe_words(schema["definitions"]["fault"], fault_names);
  return schema.dump();
}

Json settings_json(const YamlNode& root) {
  YamlNode shown{.kind = Kind::map};
  for (const YamlEntry& entry : root.entries) {
    if (entry.key == "devices" && entry.value.entries.empty()) continue;
    if (entry.key != "process") {
      shown.entries.push_back(entry);
      continue;
    }
    YamlNode process{.kind = Kind::map};
    for (const YamlEntry& part : entry.value.entries)
      if (part.key != "steps" && part.key != "transitions") process.entries.push_back(part);
    shown.entries.push_back({.key = entry.key, .value = std::move(process)});
  }
  if (!shown.find("devices"))
    shown.entries.push_back({.key = "devices", .value = parse_yaml(default_devices_yaml, {})});
  return value_json(shown);
}

Json placed_problem_json(const Diagnostic& problem, const Draft& draft, const std::string& file) {
  Json placed = problem_json(problem);
  placed["path"] = Json::array();
  if (problem.where.file == file) add_path_to(problem.where, draft.root, placed["path"]);
  return placed;
}

bool apply_key_edit(YamlEditor& yaml, const Json& edit) {
  if (!edit.contains("way")) return false;
  KeyEdit key{yaml, edit.at("way")};
  const Json& kind = edit.at("kind");
  if (kind == "set-key")
    key.set(edit.at("value"));
  else if (kind == "add-entry")
    key.add_entry(edit.at("name"), edit.at("value"));
  else if (kind == "add-item")
    key.add_item(edit.at("value"));
  else if (kind == "remove-key")
    key.remove(edit.at("kept"));
  else if (kind == "swap-items")
    key.exchange_items(edit.at("first"), edit.at("second"));
  else
    return false;
  return true;
}

void write_out_default_devices(YamlEditor& yaml) {
  if (!node_under(*yaml.find({}), "devices").entries.empty()) return;
  yaml.set({"devices"}, "");
  for (const YamlEntry& device : parse_yaml(default_devices_yaml, {}).entries)
    yaml.set({"devices", device.key}, flow_yaml(value_json(device.value)));
}

}  // namespace notspot::editor
