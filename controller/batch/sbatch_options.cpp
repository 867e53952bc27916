#include "controller/batch/sbatch_options.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/text/text.h"

namespace notspot {
namespace {

enum class SbatchRole { array, clusters, ours, needless, no_job };

struct KnownSbatchOption {
  std::string_view name;
  char letter = 0;
  SbatchRole role;
  const char* hint = "leave it out";
};

constexpr std::array<KnownSbatchOption, 12> known_sbatch_options{{
    {"array", 'a', SbatchRole::array},
    {"clusters", 'M', SbatchRole::clusters},
    {"job-name", 'J', SbatchRole::ours, "the job is found by its name; --comment can label it"},
    {"output", 'o', SbatchRole::ours, "the tasks' output is in slurm/round-N/"},
    {"chdir", 'D', SbatchRole::ours, "the tasks work in slurm/round-N/"},
    {"wait", 'W', SbatchRole::needless},
    {"quiet", 'Q', SbatchRole::needless},
    {"test-only", 0, SbatchRole::no_job, "--dry-run counts the runs, and submits nothing"},
    {"wrap", 0, SbatchRole::no_job},
    {"help", 'h', SbatchRole::no_job},
    {"usage", 'u', SbatchRole::no_job},
    {"version", 'V', SbatchRole::no_job},
}};

// sbatch also takes the beginning of a name.
bool names_option(std::string_view word, const KnownSbatchOption& known) {
  if (!word.starts_with("--")) return word[1] == known.letter;
  const std::string_view name = word.substr(2, word.find('=') - 2);
  return name.size() > 1 && known.name.starts_with(name);
}

std::string value_of_option(const std::string& word) {
  if (!word.starts_with("--")) return word.substr(2);
  return word.find('=') == std::string::npos ? "" : word.substr(word.find('=') + 1);
}

void read_array_option(const std::string& word, SbatchOptions& options) {
  const std::string value = value_of_option(word);
  const std::size_t mark = std::min(value.find('%'), value.size());
  options.throttle = value.substr(mark);
  if (value.empty() || options.throttle.size() == 1 ||
      options.throttle.find_first_not_of("0123456789", 1) != std::string::npos)
    throw InputError{{"--sbatch"},
                     fmt::format("'{}' gives no number of tasks to run at once", printable(word)),
                     "write it as in --sbatch=--array=%10"};
  if (mark > 0)
    options.warnings.push_back(
        {{"--sbatch"},
         fmt::format("the range in '{}' is left out", printable(word)),
         "--tasks sets the array's size; --sbatch=--array=%10 lets ten tasks run at once"});
}

}  // namespace

SbatchOptions read_sbatch_options(const std::vector<std::string>& options) {
  SbatchOptions read;
  for (const char* name : {"SBATCH_CLUSTERS", "SLURM_CLUSTERS"})
    if (const char* value = std::getenv(name)) read.clusters = value;
  for (const std::string& word : options) {
    const std::string shown = "'" + printable(word) + "'";
    if (!word.starts_with('-') || word == "-" || word == "--")
      throw InputError{{"--sbatch"},
                       shown + " is no option",
                       "give each as one word, as in --sbatch=--time=2:00:00"};
    const auto* known = std::ranges::find_if(
        known_sbatch_options, [&](const auto& option) { return names_option(word, option); });
    if (known == known_sbatch_options.end()) {
      read.passed_on.push_back(word);
      continue;
    }
    switch (known->role) {
      case SbatchRole::array: read_array_option(word, read); break;
      case SbatchRole::clusters:
        read.clusters = value_of_option(word);
        read.passed_on.push_back(word);
        break;
      case SbatchRole::ours:
        read.warnings.push_back({{"--sbatch"}, shown + " is left out", known->hint});
        break;
      case SbatchRole::needless: break;
      case SbatchRole::no_job:
        throw InputError{{"--sbatch"}, "with " + shown + " no campaign would run", known->hint};
    }
  }
  return read;
}

}  // namespace notspot
