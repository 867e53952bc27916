// Runs trials in the test's own process, and looks through their histories.
#pragma once

#include <string>
#include <vector>

#include "emulator/emulate.h"
#include "history/judgement.h"

namespace notspot::testing {

// A minute online, a tunnel of five minutes, and a last step. `link` is the truck's.
Scenario tunnel_scenario(const std::string& link, const std::vector<std::string>& overrides = {});

// Along all the scenario's steps, in file order, and in its first variation.
History play(const Scenario& scenario, const EmulateOptions& options = {});

History events_of(const History& history, std::string_view kind);

// In seconds, of the events of one kind whose `state` is this.
std::vector<double> times_of(const History& history, std::string_view kind, std::string_view state);

// The summaries of the checks that came to this verdict, each as "name: summary".
std::vector<std::string> findings_with(const Judgement& judgement, Verdict verdict);

}  // namespace notspot::testing
