#include "emulator/applications/application_software.h"

#include <fmt/core.h>
#include <ns3/ipv4.h>
#include <ns3/node.h>
#include <ns3/rng-seed-manager.h>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <unordered_map>

#include "base/text/text.h"
#include "emulator/application.h"
#include "emulator/applications/factory.h"
#include "emulator/harness_events.h"
#include "emulator/network.h"
#include "emulator/recorder.h"
#include "history/event_form.h"
#include "history/json_text.h"

namespace notspot {
namespace {

// A random variable that is given no stream takes the next of a counter which ns-3 cannot reset.
// A worker's counter is far below this number, whatever its parent did before.
void align_automatic_streams() {
  constexpr std::uint64_t stride = 1 << 20;
  while ((ns3::RngSeedManager::GetNextStreamIndex() + 1) % stride != 0) {
  }
}

ns3::Time ns3_time(Duration duration) { return ns3::MicroSeconds(duration.count()); }

ns3::Time time_attribute(const ns3::Application& application, const std::string& name) {
  ns3::TimeValue value;
  application.GetAttribute(name, value);
  return value.Get();
}

struct Listeners {
  std::vector<std::function<void(const std::string&)>> step;
  std::vector<std::function<void(ns3::Time)>> restart;
};

class ApplicationSoftware;
// ns-3 is global, and so is the trial that it plays.
ApplicationSoftware* running_software = nullptr;

class ApplicationSoftware : public Software {
 public:
  ApplicationSoftware(const Scenario& scenario, const Network& network, const EventSink& sink)
      : scenario_{scenario}, network_{network}, sink_{sink}, listeners_(scenario.devices.size()) {
    for (DeviceId id = 0; id < scenario.devices.size(); ++id) {
      by_node_[network.node(id)->GetId()] = id;
      by_name_[scenario.devices[id].name] = id;
      const auto ipv4 = network.node(id)->GetObject<ns3::Ipv4>();
      for (std::uint32_t interface = 0; interface < ipv4->GetNInterfaces(); ++interface)
        for (std::uint32_t i = 0; i < ipv4->GetNAddresses(interface); ++i)
          by_address_[ipv4->GetAddress(interface, i).GetLocal().Get()] = id;
    }
    by_address_.erase(ns3::Ipv4Address::GetLoopback().Get());
    running_software = this;
  }
  ~ApplicationSoftware() override { running_software = nullptr; }

  void run(Simulation& simulation, const Schedule& schedule) override {
    align_automatic_streams();
    for (DeviceId id = 0; id < scenario_.devices.size(); ++id)
      for (const ApplicationSpec& spec : scenario_.devices[id].applications)
        install(spec, id, schedule.end);
    simulation.run_until(schedule.end);
  }

  void begin() override {}

  void step_begins(const Step& step, DeviceId device) override {
    after_starts([this, &step, device] {
      for (const auto& handler : std::vector{listeners_[device].step}) handler(step.name);
    });
  }

  void restart(const Restart& restart) override {
    after_starts([this, restart] {
      const std::string& name = scenario_.devices[restart.device].name;
      const auto handlers = listeners_[restart.device].restart;
      if (handlers.empty())
        throw std::runtime_error{fmt::format(
            "'{}' is to restart, and no application of it has called on_restart", name)};
      Recorder{sink_, name}.record(events::restart);
      for (const auto& handler : handlers) handler(ns3_time(restart.down));
    });
  }

  void record(const ns3::Application& application, Event event) const {
    event.device = name_of(device_of(application));
    if (const std::optional<std::string> flaw = flaw_in(event))
      throw std::runtime_error{fmt::format("{} on '{}' recorded a bad event: {}",
                                           application.GetInstanceTypeId().GetName(), event.device,
                                           *flaw)};
    Recorder{sink_, event.device}.record(event.kind, std::move(event.fields));
  }

  DeviceId device_of(const ns3::Application& application) const {
    const ns3::Ptr<ns3::Node> node = application.GetNode();
    if (!node || !by_node_.contains(node->GetId()))
      throw std::runtime_error{"an application has no device before its StartApplication"};
    return by_node_.at(node->GetId());
  }

  const std::string& name_of(DeviceId device) const { return scenario_.devices[device].name; }

