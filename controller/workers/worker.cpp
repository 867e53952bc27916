#include "controller/workers/worker.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <sstream>

#include "base/text/text.h"
#include "controller/workers/observation.h"
#include "controller/workers/worker_main.h"
#include "history/history_file.h"
#include "history/program_events.h"
#include "results/record_json.h"

namespace notspot {
namespace {

constexpr std::size_t quoted_bytes = 1000;
constexpr std::size_t quoted_lines = 5;

std::string last_lines(const std::string& output) {
  std::vector<std::string> lines;
  std::istringstream stream{valid_utf8(output)};
  for (std::string line; std::getline(stream, line);) {
    if (trimmed(line).empty()) continue;
    lines.push_back(printable(trimmed(line)));
    if (lines.size() > quoted_lines) lines.erase(lines.begin());
  }
  return joined(lines, " | ");
}

bool has_exited(int process) {
  siginfo_t info{};
  return waitid(P_PID, process, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

// Or `check` would judge the part that did happen, and might pass it.
void mark_as_failed(const std::filesystem::path& file) try {
  const History history = read_history(file);
  if (history.empty()) return;
  std::ofstream{file, std::ios::app}
      << to_json_line({.t = history.back().t, .kind = std::string{events::harness_failed}});
} catch (const InputError&) {
  return;  // `check` refuses it too.
}

}  // namespace

Worker::Worker(Executor& executor, const Expectations& expect, const Trial& trial, Seed seed,
               RunFiles files, RunAttempt attempt)
    : files_{std::move(files)},
      time_limit_{executor.time_limit(trial)},
      started_{std::chrono::steady_clock::now()} {
  executor.warm_up();
  const std::string cannot_start = "cannot start a worker";
  const Execution execution{trial, seed, files_.folder(), attempt};
  std::filesystem::create_directories(execution.folder);
  const std::string cannot_write = "cannot write " + files_.history.string();
  const Descriptor history{
      open(files_.history.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), cannot_write};
  // Unlike a pipe, this never makes the worker wait for us.
  result_ = {memfd_create("result", MFD_CLOEXEC), cannot_start};
  std::array<int, 2> ends{-1, -1};
  output_ = {pipe2(ends.data(), O_CLOEXEC) == 0 ? ends[0] : -1, cannot_start};
  const Descriptor their_output{ends[1], cannot_start};
  fcntl(output_.get(), F_SETFL, O_NONBLOCK);

  std::signal(SIGCHLD, SIG_DFL);  // If our own parent left it ignored, no status would reach us.
  std::fflush(nullptr);           // Or the worker could write our buffers again.
  const int parent = getpid();
  process_ = succeeded(fork(), "start a worker");
  if (process_ == 0)
    worker_main(executor, execution, expect, {history.get(), their_output.get(), result_.get()},
                parent);
  setpgid(process_, process_);
}

Worker::~Worker() {
  if (process_ > 0) stop();
}

void Worker::wait_for_any(const std::vector<const Worker*>& workers) {
  std::vector<pollfd> outputs;
  outputs.reserve(workers.size());
  for (const Worker* worker : workers) outputs.push_back({worker->output_.get(), POLLIN, 0});
  poll(outputs.data(), outputs.size(), 100);
}

std::optional<Record> Worker::collect() {
  // A process that the worker started may hold the output open after the worker has gone.
  const bool over = !read_output() || has_exited(process_);
  if (!over && std::chrono::steady_clock::now() - started_ < time_limit_) return std::nullopt;
  const int status = stop();
  read_output();
  rmdir(files_.folder().c_str());  // It stays only if something was left in it.
  if (over) return outcome(status);
  return failure("the trial hung, and was stopped after " + format_duration(time_limit_));
}

// Returns whether more may come. Reads no more than a pipe holds, so that a flood cannot keep us.
bool Worker::read_output() {
  std::array<char, std::size_t{64} << 10> buffer;
  const ssize_t size = read(output_.get(), buffer.data(), buffer.size());
  if (size > 0) last_output_.append(buffer.data(), size);
  if (last_output_.size() > quoted_bytes) last_output_.erase(0, last_output_.size() - quoted_bytes);
  return size != 0;
}

int Worker::stop() {
  kill(-process_, SIGKILL);
  kill(process_, SIGKILL);  // It may have left its group.
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(process_, &status, 0));
  process_ = 0;
  return status;
}

Record Worker::outcome(int status) const {
  if (WIFSIGNALED(status))
    return failure(fmt::format("the worker died of signal {} ({})", WTERMSIG(status),
                               strsignal(WTERMSIG(status))));
  std::string encoded(std::max<off_t>(lseek(result_.get(), 0, SEEK_END), 0), '\0');
  const bool answered = pread(result_.get(), encoded.data(), encoded.size(), 0) > 0;
  // A full disk says nothing of the trial, and every later run would end the same way.
  if (answered && WEXITSTATUS(status) == worker_out_of_room) throw std::runtime_error{encoded};
  if (WEXITSTATUS(status) != 0 || !answered)
    return failure(fmt::format("the worker ended early, with status {}", WEXITSTATUS(status)));
  try {
    Record record = decode_record(encoded);
    // A run that a judge's program could not judge keeps its other findings.
    return record.error.empty() || !record.judgement.findings.empty() ? record
                                                                      : failure(record.error);
  } catch (const std::exception& error) {
    return failure(std::string{"the worker's result is unreadable: "} + error.what());
  }
}

Record Worker::failure(const std::string& cause) const {
  mark_as_failed(files_.history);
  const std::string lines = last_lines(last_output_);
  return harness_error(lines.empty() ? cause : cause + "; its last output: " + lines);
}

}  // namespace notspot
