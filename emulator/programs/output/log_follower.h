// Follows a file as `tail -F` does: while it appears, grows, is emptied or is replaced.
#pragma once

#include <sys/types.h>

#include <filesystem>

#include "base/system/descriptor.h"
#include "emulator/programs/output/lines.h"

namespace notspot {

class LogFollower {
 public:
  // What the file holds already is not news.
  LogFollower(std::filesystem::path file, LineSplitter lines);

  // Returns whether more may be waiting.
  bool read_some();

 private:
  void reopen();

  std::filesystem::path file_;
  LineSplitter lines_;
  Descriptor open_;
  ino_t inode_ = 0;
  off_t offset_ = 0;
};

}  // namespace notspot
