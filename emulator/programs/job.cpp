#include "emulator/programs/job.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <pty.h>
#include <sys/wait.h>

#include <cstring>

namespace notspot {
namespace {

std::array<Descriptor, 2> make_terminal() {
  termios raw{};
  cfmakeraw(&raw);
  // So wide that no program wraps its lines.
  const winsize size{.ws_row = 100, .ws_col = 10'000};
  std::array<int, 2> ends{};
  succeeded(openpty(ends.data(), &ends[1], nullptr, &raw, &size), "open a pseudo-terminal");
  return {Descriptor{ends[0]}, Descriptor{ends[1]}};
}

}  // namespace

std::array<Descriptor, 2> make_pipe() {
  std::array<int, 2> ends{};
  succeeded(pipe2(ends.data(), O_CLOEXEC), "make a pipe");
  return {Descriptor{ends[0]}, Descriptor{ends[1]}};
}

Job::Job(Sandbox& sandbox, Transcript& transcript, const Variables& variables, Descriptor input)
    : transcript_{transcript},
      outlets_{{{{}, transcript.reader(Stream::out)}, {{}, transcript.reader(Stream::err)}}} {
  auto [our_out, their_out] = transcript.author().collects ? make_pipe() : make_terminal();
  auto [our_err, their_err] = make_pipe();
  outlets_[0].from = std::move(our_out);
  outlets_[1].from = std::move(our_err);
  for (const Outlet& outlet : outlets_) fcntl(outlet.from.get(), F_SETFL, O_NONBLOCK);

  std::vector<std::string> environment;
  for (const auto& [name, value] : variables)
    environment.push_back(fmt::format("{}={}", name, value));
  transcript.start_anew();
  number_ = sandbox.start(transcript.author().program.run, environment,
                          {std::move(input), std::move(their_out), std::move(their_err)});
}

void Job::watch(std::vector<pollfd>& watched) const {
  for (const Outlet& outlet : outlets_)
    if (outlet.from) watched.push_back({outlet.from.get(), POLLIN, 0});
}

bool Job::read_some(Outlet& outlet) {
  if (!outlet.from) return false;
  std::array<char, 1 << 13> buffer;
  const ssize_t size = read(outlet.from.get(), buffer.data(), buffer.size());
  if (size > 0) {
    outlet.lines.feed({buffer.data(), static_cast<std::size_t>(size)});
    return true;
  }
  if (size < 0 && (errno == EAGAIN || errno == EINTR)) return false;
  outlet.lines.flush(!stopped);
  outlet.from = Descriptor{};
  return false;
}

void Job::read_from(int descriptor) {
  for (Outlet& outlet : outlets_)
    if (outlet.from.get() == descriptor) read_some(outlet);
}

void Job::drain() {
  // More than the kernel holds, and yet an end to what a child of the program keeps printing.
  constexpr int most_reads = 256;
  for (Outlet& outlet : outlets_)
    for (int reads = 0; reads < most_reads && read_some(outlet);) ++reads;
}

std::string describe_ending(int status) {
  if (WIFEXITED(status)) return fmt::format("exited with status {}", WEXITSTATUS(status));
  return fmt::format("was ended by signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
}

}  // namespace notspot
