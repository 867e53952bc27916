#include "emulator/emulate.h"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "emulator/applications/application_software.h"
#include "emulator/builtin/builtin_software.h"
#include "emulator/links/nats.h"
#include "emulator/links/traced_wire.h"
#include "emulator/mixed_software.h"
#include "emulator/movement.h"
#include "emulator/network.h"
#include "emulator/outages.h"
#include "emulator/programs/program_software.h"
#include "emulator/recorder.h"
#include "emulator/simulation.h"
#include "emulator/wire_log.h"
#include "history/program_events.h"
#include "model/property.h"
#include "model/schedule.h"

namespace notspot {
namespace {

Field position_field(const Position& at) {
  return Field::json("at", at.z == 0 ? fmt::format("[{},{}]", at.x, at.y)
                                     : fmt::format("[{},{},{}]", at.x, at.y, at.z));
}

Field duration_field(Duration duration) {
  return Field::json("duration", format_seconds(duration));
}

// All of the start-up is stamped t = 0, but a property's windows and deadlines need its true times.
EventSink timing_start_up(const EventSink& sink) {
  return [&sink, begun = false](Event event) mutable {
    if (!std::exchange(begun, simulated_now() >= Duration::zero() || begun))
      event.fields.push_back(
          Field::json(events::start_up_field, format_seconds(steady_simulated_time())));
    sink(std::move(event));
  };
}

// Acts a schedule out on the network.
class Director {
 public:
  Director(const Scenario& scenario, const Trial& trial, const Schedule& schedule,
           const Network& network, Outages& outages, Software& software, const EventSink& sink)
      : scenario_{scenario},
        restart_{trial.variation.restart},
        outages_{outages},
        software_{software},
        sink_{sink},
        movement_{scenario, schedule, network} {}

  // At one moment, links come back, then a step begins, then links go down.
  void cue(const Schedule& schedule, const std::vector<Crossing>& crossings) {
    schedule_at(Duration::zero(), [this] { software_.begin(); });
    movement_.cue();
    outages_.cue_returns();
    outages_.cue_clock_step([this](Duration by) { software_.step_clock(by); });
    Duration idle_from{};
    for (const Visit& visit : schedule.visits) {
      cue_wait({idle_from, visit.time.begin});
      schedule_at(visit.time.begin, [this, &visit] { begin_step(visit); });
      idle_from = visit.time.end;
    }
    cue_wait({idle_from, schedule.end});
    outages_.cue_cuts([this](const PlannedOutage& outage) {
      if (!is_restarted(outage.device)) return;
      schedule_at(simulated_now() + outage.time.length() / 2,
                  [this, &outage] { restart_member(*restart_, outage.device); });
    });
    if (restart_) cue_other_restarts(schedule, crossings);
  }

 private:
  Recorder recorder(DeviceId device) const { return {sink_, scenario_.devices[device].name}; }

  void cue_wait(Interval wait) {
    if (wait.length() == Duration::zero()) return;
    schedule_at(wait.begin, [this, wait] {
      Recorder{sink_, {}}.record(events::wait, {duration_field(wait.length())});
    });
  }

  void begin_step(const Visit& visit) {
    const Step& step = scenario_.process.steps[visit.step];
    const std::vector<DeviceId> members = members_of(scenario_.devices, step.device);
    recorder(step.device)
        .record(events::step,
                {Field::text("name", step.name), position_field(movement_.destination(visit)),
                 duration_field(visit.time.length())});
    software_.rearrange(step);
    for (const Restart& restart : step.actions.restart) restart_all(restart);
    for (const DeviceId member : members) software_.step_begins(step, member);
  }

  bool is_restarted(DeviceId device) const {
    const std::optional<Fleet>& fleet = scenario_.devices[device].fleet;
    return restart_ && restart_->device == (fleet ? fleet->first : device);
  }

  // What has no outage of its own in a crossing, such as a back end, restarts in its middle.
  void cue_other_restarts(const Schedule& schedule, const std::vector<Crossing>& crossings) {
    std::set<std::size_t> with_own_outage;
    for (const PlannedOutage& outage : schedule.outages)
      if (outage.crossing && is_restarted(outage.device))
        with_own_outage.insert(outage.crossing->first);
    for (const Crossing& crossing : crossings) {
      if (with_own_outage.contains(crossing.first)) continue;
      const Duration begin = schedule.visits[crossing.first].time.begin;
      const Duration end = schedule.visits[crossing.last].time.end;
      schedule_at((begin + end) / 2, [this] { restart_all(*restart_); });
    }
  }

  void restart_all(const Restart& restart) {
    for (const DeviceId member : members_of(scenario_.devices, restart.device))
      restart_member(restart, member);
  }

  void restart_member(Restart restart, DeviceId member) {
    restart.device = member;
    software_.restart(restart);
  }

  const Scenario& scenario_;
  const std::optional<Restart>& restart_;
  Outages& outages_;
  Software& software_;
  const EventSink& sink_;
  Movement movement_;
};

void play_trial(const Scenario& scenario, const Zones& zones, const Trial& trial,
                const EmulateOptions& options, const EventSink& sink) {
  const Schedule schedule = make_schedule(scenario, zones, trial, options.seed);
  const bool real = has_programs(scenario);
  Simulation simulation{{.seed = options.seed, .checksums = options.pcap || real}};
  Network network{scenario, sink, options.pcap ? std::optional{options.folder} : std::nullopt,
                  options.seed};
  WireLog wire_log{scenario, network, sink};
  Outages outages{scenario, trial.variation, schedule, options.seed, network, sink};
  outages.note_packets(options.aside);
  const EventSink watched = [&](Event event) {
    outages.see(event);
    sink(std::move(event));
  };
  const auto built_in = [&] {
    return make_builtin_software(
        scenario, network, options.seed, watched,
        acting_times(scenario, zones, trial, schedule, scenario.app.placed_faults));
  };
  std::unique_ptr<Software> software;
  if (real)
    software = make_program_software(scenario, trial, options, network, watched);
  else if (has_applications(scenario))
    software = make_application_software(scenario, network, watched);
  else
    software = built_in();
  if (scenario.app.real_broker) software = make_mixed_software(std::move(software), built_in);
  Director director{scenario, trial, schedule, network, outages, *software, sink};
  software->get_ready(simulation);
  play_traces(scenario, schedule, network);
  director.cue(schedule, crossings_of(trial.test.path, zones));
  software->run(simulation, schedule);
  wire_log.close();
  network.finish();
  software->finish();
  outages.finish();
  network.nats().note_outlasted();
  network.close_captures();
  Recorder{sink, {}}.record(events::end);
}

}  // namespace

void emulate(const Scenario& scenario, const Zones& zones, const Trial& trial,
             const EmulateOptions& options, const EventSink& sink) {
  play_trial(scenario, zones, trial, options,
             properties_of(scenario.expect).empty() ? sink : timing_start_up(sink));
}

}  // namespace notspot
