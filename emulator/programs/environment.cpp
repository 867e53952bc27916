#include "emulator/programs/environment.h"

#include <fmt/core.h>

#include <cstdlib>

#include "emulator/programs/sandbox/account.h"
#include "emulator/programs/sandbox/plan.h"

namespace notspot {
namespace {

void add_passed(Variables& variables, const Environment& environment) {
  for (const auto& [name, where] : environment.passed) {
    const char* value = std::getenv(name.c_str());
    if (!value) {
      throw InputError{where, fmt::format("'pass-env' names {}, which is not set", name),
                       fmt::format("export {} before running notspot", name)};
    }
    variables[name] = value;
  }
}

Variables default_variables() {
  Variables variables{{"HOME", sandbox_working_directory},
                      {"TMPDIR", sandbox_temporary_directory},
                      {"USER", device_account().user},
                      {"LOGNAME", device_account().user},
                      {"PATH", "/usr/local/bin:/usr/bin:/bin"},
                      {"LANG", "C.UTF-8"},
                      {"TERM", "dumb"},
                      {"NO_COLOR", "1"}};
  for (const char* name : {"PATH", "TZ"})
    if (const char* value = std::getenv(name)) variables[name] = value;
  // Debian keeps servers there, and leaves them out of an ordinary user's path.
  variables["PATH"] += ":/usr/local/sbin:/usr/sbin:/sbin";
  // What `pip install --user` put in the real home.
  if (const char* home = std::getenv("HOME"))
    variables["PYTHONUSERBASE"] = home + std::string{"/.local"};
  return variables;
}

}  // namespace

Variables passed_variables(const Scenario& scenario) {
  Variables variables;
  for (const Device& device : scenario.devices)
    add_passed(variables, device.deployment.environment);
  for (const auto& [device, program] : all_programs(scenario))
    add_passed(variables, program->environment);
  return variables;
}

Variables inherited_variables(const Scenario& scenario) {
  Variables variables = passed_variables(scenario);
  for (const char* name : {"PATH", "TZ", "HOME"})
    if (const char* value = std::getenv(name)) variables[name] = value;
  return variables;
}

Variables variables_for(const Device& device, const Program& program) {
  Variables variables = default_variables();
  variables["NOTSPOT_DEVICE"] = device.name;
  for (const Environment* layer : {&device.deployment.environment, &program.environment}) {
    for (const auto& [name, value] : layer->values) variables[name] = value;
    add_passed(variables, *layer);
  }
  return variables;
}

}  // namespace notspot
