#include "base/system/scratch_folder.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <string>
#include <system_error>

namespace notspot {
namespace {

[[noreturn]] void sweep_after_parent(int lifeline, const std::filesystem::path& folder) {
  setsid();  // A signal to the whole job is not for us.
  for (const int number : {SIGHUP, SIGINT, SIGTERM}) std::signal(number, SIG_IGN);
  dup2(lifeline, STDIN_FILENO);
  closefrom(STDOUT_FILENO);  // Nobody should wait on a pipe or a lock for our sake.
  char unused = 0;
  TEMP_FAILURE_RETRY(read(STDIN_FILENO, &unused, 1));
  // A compiler that was at work in it may add a file before it ends.
  std::error_code error;
  for (int tries = 0; tries < 20; ++tries, poll(nullptr, 0, 100))
    if (remove_all(folder, error); !error) break;
  _exit(0);
}

}  // namespace

ScratchFolder::ScratchFolder() {
  const char* chosen = std::getenv("TMPDIR");
  const std::filesystem::path parent =
      std::filesystem::absolute(chosen && *chosen ? chosen : "/tmp");
  const std::string what = "make a temporary folder in " + parent.string();
  std::array<int, 2> ends{};
  succeeded(pipe2(ends.data(), O_CLOEXEC), what);
  const Descriptor their_end{ends[0]};
  lifeline_.reset(ends[1]);
  std::string pattern = parent / "notspot-XXXXXX";
  succeeded(mkdtemp(pattern.data()) ? 0 : -1, what);
  path_ = pattern;
  sweeper_ = fork();  // Should that fail, the folder still serves.
  if (sweeper_ == 0) sweep_after_parent(their_end.get(), path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  remove_all(path_, ignored);
  if (sweeper_ < 0) return;
  kill(sweeper_, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(sweeper_, nullptr, 0));
}

}  // namespace notspot
