// Imports text as the command does, and shows the result in a form that is easy to compare.
#pragma once

#include <algorithm>
#include <catch2/catch.hpp>
#include <string>
#include <vector>

#include "base/text/text.h"
#include "importers/formats.h"
#include "importers/import_diagram.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {

using Texts = std::vector<std::string>;

inline Texts in_order(Texts texts) {
  std::sort(texts.begin(), texts.end());
  return texts;
}

struct Imported {
  Scenario scenario;  // As read back from the YAML.
  EndpointCandidates candidates;
  std::string warnings;

  const Process& process() const { return scenario.process; }
  const Step& step(const std::string& name) const {
    return process().steps[step_named(process(), name)];
  }
  std::string device(const std::string& name) const {
    return scenario.devices[step(name).device].name;
  }
  std::string start() const { return process().steps[process().start].name; }
  Texts ends() const { return in_order(step_names(process(), process().ends)); }
  // Each "from>to", with ":label" where it has one.
  Texts arrows() const {
    Texts all;
    for (const Transition& way : process().transitions) {
      all.push_back(process().steps[way.from].name + ">" + process().steps[way.to].name +
                    (way.label.empty() ? "" : ":" + way.label));
    }
    return in_order(all);
  }
};

inline Imported imported(const std::string& text, const ImportOptions& options = {}) {
  const Source source{"d", text};
  const ImportedDiagram result =
      import_diagram(format_of(source).read_diagram(source), options, "d");
  std::string warnings;
  for (const Diagnostic& warning : result.warnings)
    warnings += to_string(warning, "warning") + "\n";
  return {scenario_from(scenario_yaml(result.sketch)), result.candidates, warnings};
}

inline std::string import_error(const std::string& text, const ImportOptions& options = {}) {
  return error_from([&] { imported(text, options); });
}

}  // namespace notspot::testing
