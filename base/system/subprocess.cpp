#include "base/system/subprocess.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <sstream>
#include <system_error>

#include "base/system/descriptor.h"

namespace notspot {
namespace {

// Files in memory count against no limit of the process, so a tool could fill the machine.
constexpr off_t most_output = off_t{64} << 20;

// Files in memory stand in for pipes, so that neither side can block the other.
Descriptor memory_file(std::string_view content = {}) {
  Descriptor file{memfd_create("notspot", MFD_CLOEXEC | MFD_ALLOW_SEALING)};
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

bool is_flooded(const Descriptor& file) {
  struct stat facts {};
  return fstat(file.get(), &facts) == 0 && facts.st_size > most_output;
}

bool ends_within(pid_t child, Duration limit, const std::function<bool()>& go_on) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point deadline = Clock::now() + limit;
  siginfo_t ended{};
  while (waitid(P_PID, child, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0) {
    if (Clock::now() >= deadline || (go_on && !go_on())) return false;
    poll(nullptr, 0, 2);
  }
  return true;
}

std::vector<char*> environment_for(const SubprocessOptions& options) {
  std::vector<char*> environment;
  for (char** variable = environ; variable && *variable; ++variable) {
    const std::string_view text = *variable;
    if (!options.hides || !options.hides(text.substr(0, text.find('='))))
      environment.push_back(*variable);
  }
  environment.push_back(nullptr);
  return environment;
}

// Not posix_spawn, which cannot make a child end with us. SIGTERM lets a compiler clear up.
pid_t start_child(const std::vector<char*>& arguments, const std::vector<char*>& environment,
                  const std::array<int, 3>& standard_files, const std::filesystem::path& folder) {
  const std::string what = std::string{"run "} + arguments[0];
  std::array<int, 2> ends{};
  succeeded(pipe2(ends.data(), O_CLOEXEC), what);
  const Descriptor failure{ends[0]};
  Descriptor their_failure{ends[1]};
  const pid_t parent = getpid();
  const pid_t child = succeeded(fork(), what);
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    for (int number = 0; number < 3; ++number) dup2(standard_files[number], number);
    if (getppid() == parent && (folder.empty() || chdir(folder.c_str()) == 0))
      execvpe(arguments[0], arguments.data(), environment.data());
    const int cause = errno;
    _exit(write(their_failure.get(), &cause, sizeof cause) < 0 ? 126 : 127);
  }
  their_failure.reset();
  int cause = 0;
  if (TEMP_FAILURE_RETRY(read(failure.get(), &cause, sizeof cause)) <= 0) return child;
  TEMP_FAILURE_RETRY(waitpid(child, nullptr, 0));
  throw std::system_error{cause, std::generic_category(), "cannot " + what};
}

}  // namespace

std::filesystem::path find_on_path(const std::string& name, const std::string& folders) {
  std::istringstream list{folders};
  for (std::string folder; std::getline(list, folder, ':');)
    if (const auto file = std::filesystem::path{folder} / name; access(file.c_str(), X_OK) == 0)
      return absolute(file);
  return {};
}

SubprocessResult run_subprocess(const std::vector<std::string>& command,
                                const SubprocessOptions& options) {
  const Descriptor in = memory_file(options.input);
  const Descriptor out = memory_file();
  const Descriptor err = memory_file();
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  const pid_t child = start_child(arguments, environment_for(options),
                                  {in.get(), out.get(), err.get()}, options.folder);

  const auto floods = [&] { return options.time_limit && (is_flooded(out) || is_flooded(err)); };
  const auto go_on = [&] { return !floods() && (!options.go_on || options.go_on()); };
  SubprocessResult result;
  result.timed_out = options.time_limit && !ends_within(child, *options.time_limit, go_on);
  if (result.timed_out) kill(child, SIGKILL);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  // What it started may still be writing.
  if (options.time_limit)
    for (const Descriptor* file : {&out, &err}) fcntl(file->get(), F_ADD_SEALS, F_SEAL_GROW);
  if (floods())
    return {.status = 128 + SIGKILL,
            .err = "its output is over the limit of " + std::to_string(most_output >> 20) + " MiB"};
  result.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  result.out = content_of(out);
  result.err = content_of(err);
  return result;
}

}  // namespace notspot
