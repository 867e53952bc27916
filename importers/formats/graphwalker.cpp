// GraphWalker's and AltWalker's JSON models.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/formats/json.h"
#include "base/text/text.h"
#include "importers/formats/readers.h"
#include "importers/formats/scanner.h"
#include "importers/labels.h"

namespace notspot {
namespace {

using ModelJson = nlohmann::json;

const ModelJson& member(const ModelJson& object, const char* key) {
  static const ModelJson nothing;
  return object.is_object() && object.contains(key) ? object[key] : nothing;
}

// A list, as of actions, is joined.
std::string json_words(const ModelJson& value) {
  if (value.is_string()) return std::string{trimmed(value.get_ref<const std::string&>())};
  if (value.is_number() || value.is_boolean()) return value.dump();
  std::vector<std::string> items;
  if (value.is_array())
    for (const ModelJson& item : value)
      if (item.is_primitive() && !json_words(item).empty()) items.push_back(json_words(item));
  return joined(items, " ");
}

std::string words_of(const ModelJson& object, const char* key) {
  return json_words(member(object, key));
}

void append_script(std::string& script, const std::string& more) {
  if (!script.empty() && !more.empty()) script += script.ends_with(';') ? " " : "; ";
  script += more;
}

std::string actions_of(const ModelJson& element) {
  const ModelJson& actions = member(element, "actions");
  if (!actions.is_array()) return json_words(actions);
  std::string script;
  for (const ModelJson& action : actions) append_script(script, json_words(action));
  return script;
}

// The JSON library keeps no positions. This finds where the objects in each list of that name
// begin, in the order of the file.
std::map<std::string, std::vector<std::size_t>> find_listed_objects(const Source& source) {
  const std::string& text = source.text();
  std::map<std::string, std::vector<std::size_t>> objects;
  std::vector<std::string> open;
  std::string_view last_string;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '/') {
      // GraphWalker accepts comments.
      at = std::min(text[at + 1] == '*' ? text.find("*/", at) : text.find('\n', at),
                    text.size() - 1);
      if (text[at] == '*') ++at;
    } else if (text[at] == '"') {
      const std::size_t begin = ++at;
      while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
      last_string = std::string_view{text}.substr(begin, at - begin);
    } else if (text[at] == '[' || text[at] == '{') {
      if (text[at] == '{' && !open.empty() && open.size() < 5) objects[open.back()].push_back(at);
      open.emplace_back(text[at] == '[' ? last_string : "");
    } else if ((text[at] == ']' || text[at] == '}') && !open.empty()) {
      open.pop_back();
    }
  }
  return objects;
}

class GraphWalkerReader {
 public:
  explicit GraphWalkerReader(const Source& source) : source_{source} {}

  Diagram read() {
    const ModelJson root = parse_json(source_.text(), source_.file());
    offsets_ = find_listed_objects(source_);
    diagram_.name = words_of(root, "name");
    const ModelJson models = root.contains("models") ? root["models"] : ModelJson::array({root});
    if (!models.is_array()) throw InputError{source_.at(0), "'models' must be a list"};
    if (diagram_.name.empty() && models.size() == 1) diagram_.name = words_of(models[0], "name");
    for (const ModelJson& model : models) read_model(model);
    // Studio gives every model the same start, which only one of them holds.
    for (const auto& [id, where] : foreign_starts_) {
      if (const auto found = any_model_.find(id); found != any_model_.end())
        diagram_.nodes[found->second].is_start = true;
      else
        diagram_.warn(where, fmt::format("the start element '{}' is not in the file", id));
    }
    diagram_.remove(blocked_);
    return std::move(diagram_);
  }

 private:
  Location next_place(const std::string& list) {
    const std::size_t n = placed_[list]++;
    return n < offsets_[list].size() ? source_.at(offsets_[list][n]) : Location{source_.file()};
  }

  const ModelJson& list_of(const ModelJson& model, const char* key, const Location& where) const {
    const ModelJson& list = member(model, key);
    const auto is_object = [](const ModelJson& item) { return item.is_object(); };
    if (!list.is_null() && !(list.is_array() && std::all_of(list.begin(), list.end(), is_object)))
      throw InputError{where, fmt::format("a model's '{}' must be a list of objects", key)};
    return list;
  }

  void read_model(const ModelJson& model) {
    const Location where = next_place("models");
    vertices_.clear();
    starts_.clear();
    model_settings_ = settings_of(model, where);
    setup_ = actions_of(model);
    const NodeId first = diagram_.nodes.size();
    for (const ModelJson& vertex : list_of(model, "vertices", where)) read_vertex(vertex);
    for (const ModelJson& edge : list_of(model, "edges", where)) read_edge(edge);
    for (NodeId id = first; id < diagram_.nodes.size(); ++id)
      if (!blocked_[id]) diagram_.nodes[id].setup = std::exchange(setup_, {});
    const std::string start = words_of(model, "startElementId");
    if (const auto found = starts_.find(start); !start.empty() && found != starts_.end())
      diagram_.nodes[found->second].is_start = true;
    else if (!start.empty())
      foreign_starts_.emplace(start, where);
    any_model_.insert(starts_.begin(), starts_.end());
    ++sheet_;
  }

