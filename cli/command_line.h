// The whole of notspot's command line, for a program that links ns-3 applications of its own.
#pragma once

namespace notspot {

// Takes the arguments of main, and returns its exit status.
int run_command_line(int argc, char** argv);

}  // namespace notspot
