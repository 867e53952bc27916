#include "executors/virtual/guest.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <re2/re2.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <sstream>

#include "base/system/files.h"
#include "base/text/text.h"
#include "emulator/programs/job.h"
#include "emulator/programs/sandbox/account.h"
#include "executors/virtual/core_claim.h"
#include "executors/virtual/guest_kernel.h"
#include "executors/virtual/guest_main.h"

namespace notspot {
namespace {

using GuestDescriptors = std::array<int, guest_files_folder + 1>;

std::vector<std::string> guest_command(const GuestPlan& plan) {
  using std::chrono::milliseconds;
  using std::chrono::nanoseconds;
  std::vector<std::string> command{
      plan.kernel, fmt::format("mem={}M", plan.memory >> 20), fmt::format("seed={}", plan.seed),
      "time-travel=inf-cpu", fmt::format("time-travel-start={}", nanoseconds{plan.date}.count()),
      fmt::format("spend.patience={}", std::chrono::ceil<milliseconds>(plan.patience).count()),
      "quiet", "con=none",
      "console=ttynull",  // With no console, a panic prints the log.
      "noreboot", "rootfstype=hostfs", "rootflags=/", "ro", "devtmpfs.mount=0",
      // Otherwise a program would be killed or refused, and take the blame.
      "sysctl.vm.panic_on_oom=1", "sysctl.vm.overcommit_memory=1",
      "sysctl.fs.inotify.max_user_instances=8192",
      // What the harness writes, such as a capture, would wake a thread among the programs'.
      "sysctl.vm.dirty_writeback_centisecs=0",
      // The whole table is swept again and again, even when it is empty.
      "nf_conntrack.hashsize=512", "sysctl.net.netfilter.nf_conntrack_max=65536",
      fmt::format("init=/proc/self/fd/{}", int{guest_program}), fmt::format("{}=1", guest_mark)};
  if (const char* libraries = std::getenv("LD_LIBRARY_PATH"))
    command.push_back(fmt::format("LD_LIBRARY_PATH=\"{}\"", libraries));
  return command;
}

[[noreturn]] void become_guest(std::vector<std::string> command, GuestDescriptors descriptors,
                               const CoreClaim& core, pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  setsid();
  core.pin();
  const int count = std::ssize(descriptors);
  for (int& one : descriptors) one = fcntl(one, F_DUPFD, count);
  for (int number = 0; number < count; ++number) dup2(descriptors[number], number);
  closefrom(count);

  // A core file would hold secrets. Only this value also stops one that is piped to a program.
  const rlimit no_core{1, 1};
  setrlimit(RLIMIT_CORE, &no_core);
  rlimit open_files{};  // It holds each of the host's files that it has read.
  getrlimit(RLIMIT_NOFILE, &open_files);
  open_files.rlim_cur = open_files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &open_files);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);

  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  execve(words.front(), words.data(), &words.back());
  std::perror(words.front());
  _exit(127);
}

// The kernel, and the process that it starts for each of the guest's.
class GuestProcesses {
 public:
  GuestProcesses(const GuestPlan& plan, const GuestDescriptors& descriptors) {
    prctl(PR_GET_CHILD_SUBREAPER, &was_reaper_);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    std::signal(SIGCHLD, SIG_DFL);
    const pid_t parent = getpid();
    kernel_ = succeeded(fork(), "start a guest");
    if (kernel_ == 0) become_guest(guest_command(plan), descriptors, core_, parent);
  }
  ~GuestProcesses() { end(); }
  GuestProcesses(const GuestProcesses&) = delete;
  GuestProcesses& operator=(const GuestProcesses&) = delete;

  // Returns the kernel's status, as waitpid gives it.
  int end() {
    int status = 0;
    if (kernel_ == 0) return status;
    kill(kernel_, SIGKILL);
    kill(-kernel_, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(kernel_, &status, 0));
    while (TEMP_FAILURE_RETRY(waitpid(-kernel_, nullptr, __WALL)) > 0) {
    }
    prctl(PR_SET_CHILD_SUBREAPER, was_reaper_);
    kernel_ = 0;
    return status;
  }

 private:
  CoreClaim core_;
  int was_reaper_ = 0;
  pid_t kernel_ = 0;
};

// What was said before the kernel's log, which follows a panic.
std::string own_words_on(const std::string& console) {
  std::vector<std::string> lines;
  std::istringstream stream{valid_utf8(console.substr(0, console.find("kmsg_dump:")))};
  for (std::string line; std::getline(stream, line) && lines.size() < 5;)
    if (!trimmed(line).empty()) lines.push_back(printable(trimmed(line).substr(0, 300)));
  return joined(lines, " | ");
}

