// The latest records of a log, as JSON Lines. Where SQLite cannot lock a file, they wait here until
// the campaign ends: one process appends, and any may read, on any host.
#pragma once

#include <filesystem>
#include <vector>

#include "base/system/descriptor.h"
#include "results/record.h"

namespace notspot {

// "log.sqlite-tail"
std::filesystem::path tail_of(const std::filesystem::path& log);

class TailWriter {
 public:
  // Begins an empty one. Every failure is a std::system_error.
  explicit TailWriter(const std::filesystem::path& log);

  void append(const Record& record);

 private:
  std::string failure_;
  Descriptor file_;
};

// Up to the first line that is not whole. None where the log has no tail.
std::vector<Record> read_tail(const std::filesystem::path& log);

}  // namespace notspot
