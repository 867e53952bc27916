// What can be known to be wrong with real programs before any of them runs.
#pragma once

#include <filesystem>

#include "model/scenario.h"

namespace notspot {

// Throws InputError for a `pass-env` that is not set or would be captured, and for a program that
// cannot follow `speed`. Throws std::runtime_error where this machine forbids the namespaces.
// `gathered` holds the files as gather_files lays them out; if empty, the scenario's own are meant.
void preflight_programs(const Scenario& scenario, bool pcap, const std::filesystem::path& gathered);

// Throws std::runtime_error, with a hint, where this machine allows programs no namespaces.
void try_sandbox();

}  // namespace notspot
