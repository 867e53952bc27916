// What the way a run of real programs went means for its verdict.
#pragma once

#include "history/index.h"
#include "history/judgement.h"

namespace notspot {

// Of a run in virtual time that a replay need not repeat.
inline constexpr std::string_view not_repeatable_caveat = "not-repeatable";

// A run that lagged is `inconc`, and so is one that was sped up, unless it passed and that was
// accepted. Otherwise a crash is a `fail`.
void apply_run_conditions(Judgement& judgement, const HistoryIndex& index);

// Adds "lag", "speed" and the coverage that programs reported.
void measure_programs(std::map<std::string, double>& measurements, const HistoryIndex& index);

}  // namespace notspot
