#include "emulator/programs/sandbox/init.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <map>

#include "emulator/programs/sandbox/channel.h"
#include "emulator/programs/sandbox/furnish.h"
#include "emulator/programs/sandbox/interface.h"
#include "emulator/programs/sandbox/process_table.h"

namespace notspot {
namespace {

// Anything else that stayed open would keep the harness's pipes and locks alive.
Descriptor keep_only(int channel) {
  constexpr int kept = 3;
  dup2(channel, kept);
  fcntl(kept, F_SETFD, FD_CLOEXEC);
  closefrom(kept + 1);
  const int nothing = open("/dev/null", O_RDWR);
  for (int stream = 0; stream < kept; ++stream) dup2(nothing, stream);
  if (nothing > kept) close(nothing);
  return Descriptor{kept};
}

[[noreturn]] void become_program(SandboxMessage& request, const Descriptor& failure) {
  setsid();
  mark_as_job(request.job);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  for (int stream = 0; stream < 3; ++stream) dup2(request.descriptors[stream].get(), stream);

  std::vector<char*> words;
  words.reserve(request.words.size() + 2);
  for (std::string& word : request.words) words.push_back(word.data());
  words.insert(words.begin() + request.number, nullptr);
  words.push_back(nullptr);
  environ = &words[request.number + 1];  // So that the program's own PATH is searched.
  execvp(words[0], words.data());
  const int cause = errno;
  _exit(write(failure.get(), &cause, sizeof cause) < 0 ? 126 : 127);
}

void signal_job(int job, int number) {
  for (const ProcessInfo& process : ProcessTable{"/proc"}.list())
    if (process.job == job) kill(process.pid, number);
}

class Init {
 public:
  explicit Init(const Descriptor& channel) : channel_{channel} {}

  void serve() {
    sigset_t child;
    sigemptyset(&child);
    sigaddset(&child, SIGCHLD);
    sigprocmask(SIG_SETMASK, &child, nullptr);
    const Descriptor deaths{succeeded(signalfd(-1, &child, SFD_CLOEXEC), "watch programs")};
    for (;;) {
      std::array<pollfd, 2> watched{{{channel_.get(), POLLIN, 0}, {deaths.get(), POLLIN, 0}}};
      succeeded(TEMP_FAILURE_RETRY(poll(watched.data(), watched.size(), -1)), "wait");
      if (watched[1].revents) reap(deaths);
      if (!watched[0].revents) continue;
      std::optional<SandboxMessage> request = receive_message(channel_);
      if (!request) return;
      if (request->kind == Kind::start)
        start(*request);
      else
        signal_job(request->job, request->number);
    }
  }

 private:
  using Kind = SandboxMessage::Kind;

  void start(SandboxMessage& request) {
    std::array<int, 2> ends{};
    succeeded(pipe2(ends.data(), O_CLOEXEC), "make a pipe");
    const Descriptor verdict{ends[0]};
    Descriptor failure{ends[1]};
    const pid_t pid = fork();
    if (pid == 0) become_program(request, failure);
    int cause = errno;
    failure = Descriptor{};
    if (pid < 0 || read(verdict.get(), &cause, sizeof cause) > 0)
      return send_message(channel_, {Kind::unstarted, request.job, cause});
    jobs_[pid] = request.job;
    send_message(channel_, {Kind::started, request.job});
  }

  void reap(const Descriptor& deaths) {
    signalfd_siginfo ignored{};
    succeeded(read(deaths.get(), &ignored, sizeof ignored), "watch programs");
    for (siginfo_t ended{};
         waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid != 0;
         ended = {}) {
      const int marked = job_of("/proc/" + std::to_string(ended.si_pid));
      int status = 0;
      waitpid(ended.si_pid, &status, 0);
      if (const auto job = jobs_.extract(ended.si_pid))
        send_message(channel_, {Kind::terminated, job.mapped(), status});
      else if (status != 0 && has_ended(marked))
        send_message(channel_, {Kind::daemon_failed, marked, status});
    }
  }

  bool has_ended(int job) const {
    const auto is_first = [job](const auto& entry) { return entry.second == job; };
    return std::ranges::none_of(jobs_, is_first) &&
           std::ranges::count(ProcessTable{"/proc"}.list(), job, &ProcessInfo::job) == 0;
  }

  const Descriptor& channel_;
  std::map<pid_t, int> jobs_;  // Those still running.
};

SandboxMessage build_sandbox(const SandboxPlan& plan, uid_t user, gid_t group) {
  try {
    SandboxMessage built{SandboxMessage::Kind::built};
    furnish_user(user, group);
    built.descriptors.push_back(furnish_network(plan));
    furnish_mounts(plan);
    for (const char* folder : {sandbox_working_directory, "/proc"})
      built.descriptors.emplace_back(succeeded(open(folder, O_PATH | O_CLOEXEC), "open a folder"));
    built.descriptors.push_back(open_routing_socket());
    return built;
  } catch (const std::system_error& error) {
    return {SandboxMessage::Kind::unbuilt, 0, error.code().value(), {error.what()}};
  }
}

}  // namespace

void be_sandbox_init(const SandboxPlan& plan, int channel, uid_t user, gid_t group) {
  // Had the harness died before this, the closed channel would say so.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_NAME, "notspot-init");
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  const rlimit no_core{};  // A core file would hold the program's secrets.
  setrlimit(RLIMIT_CORE, &no_core);
  try {
    const Descriptor harness = keep_only(channel);
    send_message(harness, build_sandbox(plan, user, group));
    Init{harness}.serve();
  } catch (...) {
    _exit(1);  // Unwinding further would run the harness's code in this copy of it.
  }
  _exit(0);
}

}  // namespace notspot
