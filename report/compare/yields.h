// What suites found of placed defects, and at what cost.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "report/compare/comparison.h"
#include "report/compare/statistics.h"

namespace notspot {

// Of one model and seed. Where each set of faults has a campaign of its own, the defects are those
// of all, and the costs are those of one.
struct Yield {
  double steps = 0;  // That were run.
  double hours = 0;  // Simulated.
  std::vector<ComparedDefect> defects;

  double found() const;
  // No value where it has no such defect.
  std::optional<double> share_found(std::optional<DefectKind> kind = {}) const;
  std::optional<double> share_met(DefectKind kind) const;
};

using YieldMeasure = std::function<std::optional<double>(const Yield&)>;

// The yields of one way to make suites, by the unit over which intervals are taken: the model, or
// with only one, the seed.
class Yields {
 public:
  Yields(const Campaigns& campaigns, bool by_model);

  // Each unit gives the mean over its seeds. It may be empty.
  Sample sample(const YieldMeasure& measure) const;
  // This less the other, for each unit that both have.
  Sample differences(const Yields& other, const YieldMeasure& measure) const;

 private:
  std::map<std::string, double> by_unit(const YieldMeasure& measure) const;

  std::map<std::string, std::vector<Yield>> units_;
};

struct NamedMeasure {
  std::string key;
  std::string title;
  YieldMeasure of;
  bool percent = false;

  // As a sentence or a figure has it: "12.5", "87%".
  std::string briefly(double value) const;
};

extern const NamedMeasure steps_run, hours_simulated, share_of_defects, found_per_steps,
    found_per_hour;
NamedMeasure share_of_kind(DefectKind kind);

// A criterion, with any other factors, at the algorithm that gave its shortest suites.
struct Contender {
  std::vector<std::string> labels;
  std::string name;
  std::string criterion;  // Whatever its label.
  std::string context;    // The other factors, which must be equal for a comparison.
  std::string algorithm;
  Campaigns campaigns;
  Yields yields;

  bool knows_zones() const;
};

}  // namespace notspot
