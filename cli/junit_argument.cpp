#include "cli/junit_argument.h"

#include <unistd.h>

#include <fstream>

#include "model/files.h"

namespace notspot {

void JunitArgument::declare(Arguments& arguments) {
  arguments.option("--junit", "FILE", file_, "Also write the results as JUnit XML");
}

void JunitArgument::check() const {
  if (!file_) return;
  if (file_->empty()) throw InputError{{"--junit"}, "the file's name is empty"};
  const std::filesystem::path file = std::filesystem::absolute(*file_);
  const std::string hint = "name another file with --junit, such as junit.xml";
  std::error_code unknown;
  if (is_directory(file, unknown) || !file.has_filename())
    throw InputError{{*file_}, "this is a folder", hint};
  if (is_regular_file(file, unknown)) {
    std::string start(1024, '\0');
    std::ifstream old{file};
    old.read(start.data(), std::ssize(start));
    if (old.gcount() > 0 && start.find("<testsuite") == std::string::npos)
      throw InputError{{*file_}, "this file holds something other than JUnit XML", hint};
  } else if (exists(file, unknown)) {
    return;  // A device or a pipe.
  }
  std::filesystem::path folder = file.parent_path();
  while (!exists(folder, unknown)) folder = folder.parent_path();
  if (!is_directory(folder, unknown) || access(folder.c_str(), W_OK) != 0)
    throw InputError{{*file_}, "this file cannot be written", hint};
}

void JunitArgument::begin(const Scenario& scenario) const {
  if (!file_ || std::filesystem::is_other(std::filesystem::status(*file_))) return;
  write(scenario, "campaign", {Verdict::inconc, "notspot was stopped before it had a verdict."});
}

void JunitArgument::write(const CampaignResults& results, const SummaryOptions& options) const {
  if (file_) save(campaign_junit(results, options));
}

void JunitArgument::write(const Scenario& scenario, const std::string& name, const Outcome& outcome,
                          const std::string& details) const {
  if (file_) save(outcome_junit(scenario.name, name, outcome, details));
}

void JunitArgument::save(const std::string& xml) const {
  const std::filesystem::path file = std::filesystem::absolute(file_.value_or(""));
  create_directories(file.parent_path());
  write_file_atomically(file, xml);
}

}  // namespace notspot
