// A file that is being imported.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "base/diagnostic.h"

namespace notspot {

// The most that a file may hold, also once it is unpacked.
inline constexpr std::size_t import_limit = std::size_t{64} << 20;

class Source {
 public:
  // `text` is UTF-8 with "\n" line ends.
  Source(std::string file, std::string text);

  const std::string& file() const { return file_; }
  const std::string& text() const { return text_; }
  // Quick enough to call for every element.
  Location at(std::size_t offset) const;

 private:
  struct Milestone {
    int line = 1;
    int column = 1;
  };

  std::string file_;
  std::string text_;
  std::vector<Milestone> milestones_;  // Evenly spaced, since some files are one long line.
};

// Unpacks and decodes the file. Throws InputError.
Source read_source(const std::filesystem::path& file, std::vector<Diagnostic>& warnings);

}  // namespace notspot
