// Trials and records as rules see them. Times are in seconds.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/formats/tree.h"
#include "controller/rules/lint.h"
#include "controller/trial_facts.h"
#include "model/written_suite.h"
#include "results/record.h"

namespace notspot {

// Whether a child of the root is worth making. Those that cost little are made anyway.
using WantedLabels = std::function<bool(std::string_view label)>;

inline bool every_label(std::string_view /*label*/) { return true; }

class TrialTrees {
 public:
  // The scenario must outlive this.
  explicit TrialTrees(const Scenario& scenario);

  Tree of(const Trial& trial, const TrialFacts& facts,
          const WantedLabels& wanted = every_label) const;

 private:
  void add_variation(Tree& tree, const Variation& variation) const;

  const Scenario& scenario_;
  const Process& process_;
  std::shared_ptr<const WrittenSuite> written_;
  std::vector<std::string> varied_keys_;
};

Tree record_tree(const Record& record, const Expectations& expect,
                 const std::vector<std::string>& related_names,
                 const WantedLabels& wanted = every_label);

// For a campaign of any number of scenarios, whose results must outlive this.
class CampaignTrees {
 public:
  explicit CampaignTrees(const CampaignResults& results);

  Tree of(const Trial& trial, const TrialFacts& facts,
          const WantedLabels& wanted = every_label) const;
  Tree of(const Record& record, const std::vector<std::string>& related_names,
          const WantedLabels& wanted = every_label) const;

 private:
  const CampaignResults& results_;
  std::vector<TrialTrees> by_scenario_;
};

// Every label that these trees can have, and the values where they are always the same few.
Shape shape_of_trees();
void add_property_labels(Shape& trees, const Expectations& expect);
void add_energy_labels(Shape& trees, const Scenario& scenario);

}  // namespace notspot
