#include "results/batch/study.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/lists.h"
#include "base/text/text.h"

namespace notspot {

bool keeps(Keep keep, Verdict verdict) {
  return keep == Keep::all ||
         (keep == Keep::failures && verdict != Verdict::pass && verdict != Verdict::none);
}

std::size_t Study::point_count() const {
  std::size_t count = 1;
  for (const Axis& axis : axes) count *= axis.size();
  return count;
}

std::string scenario_key(const std::string& key) {
  if (key == "scenario" || key == "strategy" || key == "budget" || key == "suite") return {};
  return key == "algorithm" ? "generator.algorithm" : key;
}

Point point_at(const Study& study, std::size_t index) {
  Point point;
  point.swept.resize(study.axes.size());
  for (std::size_t axis = study.axes.size(); axis-- > 0;) {
    point.swept[axis] = study.axes[axis][index % study.axes[axis].size()];
    index /= study.axes[axis].size();
  }
  std::vector<Setting> settings = study.fixed;
  settings.insert(settings.end(), point.swept.begin(), point.swept.end());
  // So `app` comes before `app.sample`, which it would otherwise undo.
  std::ranges::stable_sort(settings, {}, [](const Setting& s) { return scenario_key(s.key); });

  const StudyScenario* scenario = &study.scenarios.front();
  for (const Setting& setting : settings) {
    if (setting.key == "scenario")
      scenario = &*std::ranges::find(study.scenarios, setting.yaml, &StudyScenario::name);
    else if (setting.key == "strategy")
      point.strategy = setting.yaml;
    else if (setting.key == "budget")
      point.budget = std::stoull(setting.yaml);
    else if (setting.key == "suite")
      point.suite = setting.yaml == "generated" ? "" : setting.yaml;
    else
      point.source.overrides.push_back(scenario_key(setting.key) + "=" + setting.yaml);
  }
  point.scenario = scenario->name;
  point.source.file = scenario->file;
  point.source.text = scenario->text;
  const std::string overrides = joined(point.source.overrides, "\n");
  for (const auto& [name, text] : scenario->attached)
    if (scenario->text.find(name) != std::string::npos || overrides.find(name) != std::string::npos)
      point.source.attached.emplace(name, text);
  point.identity = derive_seed(study.generate_only,
                               fmt::format("{}\n{}\n{}\n{}\n{}", scenario->name, scenario->digest,
                                           point.strategy, point.budget.value_or(0), overrides));
  if (!point.suite.empty()) point.identity = derive_seed(point.identity, point.suite);
  for (const Located<std::string>& fault : study.scatter.faults)
    point.identity = derive_seed(point.identity, fault.value);
  for (const auto& [kind, count] : study.scatter.counts)
    point.identity = derive_seed(point.identity, to_string(kind), count);
  return point;
}

std::string describe_point(const Point& point) {
  const auto parts = mapped(point.swept, [](const Setting& s) { return s.key + "=" + s.label; });
  return parts.empty() ? point.scenario : joined(parts);
}

std::string campaign_id(const Point& point, Seed seed) {
  return fmt::format("{}-{}", digest_text(point.identity), seed);
}

std::string digest_text(Seed digest) { return fmt::format("{:016x}", digest); }

}  // namespace notspot
