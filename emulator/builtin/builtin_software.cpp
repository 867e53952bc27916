#include "emulator/builtin/builtin_software.h"

#include <deque>

#include "emulator/builtin/back_end.h"
#include "emulator/builtin/device_app.h"
#include "emulator/builtin/faults.h"
#include "emulator/network.h"

namespace notspot {
namespace {

class BuiltinSoftware : public Software {
 public:
  BuiltinSoftware(const Scenario& scenario, const Network& network, Seed seed,
                  const EventSink& sink) {
    const DeviceId hub = network.hub();
    for (DeviceId id = 0; id < scenario.devices.size(); ++id) {
      const Device& device = scenario.devices[id];
      Transport& transport = *transports_.emplace_back(make_tcp_transport(network, id));
      const builtin::Behaviour behaviour = builtin::behaviour_of(scenario.app);
      const Recorder recorder{sink, device.name};
      if (id == hub) broker_.emplace(transport, behaviour.broker);
      if (device.link) {
        devices_.emplace_back(
            builtin::DeviceApp::Setup{device.name, hub, scenario.app, behaviour.device,
                                      derive_seed(seed, "app of " + device.name)},
            transport, recorder);
      } else {
        back_ends_.emplace_back(builtin::BackEnd::Setup{device.name, hub, id == hub}, transport,
                                recorder);
      }
    }
  }

  void begin() override {
    for (builtin::DeviceApp& device : devices_) device.start();
  }

 private:
  std::vector<std::unique_ptr<Transport>> transports_;
  std::optional<mqtt::Broker> broker_;
  // Deques, because these hand out pointers to themselves and so must not move.
  std::deque<builtin::DeviceApp> devices_;
  std::deque<builtin::BackEnd> back_ends_;
};

}  // namespace

std::unique_ptr<Software> make_builtin_software(const Scenario& scenario, const Network& network,
                                                Seed seed, const EventSink& sink) {
  return std::make_unique<BuiltinSoftware>(scenario, network, seed, sink);
}

}  // namespace notspot
