// Where writing to a name really goes.
#pragma once

#include <filesystem>
#include <optional>

namespace notspot {

struct OutputTarget {
  std::filesystem::path file;     // At the end of any symbolic links. It need not exist.
  std::optional<int> descriptor;  // Of ours, for a name such as /dev/stdout or /dev/fd/3.
};

// Throws std::system_error for links that go round.
OutputTarget output_target(const std::filesystem::path& name);

}  // namespace notspot
