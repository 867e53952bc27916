#include "controller/inspect.h"

#include <fmt/core.h>

#include "model/variation_text.h"

namespace notspot {

void retrace(Planner& planner, const CampaignResults& logged, const Record& record) {
  const std::optional<RunKey> next = planner.next();
  if (!next || planner.trial(*next).name != record.name ||
      planner.record(record).rule != record.rule)
    throw InputError{{logged.folder.string()},
                     fmt::format("the rules no longer pick run {} as it was logged", record.number),
                     "a pack, or notspot itself, has changed since"};
}

std::vector<Explanation> explain_campaign(const CampaignResults& results,
                                          const std::function<bool(const Record&)>& wanted) {
  CampaignResults again = without_runs(results);
  Planner planner =
      planner_for(again, find_zones(again.scenario.process, again.scenario.threshold));
  std::vector<Explanation> explanations;
  for (const Record& record : results.records) {
    if (wanted(record)) explanations.push_back({&record, planner.explain()});
    retrace(planner, results, record);
  }
  if (!planner.next()) explanations.push_back({nullptr, planner.explain()});
  return explanations;
}

Shape shape_of(const CampaignResults& results, const std::vector<TrialFacts>& facts) {
  Shape shape = shape_of_trees();
  for (const Scenario* scenario : scenarios_of(results)) {
    add_property_labels(shape, scenario->expect);
    add_energy_labels(shape, *scenario);
  }
  const CampaignTrees trees{results};
  for (std::size_t trial = 0; trial < results.trials.size(); ++trial)
    shape.add(trees.of(results.trials[trial], facts[trial]), true);
  shape.at("log/name").values = shape.at("tc/id").values;
  if (!results.further.empty()) shape.at("log/scenario") = shape.at("tc/scenario");
  return shape;
}

void admit_derived_trials(Shape& trees) {
  for (const std::string& key : vary_key_names()) trees.at("tc/variation").at(key);
  for (auto& [label, child] : trees.at("tc/variation").children) child.values.clear();
  for (const char* path : {"tc/id", "tc/parent", "log/name"}) trees.at(path).values.clear();
}

void for_each_record_tree(const CampaignResults& results, const WantedLabels& wanted,
                          const std::function<void(const Record&, const Tree&)>& visit) {
  const CampaignTrees trees{results};
  std::map<std::string, IndexSet> related_by_rule;
  for (const Record& record : results.records) {
    std::vector<std::string> names;
    if (wanted("relatedtestcases")) {
      IndexSet& related = related_by_rule[record.rule];
      related.resize(results.trials.size());
      for (const TrialRange& range : record.related_changes)
        for (std::size_t trial = range.first; trial <= range.last && trial < related.size();
             ++trial)
          related.set(trial, !related.contains(trial));
      related.for_each([&](std::size_t trial) { names.push_back(results.trials[trial].name); });
    }
    visit(record, trees.of(record, names, wanted));
  }
}

}  // namespace notspot
