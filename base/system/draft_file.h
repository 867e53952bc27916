// The one way in which a file is replaced.
#pragma once

#include <filesystem>
#include <string>

namespace notspot {

// A file under another name until it is whole. Removed with the object unless it was published.
class DraftFile {
 public:
  // Writers that may meet need a `tag` each. By default it is the target's name.
  explicit DraftFile(std::filesystem::path target, const std::string& tag = {});
  ~DraftFile();
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;

  const std::filesystem::path& path() const { return path_; }
  // Throws std::system_error.
  void publish() const;

 private:
  std::filesystem::path target_;
  std::filesystem::path path_;
};

}  // namespace notspot
