#include "editor/rescue.h"

#include <fmt/core.h>

#include "base/system/files.h"
#include "editor/suite_files.h"

namespace notspot::editor {

namespace fs = std::filesystem;

namespace {

std::string name_of_copy(const fs::path& scenario, std::string_view number) {
  return fmt::format("{}.unsaved-{}{}", scenario.stem().string(), number,
                     scenario.extension().string());
}

}  // namespace

fs::path write_rescued_copy(const fs::path& scenario, const std::string& text) {
  const auto copy_into = [&](const fs::path& folder) {
    for (int n = 1;; ++n) {
      fs::path copy = folder / name_of_copy(scenario, std::to_string(n));
      if (fs::exists(fs::symlink_status(copy)) || fs::exists(suites_folder(copy))) continue;
      write_file_atomically(copy, text);
      return copy;
    }
  };
  try {
    return copy_into(scenario.parent_path());
  } catch (const std::system_error&) {
    return copy_into(fs::temp_directory_path());  // What kept the user from saving, very likely.
  }
}

std::set<fs::path> rescued_copies(const fs::path& scenario) {
  std::set<fs::path> copies;
  std::error_code unreadable;
  for (const fs::directory_entry& entry :
       fs::directory_iterator{fs::absolute(scenario).parent_path(), unreadable}) {
    const std::string name = entry.path().filename();
    const std::string stem = name.substr(0, name.size() - entry.path().extension().string().size());
    const std::string number = stem.substr(stem.find_last_not_of("0123456789") + 1);
    if (!number.empty() && name == name_of_copy(scenario, number))
      copies.insert(scenario.parent_path() / name);
  }
  return copies;
}

bool was_saved_after(const fs::path& scenario, const fs::path& copy) {
  std::error_code missing;
  fs::file_time_type saved = fs::last_write_time(scenario, missing);
  for (const auto& [name, bytes] : read_suite_files(scenario))
    saved = std::max(saved, fs::last_write_time(suites_folder(scenario) / name, missing));
  return saved > fs::last_write_time(copy);
}

void remove_rescued_copy(const fs::path& copy) {
  for (const auto& [name, bytes] : read_suite_files(copy)) remove_suite_file(copy, name);
  std::error_code not_empty;
  fs::remove(suites_folder(copy), not_empty);
  fs::remove(copy);
}

}  // namespace notspot::editor
