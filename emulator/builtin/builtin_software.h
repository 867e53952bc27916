// The software that notspot brings along: a sensor on each device that has a link, a broker and a
// back end on the hub, and a watcher on each other wired device. With a real broker, it runs on the
// devices that have no programs, and the back end stays on the hub.
#pragma once

#include <memory>

#include "emulator/software.h"
#include "history/event.h"
#include "model/placed_faults.h"

namespace notspot {

class Network;

// `placed` is by device. Without it, placed faults never act.
std::unique_ptr<Software> make_builtin_software(const Scenario& scenario, const Network& network,
                                                Seed seed, const EventSink& sink,
                                                const std::vector<ActingTimes>& placed = {});

}  // namespace notspot
