// What runs come to. Every verdict, caveat and exit status that a command gives is worked out here.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "results/caveats.h"
#include "results/record.h"

namespace notspot {

struct Outcome {
  // Only `pass` is success, and only `fail` is the fault of the software under test.
  Verdict verdict = Verdict::none;
  std::string reason;  // One sentence, and after a pass one more for each caveat.
};

// All that an outcome needs of any number of runs, so their records need not be kept.
class OutcomeTally {
 public:
  OutcomeTally() = default;
  explicit OutcomeTally(const CampaignResults& results);

  void add(const Judgement& judgement, const Expectations& expect);
  // Notes only what a run put to the test.
  void witness(const Judgement& judgement);

  // `sure_of_outages` says that each run had one, whatever it measured.
  Outcome outcome(const Expectations& expect, Ending ending, bool sure_of_outages) const;
  const Caveats& caveats() const { return caveats_; }

 private:
  std::map<Verdict, std::size_t> verdicts_;
  std::size_t runs_ = 0;
  std::set<Cause> causes_;
  std::set<Check> judged_;
  bool had_outage_ = false;
  Caveats caveats_;
};

Outcome outcome_of(const CampaignResults& results);
// Of a run that was made again. What its campaign's other runs put to the test counts for it too.
Outcome outcome_of_replay(const CampaignResults& results, const Record& again);
// Of a history that no campaign planned.
Outcome outcome_of_history(const Judgement& judgement, const Expectations& expect);
// Of campaigns, each of which must pass.
Verdict verdict_of_campaigns(const std::set<Verdict>& verdicts, bool stopped);

// Those of the runs, and those of a campaign that left something untried. `uncovered` names the
// criterion's items that no run covered, if the caller knows them.
Caveats campaign_caveats(const CampaignResults& results,
                         std::optional<std::vector<std::string>> uncovered = {});
// The same, each with its remedy as the hint.
std::vector<Diagnostic> caveats_of(const CampaignResults& results);

}  // namespace notspot
