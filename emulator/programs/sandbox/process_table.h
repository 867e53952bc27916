// What a sandbox's /proc says of it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace notspot {

struct ProcessInfo {
  std::filesystem::path folder;  // Its own under /proc.
  int pid = 0;
  std::string name;
  int job = 0;
  bool busy = false;  // Running, or waiting for the disk.
};

// Marks the calling process and all its descendants, even those that leave its session.
void mark_as_job(int job);
// For the soft limit on file locks that a process has.
int job_marked(std::uint64_t limit);
// Of the process with this folder under /proc, even if it has ended and is not yet reaped.
int job_of(const std::filesystem::path& process);

class ProcessTable {
 public:
  explicit ProcessTable(std::filesystem::path proc) : proc_{std::move(proc)} {}

  // Those that are alive, without the first process.
  std::vector<ProcessInfo> list() const;

  // By TCP or UDP. Trying to connect would show in the server's behaviour, and miss UDP.
  bool listens_on(int port) const;

 private:
  std::filesystem::path proc_;
};

}  // namespace notspot
