// The defects that a campaign could find, and what each run showed of them.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace notspot {

// By where it acts. Inside is a step of a zone that is neither an entry nor an exit.
enum class DefectKind { pair, entry, exit, inside, step, anywhere };

inline const std::vector<std::string> defect_kind_names{"pair",   "entry", "exit",
                                                        "inside", "step",  "anywhere"};

inline std::string_view to_string(DefectKind kind) {
  return defect_kind_names.at(static_cast<std::size_t>(kind));
}

struct DefectFacts {
  std::string name;
  DefectKind kind = DefectKind::anywhere;
  std::string yaml;  // The item of `app.faults` that switches it on.
};

// Defects are positions among the campaign's.
struct DefectOutcome {
  std::vector<std::size_t> met;              // The trial has an outage at their places.
  std::map<std::size_t, std::string> found;  // For the first time, each with a check that shows it.
  bool fails_anyway = false;                 // No check that failed passes without the defects.
  bool untried = false;                      // A simulation that this needed could not be run.
};

}  // namespace notspot
