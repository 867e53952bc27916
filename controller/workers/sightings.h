// What a run did, in terms coarse enough that most runs do nothing new.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "history/event.h"
#include "results/record.h"

namespace notspot {

// Fills in the record's packets, and its novelties as if no run had come before. `aside` is what
// the executor gave beside the history, and `folder` is the run's own.
void add_sightings(Record& record, const History& history, const History& aside,
                   const Expectations& expect, const std::filesystem::path& folder);

// With "#" for each word that has a digit or could be hexadecimal, and cut to a readable length.
std::string kind_of_line(std::string_view line);

}  // namespace notspot
