#include "cli/sketch_output.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/lists.h"
#include "base/system/files.h"
#include "base/text/text.h"
#include "model/scenario_reader.h"

namespace notspot {

Scenario save_scenario(const std::string& file, const std::string& text) {
  if (text.size() > default_file_limit) {
    throw InputError{
        {file},
        fmt::format("the scenario would be over the limit of {} MiB", default_file_limit >> 20)};
  }
  Scenario scenario = parse_scenario({file, text});
  write_file_atomically(file, text);
  return scenario;
}

std::string scenario_summary(const Scenario& scenario) {
  const Process& process = scenario.process;
  return fmt::format("Wrote {}: {} and {}.\n  start:   {}\n  ends:    {}\n  devices: {}\n",
                     printable(scenario.source.file), counted(process.steps.size(), "step"),
                     counted(process.transitions.size(), "transition"),
                     process.steps[process.start].name,
                     abridged(step_names(process, process.ends), 8),
                     abridged(mapped(scenario.devices, &Device::name), 8));
}

void add_scenario_json(nlohmann::ordered_json& document, const Scenario& scenario,
                       const EndpointCandidates& candidates,
                       const std::vector<Diagnostic>& warnings) {
  const Process& process = scenario.process;
  document["steps"] = process.steps.size();
  document["transitions"] = process.transitions.size();
  document["start"] = process.steps[process.start].name;
  document["ends"] = step_names(process, process.ends);
  document["start_candidates"] = candidates.starts;
  document["end_candidates"] = candidates.ends;
  document["warnings"] =
      mapped(warnings, [](const Diagnostic& warning) { return to_string(warning, "warning"); });
}

}  // namespace notspot
