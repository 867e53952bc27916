#include "emulator/programs/program_software.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "emulator/clock.h"
#include "emulator/programs/addresses.h"
#include "emulator/programs/bridge.h"
#include "emulator/programs/files.h"
#include "emulator/programs/limits.h"
#include "emulator/programs/pace.h"
#include "emulator/programs/supervisor.h"
#include "emulator/simulation.h"
#include "history/program_events.h"

namespace notspot {
namespace {

using namespace std::chrono_literals;

// A device that runs something.
struct Host {
  Host(const SandboxPlan& plan, DeviceId device, Network& network)
      : id{device}, sandbox{plan}, bridge{network, device, sandbox.wire()} {}

  DeviceId id;
  Sandbox sandbox;
  Bridge bridge;
  std::optional<Supervisor> supervisor;
  std::set<std::uint32_t> unreachable;
};

class ProgramSoftware : public Software {
 public:
  ProgramSoftware(const Scenario& scenario, const Trial& trial, const EmulateOptions& options,
                  Network& network, const EventSink& sink)
      : scenario_{scenario},
        trial_{trial},
        options_{options},
        speed_{options.exact ? 1 : scenario.programs.speed},
        max_lag_{max_lag(scenario.programs, speed_)},
        journal_{scenario, [] { return std::max(simulated_now(), Duration::zero()); }, sink},
        transcripts_{options.folder, journal_},
        pace_{speed_} {
    std::set<DeviceId> used;
    for (const auto& [device, program] : all_programs(scenario)) used.insert(device);
    // Back ends come first, so that they are there when the devices call.
    for (const bool linked : {false, true})
      for (const DeviceId device : used)
        if (scenario.devices[device].link.has_value() == linked) add_host(device, network);
  }

  void get_ready(Simulation& simulation) override {
    simulation.run_until(Duration::zero());
    move_time_zero(std::chrono::hours{24 * 365});  // Programs take as long as they take.
    pace_.start_anew();
    for (Host& host : hosts_) {
      host.supervisor->boot();
      while (host.supervisor->launching() && !crashed()) turn(Duration::zero());
    }
    move_time_zero(simulated_now());
  }

  void begin() override {}

  void run(Simulation& /*simulation*/, const Schedule& schedule) override {
    pace_.start_anew();
    // After a crash or too much lag the verdict is known, and the rest would only cost time.
    while (!crashed() && pace_.worst_lag() <= max_lag_) {
      turn(schedule.end);
      if (simulated_now() == schedule.end) return;
    }
    cut_short_ = true;
  }

  void step_begins(const Step& step, DeviceId device) override {
    for (Host& host : hosts_)
      if (host.id == device) host.supervisor->act_out(step);
  }

  void restart(const Restart& restart) override {
    std::ranges::find(hosts_, restart.device, &Host::id)->supervisor->restart(restart);
  }

  void finish() override {
    std::size_t dropped = 0;
    for (Host& host : hosts_) {
      dropped += host.sandbox.wire().dropped();
      host.supervisor->drain();
    }
    journal_.close();
    if (!cut_short_) collect();
    for (Host& host : hosts_) host.supervisor->shut_down();
    attend_while(&Supervisor::stopping, shutdown_patience);
    for (Host& host : hosts_) host.supervisor->drain();
    transcripts_.finish();
    note_timekeeping(dropped);
  }

 private:
  void add_host(DeviceId id, Network& network) {
    const Device& device = scenario_.devices[id];
    const SandboxPlan plan{.hostname = device.name,
                           .hosts = hosts_file(scenario_),
                           .address = program_address(id),
                           .gateway = gateway_address(id),
                           .speed = speed_};
    Host& host = hosts_.emplace_back(plan, id, network);
    copy_files(options_.files, host.sandbox.working_directory());
    const Variables trial{{"NOTSPOT_TRIAL", trial_.name},
                          {"NOTSPOT_SEED", std::to_string(options_.seed)}};
    host.supervisor.emplace(device, host.sandbox, journal_, transcripts_,
                            SupervisorSettings{trial, speed_, settling_time(device, speed_)});
  }

