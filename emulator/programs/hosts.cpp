#include "emulator/programs/hosts.h"

#include <algorithm>
#include <climits>
#include <utility>

#include "emulator/programs/addresses.h"
#include "emulator/programs/files.h"
#include "emulator/programs/limits.h"
#include "emulator/programs/spinner.h"
#include "history/network_events.h"
#include "history/program_events.h"

namespace notspot {

Hosts::Hosts(const Scenario& scenario, const HostSettings& settings, Network& network,
             Journal& journal, Transcripts& transcripts)
    : scenario_{scenario},
      journal_{journal},
      transcripts_{transcripts},
      network_{network},
      names_{network},
      pace_{settings.speed},
      virtual_time_{settings.virtual_time} {
  // Back ends come first, so that they are there when the devices call.
  for (const bool linked : {false, true}) {
    for (const DeviceId id : settings.devices) {
      const Device& device = scenario.devices[id];
      if (device.link.has_value() != linked) continue;
      const SandboxPlan plan{
          .hostname = device.name,
          .hosts = names_.hosts_file_of(id),
          .address = program_address(id),
          .gateway = gateway_address(id),
          .speed = settings.speed,
          .resolver = scenario.programs.names.dns ? dotted(resolver_address) : ""};
      Host& host = hosts_.emplace_back(plan, id, network);
      Access& access = network.access(id);
      access.changed = [this, &host] { follow_access(host); };
      if (access.state != Access::State::open) access.changed();  // It powers on offline.
      copy_files(settings.files, host.sandbox.working_directory());
      host.supervisor.emplace(
          device, host.sandbox, journal, transcripts,
          SupervisorSettings{settings.trial, settings.speed, settling_time(device, settings.speed),
                             virtual_time_});
    }
  }
}

Host& Hosts::of(DeviceId device) { return *std::ranges::find(hosts_, device, &Host::id); }

void Hosts::boot(Duration limit) {
  pace_.start_anew();
  for (Host& host : hosts_) {
    host.supervisor->boot();
    while (host.supervisor->launching() && !any(&Supervisor::crashed)) turn(limit);
  }
}

// Output is read before packets move on, so that a cause is stamped before its effect.
void Hosts::turn(Duration limit, const std::function<void(const Host&)>& before_packet) {
  std::vector<pollfd> watched = program_descriptors();
  for (Host& host : hosts_) watched.push_back({host.sandbox.wire().descriptor(), POLLIN, 0});
  // Nothing stalls in virtual time, and each waking costs.
  const bool may_rest = virtual_time_ && !any(&Supervisor::polling);
  pace_.advance(watched, limit, may_rest ? std::chrono::hours{1} : Pace::usual_heartbeat);
  refresh_names();
  attend(watched);
  for (Host& host : hosts_) {
    host.bridge.carry([&](std::uint32_t destination) {
      if (before_packet) before_packet(host);
      return admit(host, destination);
    });
  }
}

bool Hosts::attend_while(bool (Supervisor::*busy)() const, Duration patience) {
  const auto deadline = WallClock::now() + patience;
  for (Duration pause{}; any(busy); pause = std::chrono::milliseconds{10}) {
    if (WallClock::now() > deadline) return false;
    std::vector<pollfd> watched = program_descriptors();
    wait_for(watched, pause);
    attend(watched);
  }
  return true;
}

bool Hosts::any(bool (Supervisor::*holds)() const) const {
  return std::ranges::any_of(hosts_, [&](const Host& host) { return (*host.supervisor.*holds)(); });
}

void Hosts::move_name(const MovedName& moved) {
  names_.move(moved);
  names_changed_ = true;
  refresh_names();
  journal_.note(scenario_.devices[moved.to].name, events::name_moved,
                {Field::text("name", moved.name)});
}

void Hosts::retire(const Retirement& retirement) {
  journal_.note(scenario_.devices[retirement.device].name, events::retired,
                {Field::text("leaves", retirement.refuses ? "refusals" : "silence")});
  if (!retirement.refuses) network_.access(retirement.device).enter(Access::State::gone);
  of(retirement.device).supervisor->retire();
}

// A device's names follow it to a new address.
void Hosts::follow_access(Host& host) {
  host.bridge.follow_access(host.sandbox.interface());
  const std::size_t renumbered = network_.access(host.id).renumbered;
  if (std::exchange(host.renumbered, renumbered) != renumbered) names_changed_ = true;
}

// Once for a whole fleet that comes back.
void Hosts::refresh_names() {
  if (!std::exchange(names_changed_, false)) return;
  for (const Host& host : hosts_) host.sandbox.rewrite_hosts_file(names_.hosts_file_of(host.id));
}

void Hosts::drain() {
  for (Host& host : hosts_) host.supervisor->drain();
}

void Hosts::shut_down() {
  for (Host& host : hosts_) host.supervisor->shut_down();
  attend_while(&Supervisor::stopping, shutdown_patience);
  drain();
}

std::size_t Hosts::dropped() {
  std::size_t count = 0;
  for (Host& host : hosts_) count += host.sandbox.wire().dropped();
  return count;
}

std::optional<std::string> Hosts::spinning_program() const {
  const std::optional<Spinner> spinner = first_spinner();
  if (!spinner) return std::nullopt;
  for (const Host& host : hosts_) {
    if (scenario_.devices[host.id].name.substr(0, HOST_NAME_MAX) == spinner->hostname)
      return host.supervisor->describe_job(spinner->job);
  }
  return "a program";
}

std::vector<pollfd> Hosts::program_descriptors() const {
  std::vector<pollfd> watched;
  for (const Host& host : hosts_) host.supervisor->watch(watched);
  return watched;
}

void Hosts::attend(const std::vector<pollfd>& watched) {
  for (Host& host : hosts_) {
    host.supervisor->read_logs();
    for (const pollfd& one : watched)
      if (one.revents) host.supervisor->read_from(one.fd);
  }
  for (Host& host : hosts_) host.supervisor->tick();
  if (virtual_time_ && WallClock::now() < next_flush_) return;
  transcripts_.flush();
  next_flush_ = WallClock::now() + std::chrono::seconds{30};
}

bool Hosts::admit(Host& host, std::uint32_t destination) {
  if (belongs_to_a_device(scenario_, destination)) return true;
  if (destination == portal_address) return false;  // Software may well remember it.
  constexpr std::size_t most_noted = 10;
  if (host.unreachable.size() < most_noted && host.unreachable.insert(destination).second) {
    journal_.note(scenario_.devices[host.id].name, events::unreachable,
                  {Field::text("address", dotted(destination))});
  }
  return false;
}

}  // namespace notspot
