// XState's machines in JSON, of versions 4 and 5: as people write them, and as toJSON gives them.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/formats/json.h"
#include "base/lists.h"
#include "base/text/text.h"
#include "importers/formats/readers.h"
#include "importers/formats/scanner.h"
#include "importers/formats/statechart.h"
#include "importers/labels.h"

namespace notspot {
namespace {

// A value, and the offset of its key.
struct XStateValue {
  const nlohmann::json* json = nullptr;
  std::size_t offset = 0;
  std::string key;

  const nlohmann::json* operator->() const { return json; }
  // A list's items, nothing for null, or else the value itself.
  std::vector<XStateValue> items() const {
    if (json->is_array())
      return mapped(*json, [&](const nlohmann::json& item) { return XStateValue{&item, offset}; });
    return json->is_null() ? std::vector<XStateValue>{} : std::vector{*this};
  }
};

// The JSON library keeps neither positions nor the order of keys. This gives the offset of each key
// by that of the key around it and its own name. The items of a list share their keys.
std::map<std::pair<std::size_t, std::string>, std::size_t> find_json_keys(const Source& source) {
  static const RE2 unseen{R"((?s)(?:[^"{}\[\]/]+|/\*.*?\*/|//[^\n]*)*)"};
  static const RE2 text{R"((?s)("(?:[^"\\]|\\.)*")\s*(:?))"};
  std::map<std::pair<std::size_t, std::string>, std::size_t> offsets;
  std::vector<std::size_t> around{0};
  std::size_t last = 0;
  for (Scanner in{source, source.text()}; in.match(unseen) && !in.done();) {
    const std::size_t offset = source.text().size() - in.rest().size();
    if (std::string name, colon; in.match(text, &name, &colon)) {
      const auto key =
          colon.empty() ? nlohmann::json{} : nlohmann::json::parse(name, nullptr, false);
      if (key.is_string())
        last =
            offsets.emplace(std::pair{around.back(), key.get<std::string>()}, offset).first->second;
    } else if (in.take("{") || in.take("[")) {
      around.push_back(last);
    } else if (in.advance(1) != "/" && around.size() > 1) {
      last = around.back();
      around.pop_back();
    }
  }
  return offsets;
}

// What an action, a guard or an actor is called.
std::string xstate_name(const nlohmann::json& value) {
  if (value.is_string()) return one_line(value.get_ref<const std::string&>());
  if (value.is_array()) return abridged(mapped(value, xstate_name), 5);
  for (const char* key : {"name", "type", "src", "id"})
    if (value.is_object() && value.contains(key)) return xstate_name(value[key]);
  return value.is_null() ? "" : "unnamed";
}

class XStateReader {
 public:
  explicit XStateReader(const Source& source)
      : source_{source},
        json_(parse_json(source.text(), source.file())),
        keys_{find_json_keys(source)} {}

  Diagram read() {
    const XStateValue machine{&json_};
    read_state(machine, std::nullopt,
               text_of(machine, "id").empty() ? "(machine)" : text_of(machine, "id"));
    chart_[0].node.label = text_of(machine, "id");
    // Only siblings need different names, so the others go by their paths.
    std::map<std::string, std::size_t> uses;
    for (StateId id = 1; id < chart_.size(); ++id) ++uses[values_[id].key];
    for (StateId id = 1; id < chart_.size(); ++id)
      if (uses[values_[id].key] > 1) chart_[id].node.label = chart_[id].node.id;
    for (StateId id = 0; id < chart_.size(); ++id) read_ways(id);
    Diagram diagram = diagram_of(std::move(chart_));
    if (json_.contains("order") && get(machine, "initial")->is_object()) {
      diagram.warn({source_.file()},
                   "XState 5 wrote this without any 'always' transitions that the machine has",
                   "save JSON.stringify(machine.config) instead");
    }
    return diagram;
  }

 private:
  XStateValue get(const XStateValue& object, const std::string& key) const {
    static const nlohmann::json nothing;
    const auto place = keys_.find({object.offset, key});
    return {object->is_object() && object->contains(key) ? &object->at(key) : &nothing,
            place == keys_.end() ? object.offset : place->second, key};
  }
  std::string text_of(const XStateValue& object, const std::string& key) const {
    const XStateValue value = get(object, key);
    return value->is_string() ? value->get<std::string>() : "";
  }
  // In the order of the file.
  std::vector<XStateValue> members(const XStateValue& object) const {
    if (!object->is_object() && !object->is_null()) refuse(object, "takes an object");
    std::vector<XStateValue> all;
    for (const auto& item : object->items()) all.push_back(get(object, item.key()));
    std::ranges::stable_sort(all, {}, &XStateValue::offset);
    return all;
  }
  [[noreturn]] void refuse(const XStateValue& value, std::string_view what) const {
    throw InputError{source_.at(value.offset), fmt::format("'{}' {}", one_line(value.key), what)};
  }

  ElementSettings settings_of(const XStateValue& element) const {
    ElementSettings settings;
    for (const char* key : {"outage", "duration"})
      if (const XStateValue value = get(get(element, "meta"), key); !value->is_null())
        read_setting(settings, key, value->is_string() ? value->get<std::string>() : value->dump(),
                     source_.at(value.offset));
    return settings;
  }

  // `default_id` is the machine's id and the keys down to this state.
  StateId read_state(const XStateValue& value, std::optional<StateId> parent,
                     const std::string& default_id) {
    using enum ChartState::Kind;
    if (!value->is_object()) refuse(value, "is a state, so it takes an object");
    const std::string type = text_of(value, "type");
    static const std::vector<std::string> types{"atomic", "compound", "parallel", "final",
                                                "history"};
    if (!type.empty() && std::ranges::count(types, type) == 0) {
      throw InputError{source_.at(get(value, "type").offset),
                       fmt::format("unknown type of state '{}'", one_line(type)),
                       suggestion(type, types)};
    }
    const auto is = [&](const char* kind) {
      const nlohmann::json& flag = *get(value, kind).json;
      return type == kind || flag == true || flag.is_string();
    };
    const std::string path = parent > 0 ? chart_[*parent].node.id + "." + value.key : value.key;
    ChartState state{{.id = path,
                      .label = value.key,
                      .parent = parent,
                      .settings = settings_of(value),
                      .where = source_.at(value.offset)},
                     is("parallel")            ? parallel
                     : type == "final"         ? final
                     : is("history") && parent ? history
                                               : plain};
    paths_.count_copy(default_id.size(), state.node.where);
    for (const char* key : {"entry", "onEntry", "exit", "onExit", "activities"})
      if (const std::string action = xstate_name(*get(value, key).json); !action.empty())
        state.node.caveats.push_back(
            fmt::format("has the action '{} / {}', which is not run", key, action));
    const StateId id = add_state(chart_, std::move(state));
    values_.push_back(value);
    ids_.emplace(default_id, id);
    if (!text_of(value, "id").empty()) ids_[text_of(value, "id")] = id;
    for (const XStateValue& inner : members(get(value, "states")))
      children_[{id, inner.key}] = read_state(inner, id, default_id + "." + inner.key);
    return id;
  }

  // Keys and ids may hold dots themselves, so the longest that fits is taken.
  std::optional<StateId> descend(std::optional<StateId> from, std::string path) const {
    constexpr std::size_t longest_path = 2000;
    while (!path.empty() && path.size() < longest_path) {
      std::optional<StateId> next;
      std::size_t end = path.size();
      for (; end != std::string::npos && end > 0; end = path.rfind('.', end - 1)) {
        const std::string key = path.substr(0, end);
        if (!from && ids_.contains(key)) next = ids_.at(key);
        if (from && children_.contains({*from, key})) next = children_.at({*from, key});
        if (next) break;
      }
      if (!next) return std::nullopt;
      from = next;
      path.erase(0, end + 1);
    }
    return path.empty() ? from : std::nullopt;
  }

  // "sibling", ".child" or "#id", and from there on "a.b".
  std::vector<StateId> targets_of(const XStateValue& target, StateId source,
                                  StateId siblings_of) const {
    std::vector<StateId> states;
    for (const XStateValue& item : target.items()) {
      if (!item->is_string()) refuse(target, "takes the name of a state");
      std::string name = item->get<std::string>();
      if (name.empty()) continue;
      RE2::GlobalReplace(&name, escaped_dot_, ".");
      const std::optional<StateId> state = name.starts_with('#')
                                               ? descend(std::nullopt, name.substr(1))
                                           : name.starts_with('.') ? descend(source, name.substr(1))
                                                                   : descend(siblings_of, name);
      if (!state) {
        throw InputError{source_.at(target.offset),
                         fmt::format("there is no state '{}' here", one_line(name)),
                         "a target is a sibling, '.child' or '#id'"};
      }
      states.push_back(*state);
    }
    return states;
  }

  void add_ways(StateId id, const XStateValue& ways, const std::string& label,
                const std::string& event, std::optional<StateId> completed = std::nullopt) {
    // An event with no transition at all is one that the state keeps from those around it.
    std::vector<XStateValue> listed = ways.items();
    if (listed.empty()) chart_[id].node.handled_events.push_back(event);
    for (const XStateValue& way : listed) {
      if (!way->is_string() && !way->is_object()) refuse(ways, "takes a target or a transition");
      std::string guard = xstate_name(*get(way, "guard").json);
      if (guard.empty()) guard = xstate_name(*get(way, "cond").json);
      if (const XStateValue in = get(way, "in"); !in->is_null())
        guard += (guard.empty() ? "in " : " and in ") + xstate_name(*in.json);
      // JSON has no functions, so a guard that was one is gone. Only the last needs none.
      if (guard.empty() && &way != &listed.back()) guard = "unnamed";
      ChartTransition transition{{.label = label,
                                  .guard = guard,
                                  .action = xstate_name(*get(way, "actions").json),
                                  .settings = settings_of(way),
                                  .where = source_.at(ways.offset)},
                                 targets_of(way->is_string() ? way : get(way, "target"), id,
                                            chart_[id].node.parent.value_or(id)),
                                 completed};
      if (!event.empty()) transition.edge.events = {event};
      chart_[id].transitions.push_back(std::move(transition));
    }
  }

  void add_event(StateId id, const XStateValue& ways, const std::string& event) {
    static const RE2 done{R"((?:xstate\.)?done\.state\.(.+))"};
    static const RE2 numbered_actor{R"(:invocation\[\d+\]$)"};  // It would read like a guard.
    std::string state, label = event;
    RE2::Replace(&label, numbered_actor, "");
    add_ways(id, ways, label, event,
             RE2::FullMatch(event, done, &state) ? descend(std::nullopt, state) : std::nullopt);
  }

  void read_ways(StateId id) {
    const XStateValue& state = values_[id];
    if (chart_[id].kind == ChartState::Kind::history) {
      chart_[id].initial = targets_of(get(state, "target"), id, *chart_[id].node.parent);
      return;
    }
    const XStateValue initial = get(state, "initial"), on = get(state, "on");
    if (!get(state, "states")->empty())
      chart_[id].initial =
          targets_of(initial->is_object() ? get(initial, "target") : initial, id, id);
    if (on->is_array()) {
      for (const XStateValue& way : on.items()) add_event(id, way, text_of(way, "event"));
    } else {
      for (const XStateValue& ways : members(on)) add_event(id, ways, ways.key);
    }
    // Each of these has an event that no other state shares.
    const auto add_own = [&](const XStateValue& ways, const std::string& label,
                             std::optional<StateId> completed = std::nullopt) {
      if (!ways.items().empty())
        add_ways(id, ways, label, fmt::format("{} {}", id, chart_[id].transitions.size()),
                 completed);
    };
    if (const XStateValue always = get(state, "always"); !always.items().empty())
      add_ways(id, always, "", "");
    if (id > 0) add_own(get(state, "onDone"), "done", id);
    const auto delay = [](const std::string& key) {
      return "after " + key + (parse_number(key) ? " ms" : "");
    };
    if (const XStateValue after = get(state, "after"); after->is_array()) {
      for (const XStateValue& way : after.items()) add_own(way, delay(get(way, "delay")->dump()));
    } else {
      for (const XStateValue& ways : members(after)) add_own(ways, delay(ways.key));
    }
    for (const XStateValue& invoke : get(state, "invoke").items()) {
      const XStateValue actor = get(invoke, "src");
      const std::string name = xstate_name(actor->is_null() ? *invoke.json : *actor.json);
      chart_[id].node.caveats.push_back(fmt::format("invokes '{}', which is not run", name));
      add_own(get(invoke, "onDone"), name + " done");
      add_own(get(invoke, "onError"), name + " failed");
      add_own(get(invoke, "onSnapshot"), name + " changed");
    }
  }

  const RE2 escaped_dot_{R"(\\\.)"};
  const Source& source_;
  nlohmann::json json_;
  std::map<std::pair<std::size_t, std::string>, std::size_t> keys_;
  Statechart chart_;
  Diagram paths_;                    // Only counts the text of the states' paths.
  std::vector<XStateValue> values_;  // By StateId.
  std::map<std::string, StateId> ids_;
  std::map<std::pair<StateId, std::string>, StateId> children_;
};

}  // namespace

bool is_xstate(const Source& source) {
  static const RE2 opening{R"((?s)(?:\s|/\*.*?\*/|//[^\n]*\n)*\{)"};
  const std::string_view text = source.text();
  return Scanner{source, text}.match(opening) &&
         text.find("\"states\"") != std::string_view::npos &&
         text.find("\"vertices\"") == std::string_view::npos;
}

Diagram read_xstate(const Source& source) { return XStateReader{source}.read(); }

}  // namespace notspot
