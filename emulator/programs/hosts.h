// The devices that run something: each one's sandbox, joined to the network and held to the clock.
#pragma once

#include <deque>
#include <functional>
#include <set>

#include "emulator/programs/bridge.h"
#include "emulator/programs/names.h"
#include "emulator/programs/pace.h"
#include "emulator/programs/supervisor.h"

namespace notspot {

struct Host {
  Host(const SandboxPlan& plan, DeviceId device, Network& network)
      : id{device}, sandbox{plan}, bridge{network, device, sandbox.wire()} {}

  DeviceId id;
  Sandbox sandbox;
  Bridge bridge;
  std::optional<Supervisor> supervisor;
  std::set<std::uint32_t> unreachable;
  std::size_t renumbered = 0;  // As the hosts files have it.
};

struct HostSettings {
  std::set<DeviceId> devices;
  std::filesystem::path files;  // As gather_files laid them out.
  Variables trial;              // What every program is told of the trial.
  double speed = 1;
  bool virtual_time = false;
};

class Hosts {
 public:
  Hosts(const Scenario& scenario, const HostSettings& settings, Network& network, Journal& journal,
        Transcripts& transcripts);

  auto begin() { return hosts_.begin(); }
  auto end() { return hosts_.end(); }
  Host& of(DeviceId device);
  Pace& pace() { return pace_; }

  // Until every program is ready, or one has crashed. The network runs no further than `limit`.
  void boot(Duration limit);

  // Waits a little, runs the network up to the present or to `limit`, and attends to the programs.
  // `before_packet` is called before a host's packet enters the network.
  void turn(Duration limit, const std::function<void(const Host&)>& before_packet = {});

  // With the network and the history's clock standing still. Returns whether patience sufficed.
  bool attend_while(bool (Supervisor::*busy)() const, Duration patience);
  bool any(bool (Supervisor::*holds)() const) const;

  void move_name(const MovedName& moved);
  void retire(const Retirement& retirement);

  // Takes in all that has been printed.
  void drain();
  void shut_down();

  // How many packets were lost where the emulated network did not mean it.
  std::size_t dropped();

  // As "sensor on truck", if the guest kernel counted a program's processor time.
  std::optional<std::string> spinning_program() const;

 private:
  std::vector<pollfd> program_descriptors() const;
  void attend(const std::vector<pollfd>& watched);
  void follow_access(Host& host);
  void refresh_names();
  bool admit(Host& host, std::uint32_t destination);

  const Scenario& scenario_;
  Journal& journal_;
  Transcripts& transcripts_;
  Network& network_;
  NameService names_;
  bool names_changed_ = false;
  std::deque<Host> hosts_;
  Pace pace_;
  bool virtual_time_;
  WallClock::time_point next_flush_;
};

}  // namespace notspot
