#include "emulator/emulate.h"

#include <fmt/core.h>

#include "emulator/builtin/builtin_software.h"
#include "emulator/movement.h"
#include "emulator/network.h"
#include "emulator/programs/program_software.h"
#include "emulator/recorder.h"
#include "emulator/simulation.h"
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

// Acts a schedule out on the network.
class Director {
 public:
  Director(const Scenario& scenario, const Path& path, Network& network, Software& software,
           const EventSink& sink)
      : scenario_{scenario},
        network_{network},
        software_{software},
        sink_{sink},
        movement_{scenario, path, network} {}

  // At one moment, links come back, then a step begins, then links go down.
  void cue(const Schedule& schedule) {
    schedule_at(Duration::zero(), [this] { software_.begin(); });
    for (const PlannedOutage& outage : schedule.outages)
      schedule_at(outage.time.end, [this, &outage] { set_link(outage, true); });
    Duration idle_from{};
    for (const Visit& visit : schedule.visits) {
      cue_wait({idle_from, visit.time.begin});
      schedule_at(visit.time.begin, [this, &visit] { begin_step(visit); });
      idle_from = visit.time.end;
    }
    cue_wait({idle_from, schedule.end});
    for (const PlannedOutage& outage : schedule.outages)
      schedule_at(outage.time.begin, [this, &outage] { set_link(outage, false); });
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
    if (step.at) movement_.go(step.device, *step.at, visit.time.length());
    recorder(step.device)
        .record(events::step,
                {Field::text("name", step.name), position_field(movement_.destination(step.device)),
                 duration_field(visit.time.length())});
    software_.step_begins(step);
  }

  void set_link(const PlannedOutage& outage, bool up) {
    network_.set_link(outage.device, up);
    std::vector<Field> fields{Field::text("cause", outage.crossing ? "zone" : "sampled")};
    if (outage.crossing && !up) {
      const std::vector<Step>& steps = scenario_.process.steps;
      fields.push_back(Field::text("entry", steps[outage.crossing->pair.entry].name));
      fields.push_back(Field::text("exit", steps[outage.crossing->pair.exit].name));
    }
    recorder(outage.device).record(up ? events::link_up : events::link_down, std::move(fields));
  }

  const Scenario& scenario_;
  Network& network_;
  Software& software_;
  const EventSink& sink_;
  Movement movement_;
};

}  // namespace

void emulate(const Scenario& scenario, const Zones& zones, const Trial& trial,
             const EmulateOptions& options, const EventSink& sink) {
  const Schedule schedule = make_schedule(scenario, zones, trial, options.seed);
  const bool real = has_programs(scenario);
  Simulation simulation{{.seed = options.seed, .checksums = options.pcap || real}};
  Network network{scenario, sink, options.pcap ? std::optional{options.folder} : std::nullopt};
  const std::unique_ptr<Software> software =
      real ? make_program_software(scenario, zones, trial, options, network, sink)
           : make_builtin_software(scenario, network, options.seed, sink);
  Director director{scenario, trial.test.path, network, *software, sink};
  software->get_ready(simulation);
  director.cue(schedule);
  software->run(simulation, schedule);
  software->finish();
  Recorder{sink, {}}.record(events::end);
}

}  // namespace notspot
