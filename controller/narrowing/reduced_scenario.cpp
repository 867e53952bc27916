#include "controller/narrowing/reduced_scenario.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/lists.h"
#include "base/system/files.h"
#include "base/text/text.h"
#include "base/yaml/yaml_edit.h"
#include "model/placed_faults.h"
#include "model/property.h"
#include "results/folder_layout.h"
#include "results/parts.h"

namespace notspot {
namespace {

namespace fs = std::filesystem;

YamlNode scalar_node(std::string text) {
  return {.kind = YamlNode::Kind::scalar, .text = std::move(text)};
}

YamlNode& member_of(YamlNode& map, const std::string& key) {
  map.kind = YamlNode::Kind::map;
  const auto found = std::ranges::find(map.entries, key, &YamlEntry::key);
  return found == map.entries.end() ? map.entries.emplace_back(YamlEntry{key}).value : found->value;
}

void remove_member(YamlNode& map, std::string_view key) {
  std::erase_if(map.entries, [&](const YamlEntry& entry) { return entry.key == key; });
}

std::string flow_yaml(const YamlNode& node) {
  std::vector<std::string> parts = mapped(node.items, flow_yaml);
  for (const YamlEntry& entry : node.entries)
    parts.push_back(yaml_scalar(entry.key) + ": " + flow_yaml(entry.value));
  // Numbers and times are text to us in any case, and read better without quotes.
  const bool quantity = !node.quoted && (parse_number(node.text) || parse_duration(node.text));
  if (node.kind == YamlNode::Kind::scalar) return quantity ? node.text : yaml_scalar(node.text);
  return node.kind == YamlNode::Kind::list ? "[" + joined(parts) + "]" : "{" + joined(parts) + "}";
}

// What follows a key's colon or an item's dash: on that line if it is short, else on further ones.
std::string block_yaml(const YamlNode& node, std::size_t indent) {
  constexpr std::size_t longest_flow = 76;
  if (node.kind == YamlNode::Kind::empty) return "\n";
  if (const std::string flow = flow_yaml(node);
      node.kind == YamlNode::Kind::scalar || flow.size() <= longest_flow)
    return " " + flow + "\n";
  std::string text = "\n";
  const std::string margin(indent, ' ');
  for (const YamlNode& item : node.items) text += margin + "-" + block_yaml(item, indent + 2);
  for (const YamlEntry& entry : node.entries)
    text += margin + yaml_scalar(entry.key) + ":" + block_yaml(entry.value, indent + 2);
  return text;
}

// An override that reaches into `link: wifi` leaves a map that still has the scalar's text.
void spell_out_links(YamlNode& node, bool is_link) {
  if (is_link && node.kind == YamlNode::Kind::map && !node.text.empty() && !node.find("kind"))
    member_of(node, "kind") = scalar_node(node.text);
  for (YamlEntry& entry : node.entries) spell_out_links(entry.value, entry.key == "link");
}

// Traces and routes, as the campaign read them. Programs find their files by other means.
void copy_named_files(YamlNode& node, const ScenarioSource& source, const fs::path& to,
                      bool names_file = false) {
  for (YamlEntry& entry : node.entries) {
    const bool holds_name =
        entry.key == "trace" || entry.key == "route" ||
        (names_file && (entry.key == "file" || entry.key == "up" || entry.key == "down"));
    copy_named_files(entry.value, source, to, holds_name);
  }
  const auto file = source.attached.find(node.text);
  if (!names_file || file == source.attached.end()) return;
  if (const fs::path name = fs::path{node.text}.lexically_normal();
      name.is_absolute() || *name.begin() == "..")
    node.text =
        fs::path{fmt::format("outside-{}", std::distance(source.attached.begin(), file) + 1)} /
        name.filename();
  fs::create_directories((to / node.text).parent_path());
  write_file_atomically(to / node.text, file->second);
  // An override that reaches into `trace: FILE` leaves a map that still has the scalar's text.
  if (node.kind == YamlNode::Kind::map) member_of(node, "file") = scalar_node(node.text);
}

// What clear_field does to a scenario, for its text.
void remove_field(YamlNode& document) {
  for (const char* key : {"stations", "obstacles", "origin", "radio"}) remove_member(document, key);
  for (YamlEntry& section : document.entries) {
    if (section.key != "devices" && section.key != "process") continue;
    YamlNode& movers = section.key == "devices" ? section.value : member_of(section.value, "steps");
    for (YamlEntry& mover : movers.entries) {
      for (const char* key : {"at", "route"}) remove_member(mover.value, key);
      for (YamlEntry& entry : mover.value.entries)
        if (entry.key == "link") remove_member(entry.value, "trace");
    }
  }
}

YamlNode copy_program_files(const fs::path& gathered, const fs::path& to) {
  YamlNode names{.kind = YamlNode::Kind::list};
  fs::copy(gathered, to, fs::copy_options::recursive | fs::copy_options::overwrite_existing);
  for (const fs::path& entry : std::set<fs::path>{fs::directory_iterator{gathered}, {}})
    names.items.push_back(scalar_node(entry.filename()));
  return names;
}

// The files that it names go along, or else are named where they are.
void move_judge(YamlNode& document, const Property& property, const fs::path& to) {
  if (property.form != Property::Form::judge) return;
  write_judge_files(property.judge, to);
  YamlNode words{.kind = YamlNode::Kind::list};
  for (const std::string& word : property.judge.words) {
    std::error_code unknown;
    const fs::path original = property.judge.folder / word;
    const bool stays = is_regular_file(original, unknown) && !exists(to / word, unknown);
    words.items.push_back(scalar_node(stays ? original.string() : word));
  }
  member_of(member_of(member_of(document, "properties"), property.name), "judge") = words;
}

}  // namespace

ReducedScenarios::ReducedScenarios(const CampaignResults& results, const fs::path& folder)
    : scenario_{results.scenario},
      document_{parse_yaml(scenario_.source.text, scenario_.source.file)} {
  for (const std::string& assignment : scenario_.source.overrides)
    apply_override(document_, assignment);
  steps_ = member_of(member_of(document_, "process"), "steps").entries;
  for (const char* key : {"process", "generator", "criterion", "rules", "vary", "burst", "files"})
    remove_member(document_, key);
  if (!scenario_.app.placed_faults.empty())
    zones_ = find_zones(scenario_.process, scenario_.threshold);
  spell_out_links(document_, false);
  copy_named_files(document_, scenario_.source, folder);
  if (const fs::path gathered = own_folder(results) / program_files_folder; is_directory(gathered))
    member_of(document_, "files") = copy_program_files(gathered, folder);
  for (const auto& property : scenario_.expect.properties) move_judge(document_, *property, folder);
  member_of(document_, "name") = scalar_node(scenario_.name + " (shrunk)");
  member_of(document_, "outages") = scalar_node("zones");
}

YamlNode ReducedScenarios::chain_of(const Reduction& reduction) const {
  YamlNode steps{.kind = YamlNode::Kind::map};
  YamlNode transitions{.kind = YamlNode::Kind::list};
  std::set<std::string> names;
  const Stage* previous = nullptr;
  for (const Stage& stage : reduction.stages) {
    const YamlEntry& original = steps_[stage.step];
    std::string name = original.key;
    for (int n = 2; !names.insert(name).second; ++n) name = fmt::format("{}-{}", original.key, n);

    YamlNode step = original.value;
    std::erase_if(step.entries, [&](const YamlEntry& entry) {
      if (entry.key == "device") return false;
      return entry.key == "layout" || entry.key == "set" ||
             !(entry.key == "at" ? stage.ends_step : stage.begins_step);
    });
    member_of(step, "duration") = scalar_node(duration_token(stage.duration));
    member_of(step, "outage") = scalar_node(stage.outage ? "1" : "0");
    if (previous) {
      YamlNode& transition = transitions.items.emplace_back();
      member_of(transition, "from") = scalar_node(steps.entries.back().key);
      member_of(transition, "to") = scalar_node(name);
      if (previous->outage && stage.outage && previous->outage != stage.outage)
        member_of(transition, "outage") = scalar_node("0");
    }
    steps.entries.push_back({name, {}, std::move(step)});
    previous = &stage;
  }
  YamlNode process;
  member_of(process, "start") = scalar_node(steps.entries.front().key);
  member_of(process, "steps") = std::move(steps);
  member_of(process, "transitions") = std::move(transitions);
  return process;
}

// The chain has a step of its own for each visit, so a placed fault is named at each that meets it.
YamlNode ReducedScenarios::faults_along(const Reduction& reduction, const YamlNode& steps) const {
  YamlNode faults{.kind = YamlNode::Kind::list};
  for (const Located<std::string>& name : scenario_.app.faults)
    faults.items.push_back(scalar_node(name.value));
  std::vector<std::size_t> first_stages;  // By visit.
  for (std::size_t i = 0; i < reduction.stages.size(); ++i)
    if (reduction.stages[i].begins_step) first_stages.push_back(i);
  first_stages.push_back(reduction.stages.size());

  const std::vector<Crossing> crossings = crossings_of(reduction.path, zones_);
  for (const PlacedFault& fault : scenario_.app.placed_faults) {
    for (const Stretch& stretch : stretches_at(fault.place, reduction.path, crossings)) {
      const std::size_t end = first_stages.at(stretch.last + 1);
      std::optional<std::size_t> previous;
      for (std::size_t i = first_stages[stretch.first]; i < end; ++i) {
        const std::optional<std::size_t> outage = reduction.stages[i].outage;
        if (std::exchange(previous, outage) == outage || !outage) continue;
        YamlNode& item = faults.items.emplace_back();
        member_of(item, "fault") = scalar_node(fault.name.value);
        // Only where outages are whole crossings do these keep their entry and exit.
        const bool whole = !reduction.transcribed && !fault.place.step;
        member_of(item, whole ? "entry" : "step") = scalar_node(steps.entries[i].key);
        if (whole) member_of(item, "exit") = scalar_node(steps.entries[end - 1].key);
      }
    }
  }
  return faults;
}

std::string ReducedScenarios::yaml_of(const Reduction& reduction) const {
  YamlNode document = document_;
  for (const auto& [name, count] : reduction.fleet_counts) {
    YamlNode& devices = member_of(document, "devices");
    if (count == 0)
      remove_member(devices, name);
    else
      member_of(member_of(devices, name), "count") = scalar_node(std::to_string(count));
  }
  if (reduction.transcribed) member_of(document, "recover") = scalar_node("0s");
  for (const VariationPart& part : variation_parts(reduction.variation))
    member_of(member_of(document, "vary"), std::string{part.key}) =
        parse_yaml("[" + part.yaml + "]", {});
  member_of(document, "process") = chain_of(reduction);
  if (!scenario_.app.placed_faults.empty()) {
    YamlNode faults = faults_along(reduction, member_of(member_of(document, "process"), "steps"));
    member_of(member_of(document, "app"), "faults") = std::move(faults);
  }
  if (reduction.without_field) remove_field(document);

  std::string text;
  for (const YamlEntry& entry : document.entries)
    text += yaml_scalar(entry.key) + ":" + block_yaml(entry.value, 2);
  return text;
}

}  // namespace notspot
