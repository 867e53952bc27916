// Trials and records as rules see them. Times are in seconds.
#pragma once

#include <vector>

#include "controller/rules/tree.h"
#include "controller/trial_facts.h"
#include "results/record.h"

namespace notspot {

Tree trial_tree(const Process& process, const Trial& trial, const TrialFacts& facts);

Tree record_tree(const Record& record, const std::vector<std::string>& related_names);

}  // namespace notspot
