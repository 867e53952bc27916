// The places outside the process that name a step.
#pragma once

#include <string>

#include "base/yaml/yaml_edit.h"

namespace notspot::editor {

// In placed defects, properties and rules. A rule that cannot be parsed stays as it is.
void rename_mentions(YamlEditor& yaml, const std::string& step, const std::string& name);

// The same in "a -> b" or "a -> b (id) -> c".
std::string renamed_in_arrows(const std::string& arrows, const std::string& step,
                              const std::string& name);

}  // namespace notspot::editor
