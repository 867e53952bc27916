#include "executors/real_time.h"

#include "emulator/emulate.h"
#include "emulator/programs/limits.h"
#include "emulator/programs/preflight.h"
#include "executors/program_files.h"
#include "model/schedule.h"

namespace notspot {
namespace {

class RealTimeExecutor : public Executor {
 public:
  RealTimeExecutor(const Scenario& scenario, const Zones& zones, const ExecutorOptions& options)
      : scenario_{scenario}, zones_{zones}, pcap_{options.pcap}, files_{scenario, options} {
    preflight_programs(scenario, pcap_, files_.folder());
  }

  ExecutorTraits traits() const override {
    return {.repeats = Repeats::outages, .on_wall_clock = true};
  }

  void prepare(const std::filesystem::path& results) override { files_.keep_in(results); }

  void execute(const Execution& execution, const EventSink& sink) override {
    emulate(scenario_, zones_, execution.trial,
            {.seed = execution.seed,
             .folder = execution.folder,
             .pcap = pcap_,
             .files = files_.folder(),
             .exact = execution.attempt.exact,
             .attempt = execution.attempt.number,
             .aside = execution.aside},
            sink);
  }

  Duration time_limit(const Trial& trial) const override {
    return make_schedule(scenario_, zones_, trial, 0).end + longest_overhead(scenario_);
  }

  Duration expected_time(const Trial& trial) const override {
    const Duration simulated = make_schedule(scenario_, zones_, trial, 0).end;
    return std::chrono::ceil<Duration>(simulated / scenario_.programs.speed) +
           usual_overhead(scenario_);
  }

  // Starting programs takes far more of a core than running them.
  Crowding crowding() const override {
    return {runs_per_core(scenario_.programs), std::chrono::milliseconds{150}};
  }

 private:
  const Scenario& scenario_;
  const Zones& zones_;
  bool pcap_;
  ProgramFiles files_;
};

}  // namespace

std::unique_ptr<Executor> make_real_time_executor(const Scenario& scenario, const Zones& zones,
                                                  const ExecutorOptions& options) {
  return std::make_unique<RealTimeExecutor>(scenario, zones, options);
}

}  // namespace notspot