  bool crashed() const {
    return std::ranges::any_of(hosts_, [](const Host& host) { return host.supervisor->crashed(); });
  }

  std::vector<pollfd> program_descriptors() const {
    std::vector<pollfd> watched;
    for (const Host& host : hosts_) host.supervisor->watch(watched);
    return watched;
  }

  // Output is read before packets move on, so that a cause is stamped before its effect.
  void turn(Duration limit) {
    std::vector<pollfd> watched = program_descriptors();
    for (Host& host : hosts_) watched.push_back({host.sandbox.wire().descriptor(), POLLIN, 0});
    pace_.advance(watched, limit);
    attend(watched);
    for (Host& host : hosts_)
      host.bridge.carry([&](std::uint32_t destination) { return admit(host, destination); });
  }

  void attend(const std::vector<pollfd>& watched) {
    for (Host& host : hosts_) {
      host.supervisor->read_logs();
      for (const pollfd& one : watched)
        if (one.revents) host.supervisor->read_from(one.fd);
    }
    for (Host& host : hosts_) host.supervisor->tick();
    transcripts_.flush();
  }

  // With the network and the history's clock standing still. Returns whether patience sufficed.
  bool attend_while(bool (Supervisor::*busy)() const, Duration patience) {
    const auto any_busy = [&](const Host& host) { return (*host.supervisor.*busy)(); };
    for (const auto deadline = WallClock::now() + patience;
         std::ranges::any_of(hosts_, any_busy);) {
      if (WallClock::now() > deadline) return false;
      std::vector<pollfd> watched = program_descriptors();
      wait_for(watched, 10ms);
      attend(watched);
    }
    return true;
  }

  bool admit(Host& host, std::uint32_t destination) {
    if (belongs_to_a_device(scenario_, destination)) return true;
    constexpr std::size_t most_noted = 10;
    if (host.unreachable.size() < most_noted && host.unreachable.insert(destination).second) {
      journal_.note(scenario_.devices[host.id].name, events::unreachable,
                    {Field::text("address", dotted(destination))});
    }
    return false;
  }

  void collect() {
    for (Host& host : hosts_) host.supervisor->collect();
    if (attend_while(&Supervisor::launching, collect_patience)) return;
    const auto late = [](const Host& host) { return host.supervisor->launching(); };
    throw std::runtime_error{
        fmt::format("'collect' on {} did not end within {}",
                    scenario_.devices[std::ranges::find_if(hosts_, late)->id].name,
                    format_duration(collect_patience))};
  }

  void note_timekeeping(std::size_t dropped) {
    std::vector<Field> fields{Field::json("speed", fmt::format("{}", speed_)),
                              Field::json("lag", format_seconds(pace_.worst_lag())),
                              Field::json("max-lag", format_seconds(max_lag_)),
                              Field::json("dropped", std::to_string(dropped)),
                              Field::json("attempt", std::to_string(options_.attempt))};
    if (speed_ > 1 && scenario_.programs.accept_approximate)
      fields.push_back(Field::json("accepted", "true"));
    journal_.note({}, events::real_time, std::move(fields));
  }

  const Scenario& scenario_;
  const Trial& trial_;
  const EmulateOptions& options_;
  double speed_;
  Duration max_lag_;
  Journal journal_;
  Transcripts transcripts_;
  std::deque<Host> hosts_;
  Pace pace_;
  bool cut_short_ = false;
};

}  // namespace

std::unique_ptr<Software> make_program_software(const Scenario& scenario, const Trial& trial,
                                                const EmulateOptions& options, Network& network,
                                                const EventSink& sink) {
  return std::make_unique<ProgramSoftware>(scenario, trial, options, network, sink);
}

}  // namespace notspot
