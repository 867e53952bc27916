// The subcommands, each in a file of its own under cli/commands/.
#pragma once

#include "cli/command.h"

namespace notspot {

CommandInfo import_command();
CommandInfo learn_command();
CommandInfo init_command();
CommandInfo edit_command();
CommandInfo zones_command();
CommandInfo survey_command();
CommandInfo trace_command();
CommandInfo generate_command();
CommandInfo verify_command();
CommandInfo check_command();
CommandInfo run_command();
CommandInfo replay_command();
CommandInfo log_command();
CommandInfo shrink_command();
CommandInfo limit_command();
CommandInfo select_command();
CommandInfo batch_command();
CommandInfo compare_command();
CommandInfo schema_command();
CommandInfo doctor_command();
CommandInfo completion_command();
CommandInfo manual_command();

// In the order of the help.
std::vector<CommandInfo> all_commands();

}  // namespace notspot
