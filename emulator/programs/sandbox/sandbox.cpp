#include "emulator/programs/sandbox/sandbox.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>

#include "emulator/programs/sandbox/account.h"
#include "emulator/programs/sandbox/init.h"

namespace notspot {
namespace {

[[noreturn]] void refuse_sandbox(std::string what, int cause) {
  if (cause == EPERM || cause == EACCES || cause == ENOSPC || cause == EINVAL) {
    what +=
        "\n  hint: real programs need user namespaces, except with 'clock: virtual'. As root, run "
        "sysctl with the one of these that this kernel has: kernel.unprivileged_userns_clone=1; "
        "kernel.apparmor_restrict_unprivileged_userns=0; user.max_user_namespaces=10000 "
        "user.max_net_namespaces=10000. Docker needs --security-opt with each of "
        "seccomp=unconfined, apparmor=unconfined and systempaths=unconfined";
  }
  throw std::runtime_error{what};
}

}  // namespace

Sandbox::FirstProcess::~FirstProcess() {
  if (pid <= 0) return;
  kill(pid, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(pid, nullptr, 0));
}

Sandbox::Sandbox(const SandboxPlan& plan) {
  device_account();  // While a directory service can still be asked.
  std::array<int, 2> ends{};
  succeeded(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "open a socket");
  channel_ = Descriptor{ends[0]};
  {
    const Descriptor theirs{ends[1]};
    const uid_t user = geteuid();
    const gid_t group = getegid();
    constexpr unsigned long namespaces =
        CLONE_NEWUSER | CLONE_NEWNET | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWIPC | CLONE_NEWUTS;
    // Like fork, but the child is at once the first process of its PID namespace.
    init_.pid = static_cast<pid_t>(syscall(SYS_clone, namespaces | SIGCHLD, 0, 0, 0, 0));
    if (init_.pid == 0) be_sandbox_init(plan, theirs.get(), user, group);
    if (const int cause = errno; init_.pid < 0)
      refuse_sandbox(std::string{"cannot make namespaces: "} + std::strerror(cause), cause);
  }

  SandboxMessage reply = news();
  if (reply.kind != SandboxMessage::Kind::built) refuse_sandbox(reply.words.at(0), reply.number);
  wire_.emplace(std::move(reply.descriptors.at(0)));
  work_ = std::move(reply.descriptors.at(1));
  proc_ = std::move(reply.descriptors.at(2));
  interface_.emplace(std::move(reply.descriptors.at(3)), plan.speed, plan.address);
}

// In place, since it is mounted.
void Sandbox::rewrite_hosts_file(const std::string& text) const {
  constexpr std::string_view what = "rewrite a device's /etc/hosts";
  const Descriptor file{
      succeeded(openat(work_.get(), sandbox_hosts_file, O_WRONLY | O_NOFOLLOW | O_CLOEXEC), what)};
  succeeded(write(file.get(), text.data(), text.size()), what);
  succeeded(ftruncate(file.get(), std::ssize(text)), what);
}

int Sandbox::start(const std::vector<std::string>& command,
                   const std::vector<std::string>& environment, std::array<Descriptor, 3> streams) {
  SandboxMessage request{SandboxMessage::Kind::start, ++jobs_, static_cast<int>(command.size()),
                         command};
  request.words.insert(request.words.end(), environment.begin(), environment.end());
  for (Descriptor& stream : streams) request.descriptors.push_back(std::move(stream));
  send_message(channel_, request);
  return request.job;
}

void Sandbox::signal(int job, int number) {
  send_message(channel_, {SandboxMessage::Kind::signal, job, number});
}

SandboxMessage Sandbox::news() {
  std::optional<SandboxMessage> message = receive_message(channel_);
  if (!message) throw std::runtime_error{"a device's sandbox was ended from outside"};
  return std::move(*message);
}

}  // namespace notspot