std::string why_guest_stopped(const GuestPlan& plan, const std::string& console, int status) {
  std::string panic;
  RE2::PartialMatch(valid_utf8(console), "Kernel panic - not syncing: (.*)", &panic);
  if (panic.starts_with("Out of memory") || panic.starts_with("System is deadlocked on memory")) {
    return fmt::format(
        "the guest ran out of its {} MiB of memory; give it more with 'guest.memory'",
        plan.memory >> 20);
  }
  if (console.find("ran out of memory on the host side") != std::string::npos)
    return "the host refused the guest memory; see 'ulimit -v' and 'sysctl vm.max_map_count'";
  std::string why = "the guest " + describe_ending(status);
  if (!panic.empty()) why = "the guest's kernel panicked: " + printable(panic);
  if (panic.starts_with("Attempted to kill init")) why = "notspot itself ended within the guest";
  const std::string said = own_words_on(console);
  return said.empty() ? why : why + "; it said: " + said;
}

Descriptor open_for_guest(const std::filesystem::path& path) {
  return {open(path.c_str(), O_PATH | O_CLOEXEC), "cannot open " + path.string()};
}

GuestMessage identity_message() {
  std::vector<gid_t> groups(succeeded(getgroups(0, nullptr), "list the groups"));
  getgroups(static_cast<int>(groups.size()), groups.data());
  const auto& [name, passwd_entry, group_entry] = device_account();
  return {{"user", geteuid()},
          {"group", getegid()},
          {"groups", groups},
          {"account", {name, passwd_entry, group_entry}}};
}

[[noreturn]] void throw_reported(const GuestMessage& report, const GuestPlan& plan) {
  std::string what = report.at("error");
  if (!report.contains("unwritten")) throw std::runtime_error{what};
  throw std::system_error{report.at("unwritten").get<int>(), std::generic_category(),
                          "cannot write in " + plan.folder.string()};
}

// Empty if there is none.
std::string failure_of_guest(GuestPlan plan) {
  if (!may_serve_as_guest()) {
    throw std::runtime_error{
        "this program cannot be its own guest, as 'clock: virtual' needs\n  hint: call "
        "notspot::serve_if_guest() first in main, or use 'clock: real'"};
  }
  plan.kernel = find_guest_kernel();
  try {
    run_guest(plan, GuestMessage::object(), [](const Event& /*none*/) {});
    return {};
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

[[noreturn]] void refuse_guest(const std::string& failure) {
  throw std::runtime_error{fmt::format(
      "'clock: virtual' cannot run here: {}\n  hint: it needs x86-64 Linux, where a process may "
      "trace its own children with ptrace. Or run in real time, with 'clock: real'",
      failure)};
}

}  // namespace

void run_guest(const GuestPlan& plan, GuestMessage orders, const EventSink& sink) {
  const std::string failure = "cannot start a guest";
  const bool has_files = is_directory(plan.files);
  orders.update({{"identity", identity_message()}, {"files", has_files}});
  std::string bytes;
  append_message(bytes, orders);
  const Descriptor order_file{memfd_create("orders", MFD_CLOEXEC), failure};
  succeeded(order_file.write_all(bytes) ? lseek(order_file.get(), 0, SEEK_SET) : -1, "give orders");

  const Descriptor nothing{open("/dev/null", O_RDONLY | O_CLOEXEC), failure};
  const Descriptor console{memfd_create("console", MFD_CLOEXEC), failure};
  const Descriptor program = open_for_guest(plan.program);
  const Descriptor folder = open_for_guest(plan.folder.empty() ? "/dev/null" : plan.folder);
  const Descriptor files = open_for_guest(has_files ? plan.files : "/dev/null");
  auto [reports, their_reports] = make_pipe();
  GuestProcesses guest{plan,
                       {nothing.get(), console.get(), console.get(), order_file.get(),
                        their_reports.get(), program.get(), folder.get(), files.get()}};
  their_reports.reset();

  MessageReader reader{reports};
  while (const std::optional<GuestMessage> report = reader.next()) {
    if (report->is_array())
      sink(event_in(*report));
    else if (report->contains("error"))
      throw_reported(*report, plan);
    else
      return;
  }
  const int status = guest.end();
  throw std::runtime_error{why_guest_stopped(plan, read_bytes(console.path()), status)};
}

void try_guest() {
  if (const std::string failure = failure_of_guest({}); !failure.empty()) refuse_guest(failure);
}

// With no program to start, a kernel that works gets as far as to miss it.
void try_guest_kernel() {
  const std::string failure = failure_of_guest({.program = "/dev/null", .memory = 32 << 20});
  if (failure.find("Requested init") == std::string::npos) refuse_guest(failure);
}

}  // namespace notspot
