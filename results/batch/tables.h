// What a batch's folder holds so far, and the tables made of it.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "results/batch/batch_folder.h"
#include "results/batch/journal.h"

namespace notspot {

struct BatchSurvey {
  std::vector<bool> finished;  // By campaign.
  // The unfinished campaigns, and those in which the harness failed: that may have been bad luck.
  std::vector<std::size_t> to_do;
  // Over the finished campaigns:
  std::size_t done = 0;
  std::size_t runs = 0;
  std::size_t failed = 0;
  std::size_t errors = 0;
  std::size_t without_tests = 0;
  std::set<Verdict> verdicts;  // Of those that had something to run.
  std::set<std::string> measured;
  std::set<std::string> builds;
  std::set<std::string> checks;
  // The runs of unfinished campaigns count for these two as well, and for `runs`, `failed` and
  // `errors`.
  Caveats caveats;
  Verdict verdict = Verdict::none;
};

BatchSurvey survey_batch(const Study& study, const std::filesystem::path& folder);

// The CSV files and the database, for the finished campaigns, in the order of the study. It holds
// one row at a time. Throws std::runtime_error.
void write_tables(const Study& study, const Versions& versions, const BatchSurvey& survey,
                  const std::filesystem::path& folder);

}  // namespace notspot
