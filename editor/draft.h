// One version of the text being edited, with all that can be made of it.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "base/yaml/yaml.h"
#include "model/scenario.h"
#include "model/zones.h"

namespace notspot::editor {

using Json = nlohmann::json;

inline constexpr std::size_t most_drawn_steps = 5000;

struct Draft {
  Draft(std::string source, const std::string& file);

  // Throws the problem where there is no scenario.
  const Scenario& complete() const;

  std::string text;
  YamlNode root;  // Empty where the text is not YAML.
  std::optional<Scenario> scenario;
  std::optional<Diagnostic> problem;
};

// These give the types of editor/page/protocol.ts. Steps and transitions are numbered in file
// order.
Json problem_json(const Diagnostic& problem);
Json model_json(const Draft& draft);
Json zones_json(const Process& process, const Zones& zones);

// Applies a list of the page's edits, and returns the new text. Throws InputError.
std::string apply_edits(const std::string& text, const std::string& file, const Json& edits);

}  // namespace notspot::editor
