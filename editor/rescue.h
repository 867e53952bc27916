// Copies of unsaved changes: `model.unsaved-1.yaml` for `model.yaml`, with suites of its own.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace notspot::editor {

// Beside the scenario, or else in the temporary folder. Throws std::system_error.
std::filesystem::path write_rescued_copy(const std::filesystem::path& scenario,
                                         const std::string& text);
// Those beside it.
std::set<std::filesystem::path> rescued_copies(const std::filesystem::path& scenario);
// Whether the scenario, or any of its suites, was written later than the copy.
bool was_saved_after(const std::filesystem::path& scenario, const std::filesystem::path& copy);
void remove_rescued_copy(const std::filesystem::path& copy);

}  // namespace notspot::editor
