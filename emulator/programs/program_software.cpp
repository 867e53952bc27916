#include "emulator/programs/program_software.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>

#include "emulator/clock.h"
#include "emulator/programs/hosts.h"
#include "emulator/programs/limits.h"
#include "emulator/simulation.h"
#include "history/program_events.h"

namespace notspot {
namespace {

HostSettings hosts_of_trial(const Scenario& scenario, const Trial& trial,
                            const EmulateOptions& options, double speed) {
  HostSettings settings{
      .files = options.files,
      .trial = {{"NOTSPOT_TRIAL", trial.name}, {"NOTSPOT_SEED", std::to_string(options.seed)}},
      .speed = speed,
      .virtual_time = options.virtual_time};
  for (const auto& [device, program] : all_programs(scenario)) settings.devices.insert(device);
  return settings;
}

class ProgramSoftware : public Software {
 public:
  ProgramSoftware(const Scenario& scenario, const Trial& trial, const EmulateOptions& options,
                  Network& network, const EventSink& sink)
      : scenario_{scenario},
        options_{options},
        speed_{options.exact ? 1 : scenario.programs.speed},
        max_lag_{max_lag(scenario.programs, speed_)},
        journal_{scenario, [] { return std::max(simulated_now(), Duration::zero()); }, sink},
        transcripts_{options.folder, journal_},
        hosts_{scenario, hosts_of_trial(scenario, trial, options, speed_), network, journal_,
               transcripts_} {}

  void get_ready(Simulation& simulation) override {
    simulation.run_until(Duration::zero());
    move_time_zero(std::chrono::hours{24 * 365});  // Programs take as long as they take.
    hosts_.boot(Duration::zero());
    move_time_zero(simulated_now());
  }

  void begin() override {}

  void run(Simulation& /*simulation*/, const Schedule& schedule) override {
    hosts_.pace().start_anew();
    // After a crash or too much lag the verdict is known, and the rest would only cost time.
    while (!hosts_.any(&Supervisor::crashed) && hosts_.pace().worst_lag() <= max_lag_) {
      hosts_.turn(schedule.end);
      if (simulated_now() == schedule.end) return;
    }
    cut_short_ = true;
  }

  void step_begins(const Step& step, DeviceId device) override {
    for (Host& host : hosts_)
      if (host.id == device) host.supervisor->act_out(step);
  }

  void restart(const Restart& restart) override {
    hosts_.of(restart.device).supervisor->restart(restart);
  }

  void rearrange(const Step& step) override {
    for (const MovedName& moved : step.actions.move) hosts_.move_name(moved);
    for (const Retirement& retirement : step.actions.retire) hosts_.retire(retirement);
  }

  // Linux has one date for all namespaces, so anywhere but in a guest this would be the machine's.
  void step_clock(Duration by) override {
    if (!options_.virtual_time || getpid() != 1)
      throw std::runtime_error{"the clock can step only under 'clock: virtual'"};
    const std::chrono::nanoseconds date = std::chrono::system_clock::now().time_since_epoch() + by;
    const timespec spelt{date.count() / std::nano::den, date.count() % std::nano::den};
    succeeded(clock_settime(CLOCK_REALTIME, &spelt),
              "step the clock, which must stay within the years from 1970 to 2231");
  }

  void finish() override {
    const std::size_t dropped = hosts_.dropped();
    hosts_.drain();
    journal_.close();
    if (!cut_short_) collect();
    hosts_.shut_down();
    transcripts_.finish();
    if (options_.virtual_time)
      note_virtual_time(dropped);
    else
      note_timekeeping(dropped);
  }

 private:
  void collect() {
    for (Host& host : hosts_) host.supervisor->collect();
    if (hosts_.attend_while(&Supervisor::launching, collect_patience)) return;
    const auto late = [](const Host& host) { return host.supervisor->launching(); };
    throw std::runtime_error{
        fmt::format("'collect' on {} did not end within {}",
                    scenario_.devices[std::ranges::find_if(hosts_, late)->id].name,
                    format_duration(collect_patience))};
  }

  void note_timekeeping(std::size_t dropped) {
    std::vector<Field> fields{Field::json("speed", fmt::format("{}", speed_)),
                              Field::json("lag", format_seconds(hosts_.pace().worst_lag())),
                              Field::json("max-lag", format_seconds(max_lag_)),
                              Field::json("dropped", std::to_string(dropped)),
                              Field::json("attempt", std::to_string(options_.attempt))};
    if (speed_ > 1 && scenario_.programs.accept_approximate)
      fields.push_back(Field::json("accepted", "true"));
    journal_.note({}, events::real_time, std::move(fields));
  }

  void note_virtual_time(std::size_t dropped) {
    const std::optional<std::string> spinning = hosts_.spinning_program();
    std::vector<Field> fields{Field::json("lag", format_seconds(hosts_.pace().worst_lag())),
                              Field::json("max-lag", format_seconds(max_lag_)),
                              Field::json("dropped", std::to_string(dropped)),
                              Field::json("repeatable", spinning ? "false" : "true")};
    if (spinning) fields.push_back(Field::text("spinning", *spinning));
    journal_.note({}, events::virtual_time, std::move(fields));
  }

  const Scenario& scenario_;
  const EmulateOptions& options_;
  double speed_;
  Duration max_lag_;
  Journal journal_;
  Transcripts transcripts_;
  Hosts hosts_;
  bool cut_short_ = false;
};

}  // namespace

std::unique_ptr<Software> make_program_software(const Scenario& scenario, const Trial& trial,
                                                const EmulateOptions& options, Network& network,
                                                const EventSink& sink) {
  return std::make_unique<ProgramSoftware>(scenario, trial, options, network, sink);
}

}  // namespace notspot
