#include "importers/sketch.h"

#include <fmt/core.h>

#include <cmath>

#include "base/text/text.h"
#include "base/yaml/yaml_edit.h"
#include "importers/labels.h"
#include "model/scenario.h"

namespace notspot {
namespace {

std::string line_end(const std::string& comment) {
  return comment.empty() ? "\n" : "  # " + one_line(comment) + "\n";
}

std::string flow_map(const std::vector<std::string>& entries) {
  return "{" + joined(entries) + "}";
}

// Some YAML readers take 1e-05 for text.
std::string plain_number(double number) {
  const std::string text = fmt::format("{}", number + 0.0);
  return text.find('e') == std::string::npos ? text : fmt::format("{:.12f}", number);
}

std::string device_yaml(const SketchDevice& device) {
  std::vector<std::string> entries;
  if (device.linked) entries.emplace_back("link: plain");
  if (device.outage) entries.push_back("outage: " + plain_number(*device.outage));
  return flow_map(entries);
}

std::string first_value_yaml(const guards::Value& value) {
  const auto* text = std::get_if<std::string>(&value);
  if (!text) return guards::to_string(value);
  return yaml_scalar(*text);
}

std::string variables_yaml(const Sketch& sketch) {
  std::string text = sketch.variables.empty() ? "" : "  variables:\n";
  for (const guards::Variable& variable : sketch.variables)
    text +=
        fmt::format("    {}: {}\n", yaml_scalar(variable.name), first_value_yaml(variable.initial));
  if (!sketch.unmodelled.empty()) text += "  unmodelled:  # so some paths may be impossible\n";
  for (const std::string& omission : sketch.unmodelled)
    text += "    - " + yaml_scalar(omission) + "\n";
  return text;
}

}  // namespace

std::string step_yaml(const SketchStep& step) {
  std::vector<std::string> entries;
  if (!step.device.empty()) entries.push_back("device: " + yaml_scalar(step.device));
  if (step.duration) entries.push_back("duration: " + duration_token(*step.duration));
  if (step.outage) entries.push_back("outage: " + plain_number(*step.outage));
  if (!step.set.empty()) entries.push_back("set: " + yaml_scalar(step.set));
  const auto rounded = [](double x) { return plain_number(std::round(x * 100) / 100); };
  if (step.at) {
    entries.push_back(fmt::format("at: [{}, {}{}]", rounded(step.at->x), rounded(step.at->y),
                                  step.at->z == 0 ? "" : ", " + rounded(step.at->z)));
  }
  if (step.layout) {
    entries.push_back(
        fmt::format("layout: [{}, {}]", rounded(step.layout->x), rounded(step.layout->y)));
  }
  return flow_map(entries);
}

std::string transition_yaml(const Sketch& sketch, const SketchTransition& transition) {
  const std::string& from = sketch.steps[transition.from].name;
  const std::string& to = sketch.steps[transition.to].name;
  std::vector<std::string> entries{"from: " + yaml_scalar(from), "to: " + yaml_scalar(to)};
  if (!transition.id.empty()) entries.push_back("id: " + yaml_scalar(transition.id));
  if (!transition.label.empty()) entries.push_back("label: " + yaml_scalar(transition.label));
  if (!transition.when.empty()) entries.push_back("when: " + yaml_scalar(transition.when));
  if (!transition.set.empty()) entries.push_back("set: " + yaml_scalar(transition.set));
  if (transition.outage) entries.push_back("outage: " + plain_number(*transition.outage));
  const auto is_bare = [](const std::string& name) {
    return yaml_scalar(name) == name && name.find("->") == std::string::npos;
  };
  return entries.size() == 2 && is_bare(from) && is_bare(to) ? from + " -> " + to
                                                             : flow_map(entries);
}

std::string scenario_yaml(const Sketch& sketch) {
  std::string text =
      fmt::format("# {}\nnotspot: {}\nname: {}\noutages: both\n", one_line(sketch.comment),
                  scenario_format, yaml_scalar(sketch.name));
  if (!sketch.devices.empty()) text += "\ndevices:\n";
  for (const SketchDevice& device : sketch.devices)
    text += fmt::format("  {}: {}\n", yaml_scalar(device.name), device_yaml(device));

  std::vector<std::string> ends;
  ends.reserve(sketch.ends.size());
  for (const StepId end : sketch.ends) ends.push_back(yaml_scalar(sketch.steps[end].name));
  text += fmt::format("\nprocess:\n  start: {}{}  ends: [{}]{}{}  steps:\n",
                      yaml_scalar(sketch.steps[sketch.start].name), line_end(sketch.start_comment),
                      joined(ends), line_end(sketch.ends_comment), variables_yaml(sketch));
  for (const SketchStep& step : sketch.steps) {
    text += fmt::format("    {}: {}{}", yaml_scalar(step.name), step_yaml(step),
                        line_end(step.comment));
  }
  if (!sketch.transitions.empty()) text += "  transitions:\n";
  for (const SketchTransition& transition : sketch.transitions)
    text += "    - " + transition_yaml(sketch, transition) + line_end(transition.comment);
  return text;
}

}  // namespace notspot
