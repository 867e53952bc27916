#include "emulator/programs/sandbox/process_table.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <climits>
#include <fstream>
#include <sstream>

namespace notspot {
namespace {

// The mark is a limit on file locks. Linux passes that on to children and never enforces it.
constexpr int first_mark = 1'000'000;

}  // namespace

int job_marked(std::uint64_t limit) {
  return limit > INT_MAX ? 0 : static_cast<int>(limit) - first_mark;
}

int job_of(const std::filesystem::path& process) {
  constexpr std::string_view label = "Max file locks";
  std::ifstream limits{process / "limits"};
  for (std::string line; std::getline(limits, line);) {
    std::uint64_t mark = 0;
    if (line.starts_with(label) && std::istringstream{line.substr(label.size())} >> mark)
      return job_marked(mark);
  }
  return 0;
}

void mark_as_job(int job) {
  const auto mark = static_cast<rlim_t>(first_mark) + job;
  const rlimit limit{mark, mark};
  setrlimit(RLIMIT_LOCKS, &limit);
}

std::vector<ProcessInfo> ProcessTable::list() const {
  std::vector<ProcessInfo> processes;
  for (const auto& entry : std::filesystem::directory_iterator{proc_}) {
    const std::string pid = entry.path().filename();
    if (pid == "1" || pid.find_first_not_of("0123456789") != std::string::npos) continue;
    std::string stat;  // "7 (name) S ..."
    std::getline(std::ifstream{entry.path() / "stat"}, stat);
    const std::size_t open = stat.find('(');
    const std::size_t close = stat.rfind(')');
    if (close == std::string::npos) continue;

    const char state = stat.at(close + 2);
    if (state == 'Z') continue;
    processes.push_back({.folder = entry.path(),
                         .pid = std::stoi(pid),
                         .name = stat.substr(open + 1, close - open - 1),
                         .job = job_of(entry.path()),
                         .busy = state == 'R' || state == 'D'});
  }
  return processes;
}

bool ProcessTable::listens_on(int port) const {
  const std::string suffix = fmt::format(":{:04X}", port);
  for (const std::string_view table : {"tcp", "udp", "tcp6", "udp6"}) {
    const std::string_view listening = table.starts_with("tcp") ? "0A" : "07";
    std::ifstream sockets{proc_ / "1" / "net" / table};
    for (std::string line; std::getline(sockets, line);) {
      std::string slot, local, remote, state;
      std::istringstream{line} >> slot >> local >> remote >> state;
      if (local.ends_with(suffix) && state == listening) return true;
    }
  }
  return false;
}

}  // namespace notspot
