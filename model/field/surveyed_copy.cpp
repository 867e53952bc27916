#include "model/field/surveyed_copy.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/yaml/yaml_edit.h"
#include "model/field/field_files.h"

namespace notspot {
namespace {

std::filesystem::path real_folder_of(const std::filesystem::path& file) {
  return std::filesystem::weakly_canonical(std::filesystem::absolute(file).parent_path());
}

void move_file_names(const Scenario& scenario, const std::filesystem::path& copy,
                     YamlEditor& editor) {
  std::set<std::string> devices;
  std::vector<YamlPath> owners;
  for (const Device& device : scenario.devices) {
    if (!devices.insert(declared_name(device)).second) continue;
    if (device.route) owners.push_back({"devices", declared_name(device), "route"});
    if (device.link && device.link->trace)
      owners.push_back({"devices", declared_name(device), "link", "trace"});
  }
  for (const Step& step : scenario.process.steps)
    if (step.route) owners.push_back({"process", "steps", step.name, "route"});

  // All are read before any is changed, since an anchor may share one.
  std::vector<std::pair<YamlPath, std::filesystem::path>> names;
  for (const YamlPath& owner : owners) {
    for (const std::string key : {"", "file", "up", "down"}) {
      YamlPath path = owner;
      if (!key.empty()) path.emplace_back(key);
      const YamlNode* name = editor.find(path);
      if (name && name->kind == YamlNode::Kind::scalar && !name->text.starts_with('/'))
        names.emplace_back(path, path_beside(scenario.source, name->text));
    }
  }
  for (const auto& [path, file] : names) {
    const std::filesystem::path moved =
        (real_folder_of(file) / file.filename()).lexically_relative(real_folder_of(copy));
    editor.set(path, yaml_scalar(moved.string()));
  }
}

}  // namespace

double rounded_outage(double share) {
  if (share <= 0 || share >= 1) return share;
  return std::clamp(std::round(share * 1000), 1.0, 999.0) / 1000;
}

std::string surveyed_copy(const Scenario& scenario, const std::vector<SurveyedStep>& surveyed,
                          const std::filesystem::path& copy) {
  YamlEditor editor{scenario.source.text, scenario.source.file};
  for (const SurveyedStep& measured : surveyed) {
    const Step& step = scenario.process.steps[measured.step];
    if (step.where.line == 0) continue;  // An override made it.
    editor.set({"process", "steps", step.name, "outage"},
               fmt::format("{}", rounded_outage(measured.outage)));
  }
  if (!in_same_folder(scenario.source.file, copy)) move_file_names(scenario, copy, editor);
  return editor.text();
}

bool in_same_folder(const std::filesystem::path& a, const std::filesystem::path& b) {
  return real_folder_of(a) == real_folder_of(b);
}

}  // namespace notspot
