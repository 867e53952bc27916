// Chooses where a sketch starts and ends, and says so wherever that took a guess.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "importers/sketch.h"

namespace notspot {

struct EndpointClues {
  // Each is empty, or the steps that the input marks. Of several starts, the first in `starts`
  // is taken, or else the one of `initials` that leads to most steps.
  std::vector<StepId> starts;
  std::vector<StepId> initials;
  std::vector<StepId> ends;
  std::vector<std::size_t> sheets;   // By StepId, if any. Earlier sheets have the first say.
  std::vector<std::string> aliases;  // By StepId, if any: what else the user may call a step.
};

// What the user asked for.
struct EndpointOptions {
  std::optional<std::string> start;
  std::optional<std::string> ends;  // With commas between them.
};

// Empty where there was no doubt.
struct EndpointCandidates {
  std::vector<std::string> starts;
  std::vector<std::string> ends;
};

// Leaves a sketch in which the start leads to an end. Throws InputError where `options` name an
// unknown step or rule that out.
EndpointCandidates settle_endpoints(Sketch& sketch, const EndpointClues& clues,
                                    const EndpointOptions& options, const std::string& file,
                                    std::vector<Diagnostic>& warnings);

// 'a', 'b' and 3 more
std::string quoted_names(const std::vector<std::string>& names, std::size_t most);

}  // namespace notspot
