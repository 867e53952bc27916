#include "executors/virtual/virtual_time.h"

#include <algorithm>

#include "emulator/programs/environment.h"
#include "emulator/programs/limits.h"
#include "emulator/programs/preflight.h"
#include "executors/program_files.h"
#include "executors/virtual/guest.h"
#include "executors/virtual/guest_cost.h"
#include "executors/virtual/guest_date.h"
#include "executors/virtual/guest_kernel.h"
#include "executors/virtual/guest_trial.h"
#include "history/network_events.h"
#include "model/schedule.h"

namespace notspot {
namespace {

// Shrinking and batches make many executors, and a guest takes a while to start.
void try_guest_once() { [[maybe_unused]] static const bool works = (try_guest_kernel(), true); }

// Where the longest trial is done in about this long, a failure can be shrunk while the user waits.
constexpr Duration quick_trial = std::chrono::seconds{6};

class VirtualTimeExecutor : public Executor {
 public:
  VirtualTimeExecutor(const Scenario& scenario, const Zones& zones, const ExecutorOptions& options)
      : scenario_{scenario}, zones_{zones}, pcap_{options.pcap}, files_{scenario, options} {
    preflight_programs(scenario, pcap_, files_.folder());
    if (!options.replayed.empty()) {
      const std::optional<Duration> saved = saved_guest_date(options.replayed);
      if (!saved && !scenario.programs.guest.date)
        options.warn({{options.replayed}, "the guests' date is gone, so today's is used"});
      date_ = saved.value_or(date_);
    } else if (!scenario.programs.guest.date) {
      batch_ = options.out;
    }
    try_guest_once();
  }

  ExecutorTraits traits() const override {
    Duration length = scenario_.recover;
    for (const Step& step : scenario_.process.steps) length += step.duration;
    Duration longest_outage{};
    for (const std::optional<Duration>& outage : scenario_.vary.outage)
      longest_outage = std::max(longest_outage, outage.value_or(Duration{}));
    return {.quick = guest_cost(scenario_, length + longest_outage) <= quick_trial};
  }

  void prepare(const std::filesystem::path& results) override {
    files_.keep_in(results);
    if (!batch_.empty()) date_ = saved_guest_date(batch_).value_or(date_);
    date_ = saved_guest_date(results).value_or(date_);  // A batch takes campaigns up again.
    save_guest_date(results, date_);
  }

  void execute(const Execution& execution, const EventSink& sink) override {
    run_guest({.kernel = find_guest_kernel(),
               .memory = guest_memory(scenario_),
               .date = date_,
               .patience = scenario_.programs.guest.patience,
               .seed = derive_seed(execution.seed, "guest"),
               .folder = execution.folder,
               .files = files_.folder()},
              {{"trial", trial_message(scenario_, zones_, execution.trial, execution.seed)},
               {"pcap", pcap_},
               {"environment", inherited_variables(scenario_)}},
              [&](Event event) {
                const EventSink& to = event.kind == events::packet_noted ? execution.aside : sink;
                if (to) to(std::move(event));
              });
  }

  // A program that spins holds its guest to the wall clock, or to less on a busy machine.
  Duration time_limit(const Trial& trial) const override {
    const Duration length = make_schedule(scenario_, zones_, trial, 0).end;
    const Duration spinning =
        length + scenario_.programs.guest.patience * std::ssize(all_programs(scenario_));
    return longest_overhead(scenario_) + 4 * spinning + 20 * guest_cost(scenario_, length);
  }

  Duration expected_time(const Trial& trial) const override {
    return guest_cost(scenario_, make_schedule(scenario_, zones_, trial, 0).end);
  }

 private:
  const Scenario& scenario_;
  const Zones& zones_;
  bool pcap_;
  ProgramFiles files_;
  std::filesystem::path batch_;  // It may have a date for all its campaigns.
  Duration date_ = scenario_.programs.guest.date.value_or(date_for_new_guests());
};

}  // namespace

std::unique_ptr<Executor> make_virtual_time_executor(const Scenario& scenario, const Zones& zones,
                                                     const ExecutorOptions& options) {
  return std::make_unique<VirtualTimeExecutor>(scenario, zones, options);
}

}  // namespace notspot
