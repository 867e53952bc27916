// A scenario's suites as files in a folder beside it: `model.suites/` for `model.yaml`.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "editor/suites.h"

namespace notspot::editor {

// The bytes of each, by its name.
using SuiteFiles = std::map<std::string, std::string>;

std::filesystem::path suites_folder(const std::filesystem::path& scenario);

// A file that cannot be read is there, and empty.
SuiteFiles read_suite_files(const std::filesystem::path& scenario);
// Throws std::system_error.
void write_suite_file(const std::filesystem::path& scenario, const HeldSuite& suite);
// Takes the folder too, once that is empty.
void remove_suite_file(const std::filesystem::path& scenario, const std::string& name);

// A step to a line, and nothing that changes unless the suite does.
std::string suite_file_text(const HeldSuite& suite);
// Needs no scenario, which may have a problem just now. Throws InputError that names `file`.
HeldSuite suite_from_file(const std::string& file, const std::string& bytes);

}  // namespace notspot::editor
