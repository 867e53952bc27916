#include "controller/workers/worker_main.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <sstream>
#include <system_error>
#include <utility>

#include "base/system/descriptor.h"
#include "base/text/text.h"
#include "controller/workers/observation.h"
#include "controller/workers/sightings.h"
#include "history/history_file.h"
#include "history/thinning/thinned_history.h"
#include "results/record_json.h"

namespace notspot {
namespace {

constexpr std::size_t history_size_limit = std::size_t{512} << 20;

// Writes whole lines in large pieces. What is held back can be saved from a signal handler: the
// events just before a crash are the ones that explain it.
class HistoryStream {
 public:
  HistoryStream(int file, const std::filesystem::path& folder)
      : file_{file}, failure_{"cannot write the history in " + folder.string()} {}

  void add(const Event& event) {
    const std::string line = to_json_line(event);
    total_ += line.size();
    if (total_ > history_size_limit)
      throw std::runtime_error{fmt::format("the history is over {} MiB", history_size_limit >> 20)};
    // A worker that hangs is killed with no chance to write, so each step is saved as it begins.
    if (event.kind == events::step || line.size() > held_.size() - held_size_) {
      flush(line);
    } else {
      line.copy(held_.data() + held_size_, line.size());
      held_size_ += line.size();
    }
  }

  void flush(std::string_view last_line = {}) {
    if (!save() || !file_.write_all(last_line))
      throw std::system_error{errno, std::generic_category(), failure_};
  }

  bool save() { return file_.write_all({held_.data(), held_size_.exchange(0)}); }

  History read_back() const { return read_history(fmt::format("/proc/self/fd/{}", file_.get())); }

 private:
  Descriptor file_;
  std::string failure_;
  std::array<char, std::size_t{32} << 10> held_;
  std::atomic<std::size_t> held_size_ = 0;
  std::size_t total_ = 0;
};

HistoryStream* stream_to_save = nullptr;
pid_t stream_owner = 0;

void save_and_die(int signal_number) {
  if (getpid() == stream_owner) stream_to_save->save();  // An executor may have forked.
  std::signal(signal_number, SIG_DFL);
  std::raise(signal_number);
}

void take_over_signals(HistoryStream& stream) {
  stream_to_save = &stream;
  stream_owner = getpid();
  for (const int number : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV})
    std::signal(number, save_and_die);
  for (const int number : {SIGHUP, SIGINT, SIGTERM}) std::signal(number, SIG_DFL);
}

void detach(const WorkerChannels& channels, int parent) {
  setpgid(0, 0);  // Ctrl-C is for the parent to act on.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(channels.output, STDOUT_FILENO);
  dup2(channels.output, STDERR_FILENO);
}

// The kernel says ENOSPC of namespaces too.
bool is_out_of_room(const std::exception& error) {
  const auto* failure = dynamic_cast<const std::system_error*>(&error);
  if (!failure) return false;
  const int cause = failure->code().value();
  return (cause == ENOSPC || cause == EDQUOT || cause == EFBIG) &&
         (std::string_view{error.what()}.starts_with("cannot write") ||
          dynamic_cast<const std::filesystem::filesystem_error*>(&error));
}

// A program's last lines may be a traceback.
std::string printable_lines(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream{text};
  for (std::string line; std::getline(stream, line);) lines.push_back(printable(line));
  return joined(lines, "\n");
}

Record run_and_judge(Executor& executor, const Execution& execution, const Expectations& expect,
                     HistoryStream& stream) {
  try {
    ThinnedHistory history{expect};
    Sightings sightings;
    Execution watched = execution;
    watched.aside = [&](const Event& event) { sightings.note_aside(event); };
    Duration latest = Duration::min();
    bool ended = false;
    executor.execute(watched, [&](Event event) {
      // The checks rely on the order, and could pass a history that lacks it.
      if (event.t < std::exchange(latest, event.t))
        throw std::runtime_error{"the event '" + event.kind + "' came out of time order"};
      ended = ended || event.kind == events::end;
      stream.add(event);
      sightings.note(event);
      history.add(std::move(event));
    });
    stream.flush();
    // The part of a run that did happen might well pass.
    if (!ended) return harness_error("the run stopped before its end");
    history.finish([&] { return stream.read_back(); });
    Record record = executor.observe_run(history.events(), expect);
    history.amend(record.judgement);
    history.cite_whole(record.judgement);
    sightings.add_to(record, expect, execution.folder);
    return record;
  } catch (const InputError& error) {
    stream.save();
    return harness_error(printable(error.diagnostic().message));
  } catch (const std::exception& error) {
    if (is_out_of_room(error)) throw;
    stream.save();
    return harness_error(printable_lines(error.what()));
  }
}

}  // namespace

void worker_main(Executor& executor, const Execution& execution, const Expectations& expect,
                 const WorkerChannels& channels, int parent) {
  detach(channels, parent);
  HistoryStream stream{channels.history, execution.folder.parent_path()};
  take_over_signals(stream);
  const Descriptor result{channels.result};
  // No exception may unwind into the parent's code, and none of its destructors may run here.
  try {
    const Record record = run_and_judge(executor, execution, expect, stream);
    _exit(result.write_all(encode_record(record)) ? 0 : 1);
  } catch (const std::system_error& out_of_room) {
    _exit(result.write_all(out_of_room.what()) ? worker_out_of_room : 1);
  } catch (...) {
    stream.save();
    std::fputs("an exception of an unknown kind was thrown\n", stderr);
    _exit(1);
  }
}

}  // namespace notspot
