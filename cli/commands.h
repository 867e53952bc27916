// The subcommands, each in a file of its own under cli/commands/.
#pragma once

#include "cli/command.h"

namespace notspot {

CommandInfo zones_command();
CommandInfo check_command();

}  // namespace notspot
