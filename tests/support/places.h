// Where tests find files, and where they may write them.
#pragma once

#include <filesystem>
#include <string>

namespace notspot::testing {

std::filesystem::path source_dir();
std::filesystem::path notspot_program();

// A fresh folder, removed with the object.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  const std::filesystem::path& path() const { return path_; }
  // Returns the file's path.
  std::string write(const std::string& name, const std::string& content) const;

 private:
  std::filesystem::path path_;
};

}  // namespace notspot::testing
