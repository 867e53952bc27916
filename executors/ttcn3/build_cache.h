// Programs that were built before, so that the same suite need not be built again.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace notspot {

// An entry holds the whole recipe, the size and time of each other file that the build read, and
// then the program. So it is never taken for another's, nor once one of those files has changed.
class BuildCache {
 public:
  // Make it before the build. With no folder, it keeps nothing.
  BuildCache(const std::filesystem::path& folder, std::string recipe);

  // Whether it left the program at `executable`.
  bool fetch(const std::filesystem::path& executable) const;
  void keep(const std::filesystem::path& executable,
            const std::set<std::filesystem::path>& inputs) const;

 private:
  std::string recipe_;
  std::filesystem::path entry_;
  std::filesystem::file_time_type began_ = std::filesystem::file_time_type::clock::now();
};

}  // namespace notspot
