// A study: scenarios, what to sweep, and seeds. Each point and seed is one campaign.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/random.h"
#include "history/judgement.h"
#include "model/scenario.h"
#include "results/batch/defect_facts.h"

namespace notspot {

// Whose histories stay on disk. Each includes those before it.
enum class Keep { none, failures, all };

inline const std::vector<std::string> keep_names{"none", "failures", "all"};

bool keeps(Keep keep, Verdict verdict);

struct StudyScenario {
  std::string name;  // As the study gives it.
  std::string file;
  std::string text;
  std::string digest;  // Of its content, whatever the comments and the layout.
  std::map<std::string, std::string> attached;  // The traces and routes of all its points.
};

// One value of a key.
struct Setting {
  std::string key;
  std::string yaml;   // On one line.
  std::string label;  // What the tables call the value.
  Location where;

  // Whether the study gave the label, which is otherwise the value itself.
  bool is_labelled() const { return label != yaml && '"' + label + '"' != yaml; }
};

using Axis = std::vector<Setting>;  // Each value of one key. Never empty.

// Defects to place over each model, by the campaign's seed. With no counts there are none.
struct Scatter {
  std::vector<Located<std::string>> faults;
  std::map<DefectKind, std::size_t> counts;
};

struct Study {
  std::string name;
  std::string text;
  std::vector<StudyScenario> scenarios;
  std::vector<Setting> fixed;  // What every point has.
  std::vector<Axis> axes;      // The last changes fastest. A list of scenarios is the first.
  std::vector<Seed> seeds{1};
  Keep keep = Keep::failures;
  bool generate_only = false;
  // The other files that the scenarios name, relative to the study, each with its digest.
  std::map<std::string, std::string> inputs;
  std::filesystem::path folder;  // The study's own, absolute.
  std::string file;              // Its name there.
  Scatter scatter;

  std::size_t point_count() const;
  // Campaigns count from 0, seed by seed within each point.
  std::size_t campaign_count() const { return point_count() * seeds.size(); }
  std::size_t point_of(std::size_t campaign) const { return campaign / seeds.size(); }
  Seed seed_of(std::size_t campaign) const { return seeds[campaign % seeds.size()]; }
};

// One value from each axis.
struct Point {
  std::vector<Setting> swept;
  std::string scenario;  // StudyScenario::name.
  ScenarioSource source;
  std::string strategy = "rules";
  std::optional<std::size_t> budget;
  Seed identity = 0;  // Differs wherever the results could.
  std::string suite;  // A saved one, relative to the study. Empty where it is generated.
};

Point point_at(const Study& study, std::size_t index);
// The scenario key that a study's key stands for; empty for one that is no scenario's.
std::string scenario_key(const std::string& key);
// "threshold=0.3, criterion=each-border-once"
std::string describe_point(const Point& point);
// Names the campaign's folder. It stays the same as a sweep is widened or put in another order.
std::string campaign_id(const Point& point, Seed seed);

// Sixteen hexadecimal digits.
std::string digest_text(Seed digest);

}  // namespace notspot
