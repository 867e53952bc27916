#include "cli/command_line.h"

#include "base/version.h"
#include "cli/commands.h"
#include "cli/versions.h"

namespace notspot {

std::vector<CommandInfo> all_commands() {
  std::vector<CommandInfo> commands;
  commands.push_back(import_command());
  commands.push_back(learn_command());
  commands.push_back(init_command());
  commands.push_back(edit_command());
  commands.push_back(survey_command());
  commands.push_back(trace_command());
  commands.push_back(zones_command());
  commands.push_back(generate_command());
  commands.push_back(verify_command());
  commands.push_back(check_command());
  commands.push_back(run_command());
  commands.push_back(replay_command());
  commands.push_back(log_command());
  commands.push_back(shrink_command());
  commands.push_back(limit_command());
  commands.push_back(select_command());
  commands.push_back(batch_command());
  commands.push_back(compare_command());
  commands.push_back(schema_command());
  commands.push_back(doctor_command());
  commands.push_back(completion_command());
  commands.push_back(manual_command());
  return commands;
}

int run_command_line(int argc, char** argv) {
  add_build_to_version(build_identifier());
  return static_cast<int>(dispatch(all_commands(), argc, argv));
}

}  // namespace notspot