  static ElementSettings settings_of(const ModelJson& element, const Location& where) {
    ElementSettings settings;
    for (const ModelJson* holder : {&element, &member(element, "properties")})
      for (const char* key : {"outage", "duration"})
        read_setting(settings, key, words_of(*holder, key), where);
    return settings;
  }

  static bool is_blocked(const ModelJson& element) {
    return words_of(member(element, "properties"), "blocked") == "true";
  }

  static std::vector<std::string> caveats_of(const ModelJson& element) {
    std::vector<std::string> caveats;
    for (const char* key : {"requirements", "weight", "dependency"})
      if (const std::string value = words_of(element, key);
          !value.empty() && parse_number(value) != 0)
        caveats.push_back(fmt::format("loses its {} ({}): a scenario has no such key", key, value));
    return caveats;
  }

  void read_vertex(const ModelJson& vertex) {
    DiagramNode node{.id = words_of(vertex, "id"),
                     .label = words_of(vertex, "name"),
                     .shared = words_of(vertex, "sharedState"),
                     .sheet = sheet_,
                     .caveats = caveats_of(vertex),
                     .where = next_place("vertices")};
    node.settings = settings_of(vertex, node.where);
    if (!node.settings.outage) node.settings.outage = model_settings_.outage;
    const ModelJson& properties = member(vertex, "properties");
    const auto x = parse_number(words_of(properties, "x"));
    const auto y = parse_number(words_of(properties, "y"));
    if (x && y) node.centre = {*x, *y};
    node.action = actions_of(vertex);
    if (!vertices_.emplace(node.id, diagram_.nodes.size()).second)
      throw InputError{node.where, fmt::format("a second vertex has the id '{}'", node.id)};
    starts_.emplace(node.id, diagram_.nodes.size());
    blocked_.push_back(is_blocked(vertex));
    if (blocked_.back()) {
      diagram_.warn(node.where, fmt::format("'{}' is blocked, so it was left out with its edges",
                                            node.label.empty() ? node.id : node.label));
    }
    diagram_.add(std::move(node));
  }

  void read_edge(const ModelJson& json) {
    DiagramEdge edge{.name = words_of(json, "name"),
                     .guard = words_of(json, "guard"),
                     .action = actions_of(json),
                     .caveats = caveats_of(json),
                     .where = next_place("edges"),
                     .scripted = true};
    edge.settings = settings_of(json, edge.where);
    const std::string id = words_of(json, "id");
    const std::string source = words_of(json, "sourceVertexId");
    const auto from = vertices_.find(source);
    const auto to = vertices_.find(words_of(json, "targetVertexId"));
    const auto leave_out = [&](const std::string& why) {
      diagram_.warn(edge.where,
                    fmt::format("the edge '{}' {}", edge.name.empty() ? id : edge.name, why));
    };
    if (is_blocked(json)) return leave_out("is blocked, so it was left out");
    if (to == vertices_.end() || (from == vertices_.end() && !source.empty()))
      return leave_out("was left out: it is not attached to two vertices of its model");
    edge.to = to->second;
    if (from == vertices_.end()) {
      starts_.emplace(id, edge.to);
      diagram_.nodes[edge.to].role = NodeRole::initial;
      append_script(setup_, edge.action);
      if (edge.name.empty() && edge.guard.empty()) return;
      return leave_out(fmt::format(
          "has no source, so it only marks '{}' as a start{}", diagram_.nodes[edge.to].label,
          edge.guard.empty() ? "" : "; its guard '" + edge.guard + "' is not evaluated"));
    }
    edge.from = from->second;
    starts_.emplace(id, edge.from);
    diagram_.add(std::move(edge));
  }

  const Source& source_;
  std::map<std::string, std::vector<std::size_t>> offsets_;
  std::map<std::string, std::size_t> placed_;
  Diagram diagram_;
  std::vector<bool> blocked_;
  std::map<std::string, Location> foreign_starts_;
  std::map<std::string, NodeId> any_model_;
  // Of the current model. `starts_` says, for each element's id, where a path that begins with it
  // would start.
  std::size_t sheet_ = 0;
  ElementSettings model_settings_;
  std::string setup_;  // Its own actions, then those of its edges that have no source.
  std::map<std::string, NodeId> vertices_;
  std::map<std::string, NodeId> starts_;
};

}  // namespace

bool is_graphwalker(const Source& source) {
  static const RE2 opening{R"((?s)(?:\s|/\*.*?\*/|//[^\n]*\n)*\{)"};
  const std::string_view text = source.text();
  return Scanner{source, text}.match(opening) &&
         (text.find("\"models\"") != std::string_view::npos ||
          text.find("\"vertices\"") != std::string_view::npos);
}

Diagram read_graphwalker(const Source& source) { return GraphWalkerReader{source}.read(); }

}  // namespace notspot
