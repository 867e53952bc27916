#include "emulator/programs/testbed.h"

#include <fmt/core.h>

#include <algorithm>

#include "emulator/clock.h"
#include "emulator/movement.h"
#include "emulator/network.h"
#include "emulator/programs/addresses.h"
#include "emulator/programs/bridge.h"
#include "emulator/programs/files.h"
#include "emulator/programs/limits.h"
#include "emulator/programs/pace.h"
#include "emulator/programs/supervisor.h"
#include "emulator/simulation.h"
#include "history/program_events.h"
#include "model/schedule.h"

namespace notspot {

class Testbed::Parts {
 public:
  Parts(const Scenario& scenario, TestbedOptions options, EventSink sink)
      : scenario_{scenario},
        options_{std::move(options)},
        sink_{std::move(sink)},
        simulation_{{.seed = options_.seed, .checksums = true}},
        network_{scenario, sink_, std::nullopt},
        movement_{scenario, Schedule{}, network_},
        journal_{scenario, simulated_now, [this](Event event) { hear(std::move(event)); }},
        transcripts_{options_.output, journal_} {
    options_.command.may_fail = true;
    // Back ends come first, so that they are there when the devices call.
    for (const bool linked : {false, true})
      for (DeviceId id = 0; id < scenario.devices.size(); ++id)
        if (const Device& device = scenario.devices[id];
            device.link.has_value() == linked &&
            (id == options_.device || !device.deployment.programs.empty()))
          add_place(id);
    simulation_.run_until(Duration::zero());
    pace_.start_anew();
    for (Place& place : places_) {
      place.supervisor->boot();
      while (place.supervisor->launching() && ending_.crash.empty()) turn([] {});
    }
    if (!ending_.crash.empty()) throw std::runtime_error{ending_.crash};
  }

  ~Parts() {
    try {
      for (Place& place : places_) place.supervisor->shut_down();
      await_stopping();
    } catch (const std::exception&) {
      return;  // The sandboxes end whatever is left.
    }
  }

  std::filesystem::path working_directory() const { return home_->sandbox.working_directory(); }
  void set_link(DeviceId device, bool up) { network_.set_link(device, up); }

  CommandEnding run(const std::function<bool()>& go_on) {
    ending_ = {};
    pace_.start_anew();
    Transcript& transcript = transcripts_.of(
        {scenario_.devices[options_.device], options_.command, options_.command.name});
    const int job = home_->supervisor->start_command(transcript);
    bool wanted = true;
    const auto ask = [&] { wanted = wanted && go_on(); };
    while (wanted && ending_.how.empty() && ending_.crash.empty()) {
      if (!wake_up_.pending()) wake_up_.start(std::chrono::milliseconds{2}, [] {});
      turn(ask);
      ask();
    }
    if (places_.size() > 1) ending_.lag = pace_.worst_lag();
    home_->supervisor->stop(job, false);
    await_stopping();
    ending_.output = transcript.last_lines();
    return ending_;
  }

 private:
  struct Place {
    Place(const SandboxPlan& plan, DeviceId device, Network& network)
        : sandbox{plan}, bridge{network, device, sandbox.wire()} {}

    Sandbox sandbox;
    Bridge bridge;
    std::optional<Supervisor> supervisor;
  };

  void add_place(DeviceId id) {
    const Device& device = scenario_.devices[id];
    Place& place = places_.emplace_back(
        SandboxPlan{device.name, hosts_file(scenario_), program_address(id), gateway_address(id)},
        id, network_);
    copy_files(options_.files, place.sandbox.working_directory());
    place.supervisor.emplace(
        device, place.sandbox, journal_, transcripts_,
        SupervisorSettings{.trial = {{"NOTSPOT_SEED", std::to_string(options_.seed)}},
                           .settle = settling_time(device, 1)});
    if (id == options_.device) home_ = &place;
  }

  void hear(Event event) {
    const auto field = [&](std::string_view name) { return event.field(name).value_or(""); };
    if (field("program") == options_.command.name) {
      if (event.kind == events::program_exited) ending_.how = field("how");
      return;
    }
    if (event.kind == events::program_crashed)
      ending_.crash =
          fmt::format("{} on {} {}{}{}", field("program"), event.device, field("how"),
                      field("output").empty() ? "" : "; its last lines: ", field("output"));
    sink_(std::move(event));
  }

  std::vector<pollfd> descriptors() const {
    std::vector<pollfd> watched;
    for (const Place& place : places_) place.supervisor->watch(watched);
    return watched;
  }

  void attend(const std::vector<pollfd>& watched) {
    for (Place& place : places_) {
      place.supervisor->read_logs();
      for (const pollfd& one : watched)
        if (one.revents) place.supervisor->read_from(one.fd);
      place.supervisor->tick();
    }
    transcripts_.flush();
  }

  void turn(const std::function<void()>& before_own_packet) {
    std::vector<pollfd> watched = descriptors();
    for (Place& place : places_) watched.push_back({place.sandbox.wire().descriptor(), POLLIN, 0});
    pace_.advance(watched, simulated_now() + std::chrono::hours{1});
    attend(watched);
    for (Place& place : places_) {
      place.bridge.carry([&](std::uint32_t destination) {
        if (&place == home_) before_own_packet();
        return belongs_to_a_device(scenario_, destination);
      });
    }
  }

  // Then takes in all that has been printed, and the news of any crash.
  void await_stopping() {
    const auto stopping = [](const Place& place) { return place.supervisor->stopping(); };
    const auto deadline = WallClock::now() + shutdown_patience;
    for (Duration pause{}; std::ranges::any_of(places_, stopping) && WallClock::now() < deadline;
         pause = std::chrono::milliseconds{5}) {
      std::vector<pollfd> watched = descriptors();
      wait_for(watched, pause);
      attend(watched);
    }
    for (Place& place : places_) place.supervisor->drain();
  }

  const Scenario& scenario_;
  TestbedOptions options_;
  EventSink sink_;
  Simulation simulation_;
  Network network_;
  Movement movement_;
  Journal journal_;
  CommandEnding ending_;
  Transcripts transcripts_;
  std::deque<Place> places_;
  Place* home_ = nullptr;
  Pace pace_{1};
  Timer wake_up_;
};

Testbed::Testbed(const Scenario& scenario, TestbedOptions options, EventSink sink)
    : parts_{std::make_unique<Parts>(scenario, std::move(options), std::move(sink))} {}

Testbed::~Testbed() = default;

std::filesystem::path Testbed::working_directory() const { return parts_->working_directory(); }

void Testbed::set_link(DeviceId device, bool up) { parts_->set_link(device, up); }

CommandEnding Testbed::run(const std::function<bool()>& go_on) { return parts_->run(go_on); }

}  // namespace notspot
