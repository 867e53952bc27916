#include "cli/junit_argument.h"

#include <fstream>

#include "base/system/files.h"
#include "base/system/output_target.h"
#include "cli/output_file.h"

namespace notspot {
namespace {

// What is written to one is added, and replaces nothing.
bool is_stream(const std::filesystem::path& file) {
  return is_other(status(file)) || output_target(file).descriptor;
}

}  // namespace

void JunitArgument::declare(Arguments& arguments) {
  arguments.option("--junit", "FILE", file_, "Also write the results as JUnit XML");
}

void JunitArgument::check(bool json) const {
  if (!file_) return;
  claim_output({"--junit", *file_, {}, json, /*makes_folders=*/true});
  if (is_stream(*file_)) return;
  std::string start(1024, '\0');
  std::ifstream old{*file_};
  old.read(start.data(), std::ssize(start));
  if (old.gcount() > 0 && start.find("<testsuite") == std::string::npos)
    throw InputError{{*file_},
                     "this file holds something other than JUnit XML",
                     "name another file with --junit, such as junit.xml"};
}

void JunitArgument::begin(const Scenario& scenario) const {
  if (!file_ || is_stream(*file_)) return;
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
