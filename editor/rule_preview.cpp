#include "editor/rule_preview.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

#include "base/lists.h"
#include "controller/campaign.h"
#include "controller/inspect.h"
#include "controller/rules/explain.h"
#include "results/folder_layout.h"

namespace notspot::editor {
namespace {

constexpr std::size_t most_trials_listed = 200;
constexpr std::size_t most_values_offered = 200;
constexpr std::size_t most_campaigns_offered = 50;

void add_paths(const Shape& shape, const std::string& path, Json& paths) {
  if (shape.children.empty()) {
    Json values = Json::array();
    for (const std::string& value : shape.values)
      if (values.size() < most_values_offered) values.push_back(value);
    paths.push_back({{"path", path}, {"values", std::move(values)}});
  }
  for (const auto& [label, child] : shape.children)
    add_paths(child, path.empty() ? label : fmt::format("{}/{}", path, label), paths);
}

// For each rule that the scenario's `rules` stand for, the item that it comes from.
std::vector<std::size_t> items_of_rules(const Scenario& scenario) {
  std::vector<std::size_t> items;
  Scenario one_pack = scenario;
  for (std::size_t item = 0; item < scenario.rules.size(); ++item) {
    const RuleSpec& spec = scenario.rules[item];
    one_pack.rules = {spec};
    if (spec.kind == RuleSpec::Kind::pack)
      items.insert(items.end(), rules_of(one_pack).size(), item);
    else if (spec.kind != RuleSpec::Kind::definition)
      items.push_back(item);
  }
  return items;
}

// The log need not be of these rules, so the engine is fed without a planner.
class Eligibility {
 public:
  Eligibility(const CampaignResults& fresh, const std::vector<TrialFacts>& facts)
      : rules_{rules_of(fresh)}, engine_{mapped(rules_, &PlanningRule::select)} {
    const CampaignTrees trees{fresh};
    for (std::size_t trial = 0; trial < fresh.trials.size(); ++trial) {
      engine_.add_trial(trees.of(fresh.trials[trial], facts[trial], wanted_));
      names_.push_back(fresh.trials[trial].name);
    }
  }

  void take(const CampaignResults& log) {
    const CampaignTrees trees{log};
    const std::vector<Zones> zones = zones_of(log);
    for_each_record_tree(log, wanted_, [&](const Record& record, const Tree& tree) {
      const Trial& trial = log.trials.at(record.trial);
      if (record.derivation && std::ranges::count(names_, trial.name) == 0) {
        const TrialFacts facts = facts_of(log, zones.at(trial.scenario), trial);
        engine_.add_derived_trial(trees.of(trial, facts, wanted_));
        names_.push_back(trial.name);
      }
      engine_.add_record(tree);
      ++uses_[record.rule];
    });
  }

  std::size_t trials() const { return names_.size(); }

  Json rules(const std::vector<std::size_t>& items) {
    Json all = Json::array();
    for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
      all.push_back(standing_of(rule));
      all.back()["item"] = rule < items.size() ? Json(items[rule]) : Json();
    }
    return all;
  }

 private:
  Json listed(const IndexSet& trials) const {
    std::vector<std::string> names;
    trials.for_each([&](std::size_t trial) {
      if (names.size() < most_trials_listed) names.push_back(names_[trial]);
    });
    return {{"count", trials.count()}, {"names", names}};
  }

  Json standing_of(std::size_t position) {
    const PlanningRule& rule = rules_[position];
    Json conditions = Json::array();
    for (const Narrowing& step : narrowings_of(engine_, position, rule.select))
      conditions.push_back(
          {{"text", step.condition}, {"left", step.left}, {"drops", listed(step.dropped)}});
    const std::size_t uses = uses_[rule.name];
    return {{"name", rule.name},
            {"stops", rule.stops},
            {"retired", rule.max_uses && uses >= *rule.max_uses},
            {"eligible", listed(engine_.eligible(position))},
            {"conditions", std::move(conditions)},
            {"pick", rule.stops ? "" : explain_pick(engine_, position, rule.select)}};
  }

  std::vector<PlanningRule> rules_;
  RuleEngine engine_;
  WantedLabels wanted_ = [this](std::string_view label) { return engine_.looks_at(label); };
  std::vector<std::string> names_;
  std::map<std::string, std::size_t> uses_;
};

// Only the rules that made a log can say what follows it.
Json next_pick(Planner& planner, const CampaignResults* log) {
  for (std::size_t run = 0; log && run < log->records.size(); ++run) {
    try {
      retrace(planner, *log, log->records[run]);
    } catch (const InputError&) {
      return {{"departsAt", run + 1}, {"reasons", Json::array()}};
    }
  }
  Json next{{"reasons", Json::array()}};
  for (const Reason& reason : planner.explain())
    next["reasons"].push_back({{"rule", reason.rule}, {"text", reason.text}});
  if (const std::optional<RunKey> key = planner.next()) next["trial"] = planner.trial(*key).name;
  return next;
}

bool same_campaign(const CampaignResults& fresh, const CampaignResults& log) {
  const auto same_trial = [](const Trial& a, const Trial& b) {
    return a.name == b.name && a.test.path == b.test.path;
  };
  return log.strategy == fresh.strategy && log.scenario.source.text == fresh.scenario.source.text &&
         log.scenario.source.overrides == fresh.scenario.source.overrides &&
         std::ranges::equal(fresh.trials, std::span{log.trials}.first(listed_trials(log)),
                            same_trial);
}

}  // namespace

RulePreview preview_rules(const Scenario& scenario, const std::vector<TestCase>& tests, Seed seed,
                          const CampaignResults* log, Json& plan) {
  const Zones zones = find_zones(scenario.process, scenario.threshold);
  CampaignResults fresh{.scenario = scenario, .seed = log ? log->seed : seed, .strategy = "rules"};
  fresh.trials = make_trials(scenario, tests);
  const std::vector<TrialFacts> facts = facts_of(fresh, zones);
  add_paths(shape_of(fresh, facts), "", plan["paths"]);

  RulePreview preview{Campaign{scenario, zones, tests, {.seed = fresh.seed}}.warnings(),
                      !log || same_campaign(fresh, *log)};
  Eligibility eligibility{fresh, facts};
  if (log) eligibility.take(*log);
  plan["trials"] = eligibility.trials();
  plan["rules"] = eligibility.rules(items_of_rules(scenario));
  Planner planner = planner_for(fresh, zones);
  plan["next"] = next_pick(planner, log);
  return preview;
}

std::vector<std::string> past_campaigns() {
  namespace fs = std::filesystem;
  std::vector<std::pair<fs::file_time_type, std::string>> found;
  for (const char* place : {".", "notspot-out"}) {
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator{place, missing}) {
      const fs::file_time_type begun = fs::last_write_time(entry.path() / manifest_file, missing);
      if (!missing) found.emplace_back(begun, entry.path().lexically_normal());
    }
  }
  std::ranges::sort(found, std::greater{});
  std::vector<std::string> folders;
  for (const auto& [begun, folder] : found)
    if (folders.size() < most_campaigns_offered) folders.push_back(folder);
  return folders;
}

}  // namespace notspot::editor
