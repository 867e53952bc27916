// Real programs as the software under test.
#pragma once

#include <memory>

#include "emulator/emulate.h"
#include "emulator/software.h"

namespace notspot {

class Network;

// The arguments must outlive it.
std::unique_ptr<Software> make_program_software(const Scenario& scenario, const Trial& trial,
                                                const EmulateOptions& options, Network& network,
                                                const EventSink& sink);

}  // namespace notspot
