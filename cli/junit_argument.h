// --junit FILE.
#pragma once

#include <optional>
#include <string>

#include "cli/command.h"
#include "report/junit.h"

namespace notspot {

// Without the option, nothing here does anything.
class JunitArgument {
 public:
  void declare(Arguments& arguments);
  const std::optional<std::string>& file() const { return file_; }

  // Writes nothing. Throws InputError where the file cannot be written, or holds something else.
  void check(bool json) const;
  // Until the results replace it, the file says that there are none. So a job that is killed does
  // not show the pass of the one before.
  void begin(const Scenario& scenario) const;

  void write(const CampaignResults& results, const SummaryOptions& options) const;
  void write(const Scenario& scenario, const std::string& name, const Outcome& outcome,
             const std::string& details = {}) const;

 private:
  void save(const std::string& xml) const;

  std::optional<std::string> file_;
};

}  // namespace notspot
