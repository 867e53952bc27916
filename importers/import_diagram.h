// Makes a scenario of a diagram.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "importers/diagram.h"
#include "importers/endpoints.h"
#include "importers/sketch.h"

namespace notspot {

struct ImportOptions {
  EndpointOptions endpoints;
  std::vector<std::string> outages;  // Each "PATTERN=P"; later ones win.
  std::optional<std::string> page;   // Its name, or its number from 1.
};

struct ImportedDiagram {
  Sketch sketch;
  EndpointCandidates candidates;
  std::vector<Diagnostic> warnings;
};

// `file` is for messages, and names a diagram that has no name. Throws InputError.
ImportedDiagram import_diagram(Diagram diagram, const ImportOptions& options,
                               const std::string& file);

}  // namespace notspot
