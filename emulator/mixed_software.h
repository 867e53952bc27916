// Built-in devices that talk to a real broker.
#pragma once

#include <functional>
#include <memory>

#include "emulator/software.h"

namespace notspot {

// The built-in software is made once the programs are ready, and keeps to their clock.
std::unique_ptr<Software> make_mixed_software(
    std::unique_ptr<Software> programs, std::function<std::unique_ptr<Software>()> make_built_in);

}  // namespace notspot
