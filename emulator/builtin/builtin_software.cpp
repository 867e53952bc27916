#include "emulator/builtin/builtin_software.h"

#include <algorithm>
#include <deque>
#include <map>

#include "emulator/builtin/back_end.h"
#include "emulator/builtin/device_app.h"
#include "emulator/builtin/faults.h"
#include "emulator/builtin/remote_control.h"
#include "emulator/network.h"

namespace notspot {
namespace {

mqtt::BrokerLimits broker_limits(const AppSettings& app, std::size_t devices) {
  constexpr double capacity_per_device = 2000;
  constexpr std::size_t usual_waiting = 100;
  const auto served = static_cast<double>(std::max<std::size_t>(devices, 1));
  return {app.broker_capacity.value_or(capacity_per_device * served),
          std::max(usual_waiting, 2 * app.in_flight)};
}

// A placed defect of the broker touches only the devices that are at its place.
mqtt::BrokerBehaviour broker_behaviour(const Scenario& scenario,
                                       const std::vector<ActingTimes>& placed) {
  mqtt::BrokerBehaviour behaviour = builtin::behaviour_of(scenario.app).broker;
  for (DeviceId id = 0; id < placed.size(); ++id)
    if (!placed[id].empty())
      behaviour.will_after_for[scenario.devices[id].name] =
          builtin::behaviour_of(scenario.app, placed[id]).broker.will_after;
  return behaviour;
}

class BuiltinSoftware : public Software {
 public:
  BuiltinSoftware(const Scenario& scenario, const Network& network, Seed seed,
                  const EventSink& sink, std::vector<ActingTimes> placed)
      : seed_{seed} {
    const AppSettings& app = scenario.app;
    placed.resize(scenario.devices.size());
    const DeviceId hub = network.hub();
    const DeviceId broker = app.real_broker.value_or(hub);
    std::vector<std::string> roster;
    for (const Device& device : scenario.devices)
      if (device.link && device.deployment.programs.empty()) roster.push_back(device.name);

    for (DeviceId id = 0; id < scenario.devices.size(); ++id) {
      const Device& device = scenario.devices[id];
      if (id != hub && !device.deployment.programs.empty()) continue;
      Transport& transport = *transports_.emplace_back(
          make_tcp_transport(network, id, app.real_broker ? Peers::programs : Peers::built_in));
      builtin::Behaviour behaviour = builtin::behaviour_of(app, placed[id]);
      const Recorder recorder{sink, device.name};
      if (device.link) {
        devices_.try_emplace(
            id,
            builtin::DeviceApp::Setup{device.name, broker, app, std::move(behaviour.device),
                                      derive_seed(seed, "app of " + device.name)},
            transport, recorder);
        continue;
      }
      builtin::BackEnd& back_end = back_ends_.emplace_back(
          builtin::BackEnd::Setup{device.name, broker, id == hub, roster, app.keep_alive * 3 / 2},
          transport, recorder);
      if (id != hub) continue;
      if (!app.real_broker)
        broker_.emplace(transport, broker_limits(app, roster.size()),
                        broker_behaviour(scenario, placed));
      for (const std::string& name : roster) controls_.emplace_back(name, app, back_end, recorder);
    }
  }

  void begin() override {
    for (auto& [id, device] : devices_) device.start();
    for (std::size_t i = 0; i < controls_.size(); ++i)
      controls_[i].start(derive_seed(seed_, "remote control", i));
  }

  void restart(const Restart& restart) override {
    devices_.at(restart.device).restart(restart.down);
  }

  void finish() override {
    for (auto& [id, device] : devices_) device.finish();
  }

 private:
  Seed seed_;
  std::vector<std::unique_ptr<Transport>> transports_;
  std::optional<mqtt::Broker> broker_;
  // These hand out pointers to themselves, and so must not move.
  std::map<DeviceId, builtin::DeviceApp> devices_;
  std::deque<builtin::BackEnd> back_ends_;
  std::deque<builtin::RemoteControl> controls_;
};

}  // namespace

std::unique_ptr<Software> make_builtin_software(const Scenario& scenario, const Network& network,
                                                Seed seed, const EventSink& sink,
                                                const std::vector<ActingTimes>& placed) {
  return std::make_unique<BuiltinSoftware>(scenario, network, seed, sink, placed);
}

}  // namespace notspot
