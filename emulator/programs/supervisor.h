// Starts, watches and stops the programs of one device. It never blocks.
#pragma once

#include <deque>
#include <map>
#include <optional>

#include "emulator/programs/fast_clock.h"
#include "emulator/programs/job.h"
#include "emulator/programs/output/log_follower.h"
#include "emulator/programs/output/log_watch.h"
#include "emulator/programs/output/transcripts.h"
#include "emulator/programs/readiness.h"

namespace notspot {

struct SupervisorSettings {
  Variables trial;  // What every program is told of the trial.
  double speed = 1;
  Duration settle{};          // See ReadinessWatch.
  bool watches_logs = false;  // Instead of looking at them in every turn.
};

// Throws std::runtime_error for a program that is missing or never ready, and for a collecting
// command that fails. A crash is an event.
class Supervisor {
 public:
  Supervisor(const Device& device, Sandbox& sandbox, Journal& journal, Transcripts& transcripts,
             SupervisorSettings settings);

  // Starts `programs` in order, each once the one before is ready.
  void boot();
  void restart(const Restart& restart);
  // Stops every program for good, as a power cut would.
  void retire();
  // As boot, for the `collect` commands. Nothing counts as a crash from here on, and the
  // commands of steps that are still running are noted.
  void collect();
  bool launching() const { return !queue_.empty() || awaited_; }

  void act_out(const Step& step);
  // Starts the transcript's program, and returns the job's number.
  int start_command(Transcript& transcript) { return start(transcript, {}, {}).number(); }
  void stop(int job, bool gently);

  // Asks every program to end.
  void shut_down();
  bool stopping() const { return !stopping_.empty(); }
  void drain();

  bool crashed() const { return crashed_; }
  // Whether a program is at work, or has ended and the news is still to come.
  bool busy() const;
  // Whether it waits for something that none of its descriptors would tell of.
  bool polling() const;
  // "sensor on truck", even after the job has ended.
  std::string describe_job(int job) const;

  void watch(std::vector<pollfd>& watched) const;
  void read_logs();
  void read_from(int descriptor);
  // Does whatever time has made due.
  void tick();

 private:
  // What lasts from one start of a program to the next.
  struct Installed {
    Transcript& transcript;
    std::array<Descriptor, 2> input;
    std::string unsent;
    std::optional<LogFollower> log;
    int job = 0;           // The latest.
    bool stopped = false;  // That job, by the harness.
    std::optional<LogWatch> log_watch;
    bool log_unread = false;
  };
  struct Launch {
    Installed* program = nullptr;
    Duration not_before{};
    bool again = false;
  };
  struct Awaited {
    Job& job;
    ReadinessWatch watch;
    bool again = false;
  };

  Job& start(Transcript& transcript, const Variables& extra, const Descriptor& input);
  void hear_news();
  void job_ended(Job& job);
  void daemon_ended(int job, int status);
  void finish_stopping();
  void watch_late_programs();
  void await_readiness();
  void launch_next();
  void inspect_clocks();
  void note_crash(const Transcript& transcript, int status);
  void note(const Transcript& transcript, std::string_view kind, std::vector<Field> fields = {});

  const Device& device_;
  Sandbox& sandbox_;
  Journal& journal_;
  Transcripts& transcripts_;
  SupervisorSettings settings_;

  std::deque<Installed> installed_;  // The device's programs, then its collecting commands.
  std::map<int, Job> jobs_;
  std::map<int, const Author*> authors_;  // Of all jobs so far.
  std::deque<Launch> queue_;
  std::optional<Awaited> awaited_;
  std::map<int, ReadinessWatch> late_;  // Restarted jobs that the queue no longer waits for.
  std::map<int, WallClock::time_point> stopping_;  // When patience with each job ends.
  ClockInspector inspector_;
  WallClock::time_point inspected_ = WallClock::now();
  bool crashed_ = false;
  bool retired_ = false;
  bool run_over_ = false;
};

}  // namespace notspot
