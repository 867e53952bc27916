#include "model/subprocess.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <csignal>
#include <system_error>

#include "model/descriptor.h"

namespace notspot {
namespace {

// Files in memory stand in for pipes, so that neither side can block the other.
Descriptor memory_file(std::string_view content = {}) {
  Descriptor file{memfd_create("notspot", MFD_CLOEXEC)};
  if (!file || !file.write_all(content) || lseek(file.get(), 0, SEEK_SET) != 0)
    throw std::system_error{errno, std::generic_category(), "cannot make a temporary file"};
  return file;
}

std::string content_of(const Descriptor& file) {
  std::string content(lseek(file.get(), 0, SEEK_END), '\0');
  const ssize_t count = pread(file.get(), content.data(), content.size(), 0);
  content.resize(std::max<ssize_t>(count, 0));
  return content;
}

bool ends_within(pid_t child, Duration limit) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point deadline = Clock::now() + limit;
  siginfo_t ended{};
  while (waitid(P_PID, child, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0) {
    if (Clock::now() >= deadline) return false;
    poll(nullptr, 0, 2);
  }
  return true;
}

}  // namespace

SubprocessResult run_subprocess(const std::vector<std::string>& command,
                                const SubprocessOptions& options) {
  const Descriptor in = memory_file(options.input);
  const Descriptor out = memory_file();
  const Descriptor err = memory_file();
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err.get(), STDERR_FILENO);
  if (!options.folder.empty())
    posix_spawn_file_actions_addchdir_np(&actions, options.folder.c_str());
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw std::system_error{error, std::generic_category(), "cannot run " + command[0]};

  SubprocessResult result;
  result.timed_out = options.time_limit && !ends_within(child, *options.time_limit);
  if (result.timed_out) kill(child, SIGKILL);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  result.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  result.out = content_of(out);
  result.err = content_of(err);
  return result;
}

}  // namespace notspot
