#include "controller/batch/lanes.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <list>

#include "base/lists.h"
#include "base/system/descriptor.h"
#include "controller/batch/study_inputs.h"
#include "controller/batch/study_reader.h"
#include "controller/workers/interruption.h"

namespace notspot {
namespace {

// A diagnostic in memory that processes share. The first to be put there stays.
class SharedDiagnostic {
 public:
  void put(const Diagnostic& diagnostic) {
    if (claimed_.exchange(true)) return;
    line_ = diagnostic.where.line;
    column_ = diagnostic.where.column;
    diagnostic.where.file.copy(file_.data(), file_.size() - 1);
    diagnostic.message.copy(message_.data(), message_.size() - 1);
    diagnostic.hint.copy(hint_.data(), hint_.size() - 1);
    whole_ = true;
  }

  std::optional<Diagnostic> get() const {
    if (!whole_) return std::nullopt;
    return Diagnostic{{file_.data(), line_, column_}, message_.data(), hint_.data()};
  }

 private:
  std::atomic<bool> claimed_ = false;
  std::atomic<bool> whole_ = false;
  int line_ = 0;
  int column_ = 0;
  std::array<char, 4096> file_{};
  std::array<char, 4096> message_{};
  std::array<char, 4096> hint_{};
};

struct Board {
  std::atomic<std::size_t> taken = 0;
  std::atomic<std::size_t> finished = 0;
  std::atomic<std::size_t> runs = 0;
  std::atomic<bool> interrupted = false;
  SharedDiagnostic refusal;
  SharedDiagnostic failure;
};

std::shared_ptr<Board> shared_board() {
  void* memory =
      mmap(nullptr, sizeof(Board), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  succeeded(memory == MAP_FAILED ? -1 : 0, "map memory");
  return {new (memory) Board, [](Board* board) { munmap(board, sizeof(Board)); }};
}

void work_through(const BatchJob& job, const std::vector<std::size_t>& campaigns,
                  std::size_t workers, Board& board) {
  const Study& study = job.study;
  std::optional<PreparedPoint> prepared;
  InputWatch inputs{study, job.folder};
  const auto before_logging = [&] {
    inputs.check();
    ++board.runs;
  };
  for (std::size_t turn = board.taken++; turn < campaigns.size(); turn = board.taken++) {
    const std::size_t point = study.point_of(campaigns[turn]);
    if (!prepared || prepared->index != point) prepared.emplace(study, point, job.make_executor);
    try {
      if (!run_batch_campaign(job, *prepared, study.seed_of(campaigns[turn]), workers,
                              before_logging)) {
        board.interrupted = true;
        return;
      }
      ++board.finished;
    } catch (const InputError& error) {
      board.refusal.put(error_in_study(study, prepared->point, error.diagnostic()).diagnostic());
    }
  }
}

class Lane {
 public:
  Lane(const std::function<void()>& work, Board& board) {
    std::array<int, 2> ends{};
    succeeded(pipe2(ends.data(), O_CLOEXEC), "start a lane");
    alive_.reset(ends[0]);
    const Descriptor held_by_lane{ends[1]};
    std::signal(SIGCHLD, SIG_DFL);
    std::fflush(nullptr);
    const pid_t parent = getpid();
    process_ = succeeded(fork(), "start a lane");
    if (process_ != 0) return;

    setpgid(0, 0);  // Ctrl-C is for the parent to act on.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);
    // No exception may unwind into the parent's code, and none of its destructors may run here.
    try {
      work();
    } catch (const InputError& error) {
      board.failure.put(error.diagnostic());
    } catch (const std::exception& error) {
      board.failure.put({{}, error.what()});
    }
    _exit(0);
  }

  ~Lane() {
    if (process_ == 0) return;
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
  }
  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;

  pollfd end_signal() const { return {alive_.get(), POLLIN, 0}; }

  // Never waits.
  bool has_ended(Board& board) {
    int status = 0;
    if (waitpid(process_, &status, WNOHANG) == 0) return false;
    process_ = 0;
    if (WIFSIGNALED(status))
      board.failure.put({{},
                         fmt::format("a process of the batch died of signal {} ({})",
                                     WTERMSIG(status), strsignal(WTERMSIG(status)))});
    return true;
  }

 private:
  pid_t process_ = 0;
  Descriptor alive_;  // Reads its end once the lane has gone.
};

}  // namespace

BatchEffort run_in_lanes(const BatchJob& job, const std::vector<std::size_t>& campaigns,
                         const std::function<void(const BatchProgress&)>& on_progress) {
  const Interruption interruption;
  const std::shared_ptr<Board> board = shared_board();
  const std::size_t jobs = job.jobs.value_or(available_cores());
  const std::size_t count = std::min(jobs, campaigns.size());
  std::list<Lane> lanes;
  for (std::size_t lane = 0; lane < count; ++lane) {
    // With fewer campaigns than jobs, the rest become workers inside them.
    const std::size_t workers = jobs / count + (lane < jobs % count ? 1 : 0);
    lanes.emplace_back([&] { work_through(job, campaigns, workers, *board); }, *board);
  }

  while (!lanes.empty() && !interruption.requested() && !board->interrupted &&
         !board->failure.get()) {
    std::vector<pollfd> ends = mapped(lanes, &Lane::end_signal);
    // A lane closes its files a moment before it can be waited for.
    if (poll(ends.data(), ends.size(), 100) > 0) poll(nullptr, 0, 1);
    lanes.remove_if([&](Lane& lane) { return lane.has_ended(*board); });
    on_progress({board->finished, board->runs});
  }
  lanes.clear();
  return {.made = {board->finished, board->runs},
          .interrupted = interruption.requested() || board->interrupted,
          .refusal = board->refusal.get(),
          .failure = board->failure.get()};
}

}  // namespace notspot
