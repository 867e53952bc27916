#include "emulator/simulation.h"

#include <ns3/boolean.h>
#include <ns3/config.h>
#include <ns3/rng-seed-manager.h>
#include <ns3/simulator.h>
#include <ns3/string.h>

#include <array>

#include "emulator/clock.h"
#include "emulator/event_queue.h"

namespace notspot {
namespace {

// ns-3's own defaults are those of the 1980s; these are Linux's.
constexpr std::array<std::pair<const char*, const char*>, 7> stack_settings{{
    {"ns3::TcpSocket::SegmentSize", "1448"},
    {"ns3::TcpSocket::ConnTimeout", "1s"},
    {"ns3::TcpSocket::DataRetries", "15"},
    {"ns3::TcpSocket::DelAckTimeout", "40ms"},
    {"ns3::TcpSocketBase::MinRto", "200ms"},
    // Otherwise an address that failed to resolve in an outage stays dead for 100 s.
    {"ns3::ArpCache::DeadTimeout", "1s"},
    {"ns3::ArpCache::PendingQueueSize", "100"},
}};

}  // namespace

Simulation::Simulation(const SimulationOptions& options) {
  install_event_queue();
  move_time_zero(simulated_now() + warm_up);
  for (const auto& [name, value] : stack_settings)
    ns3::Config::SetDefault(name, ns3::StringValue{value});
  ns3::Config::SetGlobal("ChecksumEnabled", ns3::BooleanValue{options.checksums});
  ns3::RngSeedManager::SetSeed(1);
  // ns-3 has 2^51 independent runs.
  ns3::RngSeedManager::SetRun(derive_seed(options.seed, "ns-3") >> 13);
}

Simulation::~Simulation() { ns3::Simulator::Destroy(); }

void Simulation::run_until(Duration t) {
  schedule_at(t, [] { ns3::Simulator::Stop(); });
  run_events();
}

}  // namespace notspot
