#include "editor/draft.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "base/lists.h"
#include "editor/process_editor.h"
#include "editor/settings.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"
#include "model/scenario_reader.h"
#include "report/zones_listing.h"

namespace notspot::editor {
namespace {

Json layout_json(const YamlNode& step) {
  const std::vector<YamlNode>& numbers = node_under(step, "layout").items;
  if (numbers.size() < 2) return nullptr;
  const std::optional<double> x = parse_number(numbers[0].text);
  const std::optional<double> y = parse_number(numbers[1].text);
  return x && y ? Json{{"x", *x}, {"y", *y}} : Json();
}

Json steps_json(const Draft& draft, const YamlNode& process) {
  const std::vector<std::string> end_names = ends_of(process);
  const std::set<std::string> ends{end_names.begin(), end_names.end()};
  Json steps = Json::array();
  for (const YamlEntry& entry : node_under(process, "steps").entries) {
    Json step{{"name", entry.key},
              {"line", entry.where.line},
              {"start", entry.key == text_under(process, "start")},
              {"end", ends.contains(entry.key)},
              {"layout", layout_json(entry.value)}};
    for (const char* key : {"device", "duration", "outage", "set"})
      step[key] = text_under(entry.value, key);
    if (draft.scenario) {
      const Step& read = draft.scenario->process.steps.at(steps.size());
      step["effective"] = {{"device", declared_name(draft.scenario->devices[read.device])},
                           {"duration", duration_token(read.duration)},
                           {"outage", read.outage}};
    }
    steps.push_back(std::move(step));
  }
  return steps;
}

Json transitions_json(const Draft& draft, const YamlNode& process) {
  std::map<std::string_view, std::size_t> steps;
  for (const YamlEntry& entry : node_under(process, "steps").entries)
    steps.emplace(entry.key, steps.size());
  std::map<Arrow, std::size_t> known;
  Json transitions = Json::array();
  for (const YamlNode* item : items_of(node_under(process, "transitions"))) {
    for (const Arrow& arrow : arrows_of(*item)) {
      if (!steps.contains(arrow.from) || !steps.contains(arrow.to)) continue;
      const auto [place, fresh] = known.emplace(arrow, transitions.size());
      if (fresh) {
        transitions.push_back({{"from", steps[arrow.from]},
                               {"to", steps[arrow.to]},
                               {"id", arrow.id},
                               {"label", ""},
                               {"when", ""},
                               {"set", ""},
                               {"outage", ""}});
      }
      Json& transition = transitions[place->second];
      for (const char* key : {"label", "when", "set", "outage"})
        if (item->find(key)) transition[key] = text_under(*item, key);
      if (draft.scenario)
        transition["effectiveOutage"] =
            draft.scenario->process.transitions.at(place->second).outage;
    }
  }
  return transitions;
}

Json device_names_json(const Draft& draft) {
  const std::vector<YamlEntry>& devices = node_under(draft.root, "devices").entries;
  if (devices.empty()) return mapped(default_devices(), &Device::name);
  return mapped(devices, &YamlEntry::key);
}

double threshold_of(const Draft& draft) {
  if (draft.scenario) return draft.scenario->threshold;
  try {
    return read_probability(option_entry("threshold", text_under(draft.root, "threshold")));
  } catch (const InputError&) {
    return Scenario{}.threshold;
  }
}

void apply_edit(ProcessEditor& editor, const Json& edit) {
  const auto text = [&](const char* key) { return edit.at(key).get<std::string>(); };
  const auto place = [&](const char* key) {
    constexpr double farthest = 1e6;
    return std::lround(std::clamp(edit.at(key).get<double>(), -farthest, farthest));
  };
  const auto arrow = [&] { return Arrow{text("from"), text("to"), text("id")}; };
  const std::string kind = text("kind");
  if (kind == "add-step") return editor.add_step(text("step"));
  if (kind == "rename-step") return editor.rename_step(text("step"), text("name"));
  if (kind == "remove-step") return editor.remove_step(text("step"));
  if (kind == "move-step") return editor.move_step(text("step"), place("x"), place("y"));
  if (kind == "set-step") return editor.set_step(text("step"), text("key"), text("value"));
  if (kind == "set-start") return editor.set_start(text("step"));
  if (kind == "set-end") return editor.set_end(text("step"), edit.at("end").get<bool>());
  if (kind == "connect") return editor.connect(text("from"), text("to"));
  if (kind == "remove-transition") return editor.remove_transition(arrow());
  if (kind == "set-transition") return editor.set_transition(arrow(), text("key"), text("value"));
  if (kind == "set-threshold") return editor.set_threshold(text("value"));
  if (kind == "add-device") return editor.add_device(text("name"), text("link"));
  throw InputError{{}, fmt::format("unknown edit '{}'", kind)};
}

}  // namespace

Draft::Draft(std::string source, const std::string& file) : text{std::move(source)} {
  try {
    root = parse_yaml(text, file);
    scenario = parse_scenario({file, text, {}});
  } catch (const InputError& error) {
    problem = error.diagnostic();
  }
  const YamlNode& steps = node_under(node_under(root, "process"), "steps");
  if (steps.entries.size() > most_drawn_steps) {
    throw InputError{steps.where,
                     fmt::format("{} steps are over the editor's limit of {}", steps.entries.size(),
                                 most_drawn_steps),
                     "the other commands take larger models"};
  }
}

const Scenario& Draft::complete() const {
  if (!scenario) throw InputError{problem.value_or(Diagnostic{})};
  return *scenario;
}

Json problem_json(const Diagnostic& problem) {
  return {{"message", problem.message},
          {"hint", problem.hint},
          {"file", problem.where.file},
          {"line", problem.where.line},
          {"column", problem.where.column}};
}

Json model_json(const Draft& draft) {
  const YamlNode& process = node_under(draft.root, "process");
  const Scenario defaults;
  const Scenario& settings = draft.scenario ? *draft.scenario : defaults;
  return {{"steps", steps_json(draft, process)},
          {"transitions", transitions_json(draft, process)},
          {"devices", device_names_json(draft)},
          {"threshold", threshold_of(draft)},
          {"criterion", to_string(criteria_of(settings))},
          {"algorithm", to_string(settings.generator.algorithm)}};
}

Json zones_json(const Process& process, const Zones& zones) {
  Json list = Json::array();
  for (const Zone& zone : zones.zones) {
    list.push_back({{"steps", zone.steps},
                    {"transitions", zone.transitions},
                    {"entries", zone.entries},
                    {"exits", zone.exits},
                    {"pairs", zone.pairs.size()}});
  }
  return {{"threshold", zones.threshold},
          {"zones", std::move(list)},
          {"limitedSteps", zones.limited_step},
          {"limitedTransitions", zones.limited_transition},
          {"cutOff", zones.unreachable.cut_off},
          {"deadEnds", zones.unreachable.dead_ends},
          {"guarded", guarded_names(process, zones)},
          {"variableNotes", notes_on_variables(zones)},
          {"note", zones.zones.empty() ? explain_no_zones(process, zones) : ""}};
}

std::string apply_edits(const std::string& text, const std::string& file, const Json& edits) {
  ProcessEditor editor{text, file};
  for (const Json& edit : edits)
    if (!apply_key_edit(editor.yaml(), edit)) apply_edit(editor, edit);
  return editor.text();
}

}  // namespace notspot::editor
