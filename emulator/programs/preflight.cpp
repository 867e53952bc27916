#include "emulator/programs/preflight.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/subprocess.h"
#include "base/text/text.h"
#include "emulator/programs/addresses.h"
#include "emulator/programs/fast_clock.h"
#include "emulator/programs/files.h"
#include "emulator/programs/sandbox/sandbox.h"

namespace notspot {
namespace {

// As execvp will find it. Empty if it is not there, or not yet.
std::filesystem::path find_executable(const Scenario& scenario, const Device& device,
                                      const Program& program,
                                      const std::filesystem::path& gathered) {
  std::filesystem::path command = program.run.front();
  if (command.is_absolute()) return command;
  if (command.has_parent_path())
    return gathered.empty() ? source_of(scenario, command) : gathered / command;
  return find_on_path(command, variables_for(device, program).at("PATH"));
}

void check_speed(const Scenario& scenario, const std::filesystem::path& gathered) {
  for (const auto& [id, program] : all_programs(scenario)) {
    const Device& device = scenario.devices[id];
    const auto is_it = [it = program](const Program& collector) { return &collector == it; };
    if (std::ranges::any_of(device.deployment.collect, is_it)) continue;
    const auto reason = why_clock_is_ignored(find_executable(scenario, device, *program, gathered));
    if (!reason) continue;
    throw InputError{program->where,
                     fmt::format("'{}' {}, so it would ignore the clock of 'speed: {}'",
                                 printable(program->run.front()), *reason, scenario.programs.speed),
                     "run it with 'speed: 1'"};
  }
  Variables ignored;
  add_fast_clock(ignored, scenario.programs.speed);
}

}  // namespace

void try_sandbox() { const Sandbox tried{{"trial", "\n", program_address(0), gateway_address(0)}}; }

void preflight_programs(const Scenario& scenario, bool pcap,
                        const std::filesystem::path& gathered) {
  if (const Variables passed = passed_variables(scenario); pcap && !passed.empty()) {
    throw InputError{{"--pcap"},
                     fmt::format("a capture could hold the value of {}, which 'pass-env' keeps "
                                 "from being saved",
                                 passed.begin()->first),
                     "to capture, give it a value that is no secret, under 'env'"};
  }
  if (scenario.programs.speed > 1) check_speed(scenario, gathered);
  if (!has_virtual_time(scenario)) try_sandbox();
}

}  // namespace notspot
