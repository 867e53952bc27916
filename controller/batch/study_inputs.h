// The files besides the scenarios that a study's results depend on.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "results/batch/study.h"

namespace notspot {

// Each with a digest of its content, by its path from the study's folder. Any value that names a
// file counts, whatever its key, and so does all that `files` names. Nothing in `out` does.
std::map<std::string, std::string> study_inputs(const Study& study,
                                                const std::filesystem::path& out);

// Notices an input that is edited while the batch runs.
class InputWatch {
 public:
  InputWatch(const Study& study, std::filesystem::path out) : study_{study}, out_{std::move(out)} {}

  // Call it before a result is kept. Throws std::runtime_error.
  void check();

 private:
  const Study& study_;
  std::filesystem::path out_;
  std::map<std::string, Seed> stamps_;
};

}  // namespace notspot
