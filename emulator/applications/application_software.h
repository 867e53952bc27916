// The user's own ns-3 applications, on the devices that name them.
#pragma once

#include <memory>

#include "emulator/software.h"
#include "history/event.h"

namespace notspot {

class Network;

std::unique_ptr<Software> make_application_software(const Scenario& scenario,
                                                    const Network& network, const EventSink& sink);

}  // namespace notspot
