#include "executors/simulated.h"

#include <algorithm>

#include "emulator/cost.h"
#include "emulator/emulate.h"
#include "emulator/first_trial.h"
#include "history/judgement.h"
#include "model/schedule.h"

namespace notspot {
namespace {

class SimulatedExecutor : public Executor {
 public:
  SimulatedExecutor(const Scenario& scenario, const Zones& zones, const ExecutorOptions& options)
      : scenario_{scenario}, zones_{zones}, options_{options} {}

  ExecutorTraits traits() const override { return {.quick = has_only_quick_links(scenario_)}; }

  void warm_up() override {
    if (const History history = play_first_trial(); !history.empty()) judge(history, {});
  }

  void execute(const Execution& execution, const EventSink& sink) override {
    emulate(scenario_, zones_, execution.trial,
            {.seed = execution.seed,
             .folder = execution.folder,
             .pcap = options_.pcap,
             .aside = execution.aside},
            sink);
  }

  // Some twenty times what a trial needs, so that a busy machine is not taken for a hang.
  Duration time_limit(const Trial& trial) const override {
    constexpr double seconds_per_unit = 0.01;
    const double simulated = to_seconds(make_schedule(scenario_, zones_, trial, 0).end);
    const AppSettings& app = scenario_.app;
    const double messages =
        simulated / to_seconds(app.sample) + simulated / to_seconds(app.transaction_pace);
    const auto devices = static_cast<double>(scenario_.devices.size());
    const double for_radios = 20 * highest_cost_per_second_ * simulated;
    return std::chrono::minutes{1} +
           from_seconds(seconds_per_unit * devices * (simulated + messages) + for_radios);
  }

  Duration expected_time(const Trial& trial) const override {
    return from_seconds(cost_per_second_ *
                        to_seconds(make_schedule(scenario_, zones_, trial, 0).end));
  }

 private:
  const Scenario& scenario_;
  const Zones& zones_;
  ExecutorOptions options_;
  double cost_per_second_ = cost_per_second(scenario_);
  double highest_cost_per_second_ = highest_cost_per_second(scenario_);
};

}  // namespace

bool has_only_quick_links(const Scenario& scenario) {
  return std::ranges::all_of(scenario.devices, [](const Device& device) {
    return !device.link || device.link->kind == LinkKind::plain ||
           device.link->kind == LinkKind::wifi;
  });
}

std::unique_ptr<Executor> make_simulated_executor(const Scenario& scenario, const Zones& zones,
                                                  const ExecutorOptions& options) {
  return std::make_unique<SimulatedExecutor>(scenario, zones, options);
}

}  // namespace notspot
