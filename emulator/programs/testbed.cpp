#include "emulator/programs/testbed.h"

#include <fmt/core.h>

#include <algorithm>

#include "emulator/clock.h"
#include "emulator/movement.h"
#include "emulator/network.h"
#include "emulator/programs/hosts.h"
#include "emulator/programs/limits.h"
#include "emulator/simulation.h"
#include "history/program_events.h"
#include "model/schedule.h"

namespace notspot {
namespace {

constexpr Duration testbed_horizon = std::chrono::hours{24 * 365 * 10};
// Some systems never come to rest.
constexpr Duration resting_patience = std::chrono::seconds{1};

HostSettings hosts_of_testbed(const Scenario& scenario, const TestbedOptions& options) {
  HostSettings settings{.devices = {options.device},
                        .files = options.files,
                        .trial = {{"NOTSPOT_SEED", std::to_string(options.seed)}}};
  for (const auto& [device, program] : all_programs(scenario)) settings.devices.insert(device);
  return settings;
}

// Long enough for a packet to get from any device to any other.
Duration longest_transit(const Scenario& scenario) {
  using namespace std::chrono_literals;
  constexpr std::int64_t packet_bits = 12'000;
  Duration longest = 2ms;
  for (const Device& device : scenario.devices) {
    if (!device.link) continue;
    const Duration sending{packet_bits * 1'000'000 / device.link->rate.bits_per_second};
    const Duration radio = device.link->kind == LinkKind::plain ? 0ms : 50ms;
    longest = std::max(longest, device.link->delay + sending + radio);
  }
  return 2 * longest;
}

}  // namespace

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
        transcripts_{options_.output, journal_},
        hosts_{scenario, hosts_of_testbed(scenario, options_), network_, journal_, transcripts_},
        home_{hosts_.of(options_.device)} {
    options_.command.may_fail = true;
    simulation_.run_until(Duration::zero());
    hosts_.boot(testbed_horizon);
    if (!ending_.crash.empty()) throw std::runtime_error{ending_.crash};
  }

  ~Parts() {
    try {
      hosts_.shut_down();
    } catch (const std::exception&) {
      return;  // The sandboxes end whatever is left.
    }
  }

  std::filesystem::path working_directory() const { return home_.sandbox.working_directory(); }
  std::string mask(std::string_view text) const { return journal_.secrets().mask(text); }
  void set_link(DeviceId device, bool up) { network_.set_link(device, up); }

  CommandEnding run(const std::function<bool()>& go_on) {
    ending_ = {};
    const std::size_t dropped_before = hosts_.dropped();
    hosts_.pace().start_anew();
    Transcript& transcript = transcripts_.of(
        {scenario_.devices[options_.device], options_.command, options_.command.name});
    const int job = home_.supervisor->start_command(transcript);
    bool wanted = true;
    const auto ask = [&] { wanted = wanted && go_on(); };
    while (wanted && ending_.how.empty() && ending_.crash.empty()) {
      turn([&](const Host& host) {
        if (&host == &home_) ask();
      });
      ask();
    }
    if (has_network()) ending_.lag = hosts_.pace().worst_lag();
    ending_.dropped = hosts_.dropped() - dropped_before;
    home_.supervisor->stop(job, false);
    hosts_.attend_while(&Supervisor::stopping, shutdown_patience);
    come_to_rest();
    hosts_.drain();
    ending_.output = transcript.last_lines();
    return ending_;
  }

 private:
  bool has_network() { return hosts_.end() - hosts_.begin() > 1; }

  void turn(const std::function<void(const Host&)>& before_packet) {
    if (!wake_up_.pending()) wake_up_.start(std::chrono::milliseconds{2}, [] {});
    hosts_.turn(testbed_horizon, before_packet);
  }

  // The command's last message may be on its way, and may yet crash the system.
  void come_to_rest() {
    const Duration quiet = has_network() ? longest_transit(scenario_) : Duration{};
    hosts_.pace().start_anew();
    Duration active = simulated_now();
    const Duration deadline = active + quiet + resting_patience;
    while (ending_.crash.empty() && simulated_now() < deadline) {
      if (hosts_.any(&Supervisor::busy))
        active = simulated_now();
      else if (simulated_now() - active >= quiet)
        return;
      turn([&](const Host& /*host*/) { active = simulated_now(); });
    }
  }

  bool may_end(std::string_view device, std::string_view name) const {
    for (const auto& [id, program] : all_programs(scenario_))
      if (scenario_.devices[id].name == device && program->name == name)
        return program->may_fail || program->ready.exit;
    return true;
  }

  // A system that has gone passes every testcase that expects silence, whatever its exit status.
  void hear(Event event) {
    const auto field = [&](std::string_view name) { return event.field(name).value_or(""); };
    if (field("program") == options_.command.name) {
      if (event.kind == events::program_exited) ending_.how = field("how");
      return;
    }
    const auto died = [&](const std::string& more) {
      if (!ending_.crash.empty()) return;
      ending_.crash =
          fmt::format("{} on {} {}{}", field("program"), event.device, field("how"), more);
    };
    if (event.kind == events::program_crashed)
      died(field("output").empty() ? "" : fmt::format("; its last lines: {}", field("output")));
    if (event.kind == events::program_exited && !may_end(event.device, field("program")))
      died("; if it is meant to end, give it 'ready: {exit: 0}' or 'may-fail: true'");
    sink_(std::move(event));
  }

  const Scenario& scenario_;
  TestbedOptions options_;
  EventSink sink_;
  Simulation simulation_;
  Network network_;
  Movement movement_;
  CommandEnding ending_;
  Journal journal_;
  Transcripts transcripts_;
  Hosts hosts_;
  Host& home_;
  Timer wake_up_;
};

Testbed::Testbed(const Scenario& scenario, TestbedOptions options, EventSink sink)
    : parts_{std::make_unique<Parts>(scenario, std::move(options), std::move(sink))} {}

Testbed::~Testbed() = default;

std::filesystem::path Testbed::working_directory() const { return parts_->working_directory(); }

std::string Testbed::mask(std::string_view text) const { return parts_->mask(text); }

void Testbed::set_link(DeviceId device, bool up) { parts_->set_link(device, up); }

CommandEnding Testbed::run(const std::function<bool()>& go_on) { return parts_->run(go_on); }

}  // namespace notspot
