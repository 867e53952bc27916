// What an ns3::Application needs to be the software under test. docs/library.md is its manual.
//
// In an ordinary ns-3 simulation, record, on_step and on_restart do nothing, and the rest throw.
#pragma once

#include <ns3/application.h>
#include <ns3/ipv4-address.h>
#include <ns3/nstime.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "history/event.h"

namespace notspot {

// Adds an event to the history, now and in the name of the application's device. Throws, which
// makes the verdict `error`, if the event lacks a field or is of a kind that the harness makes.
void record(const ns3::Application& application, std::string_view kind,
            std::vector<Field> fields = {});

// The device that runs it. A member of a fleet has its own name, such as "van-2".
std::string device_name(const ns3::Application& application);

// Both throw where there is no such device.
ns3::Ipv4Address address_of(const std::string& device);
std::string device_at(ns3::Ipv4Address address);

// Calls `handler` as each step of the application's device begins.
void on_step(const ns3::Application& application,
             std::function<void(const std::string& step)> handler);

// Calls `handler` where the scenario restarts the device. It should forget what a power cut takes,
// and do nothing for the time `down`.
void on_restart(const ns3::Application& application, std::function<void(ns3::Time down)> handler);

}  // namespace notspot
