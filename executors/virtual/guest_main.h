// This program as the first process of a guest.
#pragma once

namespace notspot {

// In a guest, runs the trial that it was started for, and never returns. Elsewhere it does nothing.
// A program that runs trials in virtual time calls it early in main; run_command_line does.
void serve_if_guest();

// Whether that has been called.
bool may_serve_as_guest();

}  // namespace notspot
