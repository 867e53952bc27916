#include "model/program.h"

#include "model/scenario.h"

namespace notspot {

bool has_programs(const Scenario& scenario) { return !all_programs(scenario).empty(); }

std::vector<std::pair<std::size_t, const Program*>> all_programs(const Scenario& scenario) {
  std::vector<std::pair<std::size_t, const Program*>> all;
  const auto add = [&](DeviceId device, const std::vector<Program>& programs) {
    for (const Program& program : programs) all.emplace_back(device, &program);
  };
  for (DeviceId device = 0; device < scenario.devices.size(); ++device) {
    add(device, scenario.devices[device].deployment.programs);
    add(device, scenario.devices[device].deployment.collect);
  }
  for (const Step& step : scenario.process.steps)
    if (!step.actions.run.empty())
      for (const DeviceId member : members_of(scenario.devices, step.device))
        add(member, step.actions.run);
  return all;
}

std::string_view to_string(Stream stream) {
  switch (stream) {
    case Stream::out: return "stdout";
    case Stream::err: return "stderr";
    case Stream::log: break;
  }
  return "log";
}

}  // namespace notspot
