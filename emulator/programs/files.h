// The scenario's `files`, on their way to each device's working directory.
#pragma once

#include <filesystem>
#include <map>

#include "model/scenario.h"

namespace notspot {

// Throws InputError for a file that is missing or unreadable, and past the limits.
void check_files(const Scenario& scenario, const std::filesystem::path& leave_out = {});

// Lays the files out in `folder` as programs will see them. A campaign does so once, so that all
// its trials and later replays get the same. `leave_out` is the result folder, which may lie among
// them.
void gather_files(const Scenario& scenario, const std::filesystem::path& folder,
                  const std::filesystem::path& leave_out = {});

// Where the file that programs know by this relative path comes from. Empty if from nowhere.
std::filesystem::path source_of(const Scenario& scenario, const std::filesystem::path& name);

// Each file and folder that gather_files would lay out, with where it comes from.
std::map<std::filesystem::path, std::filesystem::path> file_sources(
    const Scenario& scenario, const std::filesystem::path& leave_out = {});

// Copies what gather_files laid out.
void copy_files(const std::filesystem::path& gathered, const std::filesystem::path& to);

}  // namespace notspot