  ns3::Ipv4Address address_of(const std::string& name) const {
    if (!by_name_.contains(name))
      throw std::runtime_error{
          fmt::format("an application asked for '{}', which is no device", name)};
    return network_.address(by_name_.at(name));
  }

  const std::string& name_at(ns3::Ipv4Address address) const {
    if (!by_address_.contains(address.Get()))
      throw std::runtime_error{"an application asked for an address that is no device's"};
    return name_of(by_address_.at(address.Get()));
  }

  Listeners& listeners_of(const ns3::Application& application) {
    return listeners_[device_of(application)];
  }

 private:
  // Servers start in the warm-up, so that they listen when the process begins. ns-3 counts these
  // two times from now, and the scenario from t = 0.
  void install(const ApplicationSpec& spec, DeviceId device, Duration end) {
    const ns3::Ptr<ns3::Application> application = make_application(spec, scenario_, network_);
    const ns3::Time zero = ns3_time(-simulated_now());
    const ns3::Time start = time_attribute(*application, "StartTime");
    const ns3::Time stop = time_attribute(*application, "StopTime");
    const ns3::Time last = ns3_time(end) - ns3::NanoSeconds(1);
    if (scenario_.devices[device].link || !start.IsZero()) application->SetStartTime(zero + start);
    application->SetStopTime(zero + (stop.IsZero() ? last : std::min(stop, last)));
    network_.node(device)->AddApplication(application);
  }

  // At t = 0, applications start after the first step was cued, and should still hear of it.
  static void after_starts(std::function<void()> action) {
    schedule_at(simulated_now(), std::move(action));
  }

  static std::optional<std::string> flaw_in(const Event& event) {
    if (event.kind.empty()) return "it has no kind";
    if (is_harness_event(event.kind)) return fmt::format("only notspot makes '{}'", event.kind);
    for (const Field& field : event.fields) {
      if (is_harness_field(field.name)) return fmt::format("notspot fills in '{}'", field.name);
      if (std::ranges::count(event.fields, field.name, &Field::name) > 1)
        return fmt::format("it has '{}' twice", field.name);
      if (find_invalid_utf8(field.value)) return fmt::format("'{}' is not UTF-8", field.name);
      if (!field.is_text && !is_json_value(field.value))
        return fmt::format("'{}' is not one line of JSON", field.name);
    }
    return find_flaw(event);
  }

  static bool is_json_value(const std::string& text) {
    try {
      return text.find('\n') == std::string::npos &&
             parse_json_members("{\"value\":" + text + "}", {}).size() == 1;
    } catch (const InputError&) {
      return false;
    }
  }

  const Scenario& scenario_;
  const Network& network_;
  const EventSink& sink_;
  std::vector<Listeners> listeners_;
  std::map<std::string, DeviceId> by_name_;
  std::unordered_map<std::uint32_t, DeviceId> by_node_;
  std::unordered_map<std::uint32_t, DeviceId> by_address_;
};

const ApplicationSoftware& software_in_trial() {
  if (!running_software) throw std::runtime_error{"there are devices only in a trial of notspot"};
  return *running_software;
}

}  // namespace

std::unique_ptr<Software> make_application_software(const Scenario& scenario,
                                                    const Network& network, const EventSink& sink) {
  return std::make_unique<ApplicationSoftware>(scenario, network, sink);
}

void record(const ns3::Application& application, std::string_view kind, std::vector<Field> fields) {
  if (running_software)
    running_software->record(application, {.kind = std::string{kind}, .fields = std::move(fields)});
}

std::string device_name(const ns3::Application& application) {
  return software_in_trial().name_of(software_in_trial().device_of(application));
}

ns3::Ipv4Address address_of(const std::string& device) {
  return software_in_trial().address_of(device);
}

std::string device_at(ns3::Ipv4Address address) { return software_in_trial().name_at(address); }

void on_step(const ns3::Application& application,
             std::function<void(const std::string& step)> handler) {
  if (running_software)
    running_software->listeners_of(application).step.push_back(std::move(handler));
}

void on_restart(const ns3::Application& application, std::function<void(ns3::Time down)> handler) {
  if (running_software)
    running_software->listeners_of(application).restart.push_back(std::move(handler));
}

}  // namespace notspot
