// What a campaign leaves behind.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "history/judgement.h"
#include "model/random.h"
#include "model/trial.h"

namespace notspot {

// One run of one trial: an entry of the log.
struct Record {
  std::size_t number = 0;  // From 1.
  std::size_t trial = 0;   // Its position in CampaignResults::trials.
  std::string name;
  std::string rule;  // The rule or strategy that picked it.
  Seed seed = 0;
  Judgement judgement;
  std::string error;                 // Why the verdict is `error`.
  std::vector<std::string> covered;  // Nothing for a run that ended in an error.
  double percent = 0;                // Of the criterion's items, covered up to this record.
  Duration execution{};              // Simulated.
  std::string history;               // A path relative to the result folder.
};

enum class Ending { unfinished, exhausted, budget, fail_fast, interrupted };

struct CampaignResults {
  std::filesystem::path folder;
  Scenario scenario;
  Seed seed = 1;
  std::string strategy;
  std::vector<Trial> trials;
  std::vector<Record> records;
  Ending ending = Ending::unfinished;
};

}  // namespace notspot
