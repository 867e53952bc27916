// Reads a study file, with its scenarios. Everything here throws InputError.
#pragma once

#include <filesystem>

#include "base/yaml/yaml.h"
#include "model/keys/shapes.h"
#include "results/batch/study.h"

namespace notspot {

// Leaves `inputs` empty: see study_inputs.h.
Study read_study(const std::filesystem::path& file);

// The node as one line of YAML, which reads back the same.
std::string flow_yaml(const YamlNode& node);

// An error that a point's scenario gave, pointing into the study where the cause stands there.
InputError error_in_study(const Study& study, const Point& point, Diagnostic diagnostic);

namespace shapes {
extern const ValueShape study;
}  // namespace shapes

}  // namespace notspot
