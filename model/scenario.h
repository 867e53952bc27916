// Everything that a scenario file says, with its defaults filled in.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/app_settings.h"
#include "model/device.h"
#include "model/expectations.h"
#include "model/field/site.h"
#include "model/generator_settings.h"
#include "model/process.h"
#include "model/rule_spec.h"
#include "model/variation.h"

namespace notspot {

inline constexpr int scenario_format = 1;

enum class OutageMode { zones, sampled, both, field };

// What a scenario was read from: enough to read it again.
struct ScenarioSource {
  std::string file;
  std::string text;
  std::vector<std::string> overrides;           // Each "a.b=VALUE", in the order given.
  std::map<std::string, std::string> attached;  // The texts of its traces and routes, by name.
};

struct Ttcn3Suite;

struct Scenario {
  std::string name;
  double threshold = 0.5;
  Criterion criterion = Criterion::all_border_pairs;
  GeneratorSettings generator;
  std::vector<Device> devices;  // At least one has no link.
  Process process;
  std::shared_ptr<const Ttcn3Suite> ttcn3;  // Where there is one, the process is empty.
  OutageMode outages = OutageMode::zones;
  Duration burst = std::chrono::seconds{5};
  Duration recover = std::chrono::minutes{3};
  AppSettings app;
  ProgramSettings programs;
  Expectations expect;
  Vary vary;
  std::vector<RuleSpec> rules;  // Empty for the default rules.
  ScenarioSource source;
  Site site;
  std::set<std::string, std::less<>> logged_events;  // Of those that the harness logs on request.
  Criteria more_criteria;                            // Those after the first.
};

Criteria criteria_of(const Scenario& scenario);
void set_criteria(Scenario& scenario, const Criteria& criteria);

}  // namespace notspot
