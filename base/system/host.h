// The machine that we run on, and whether others may share its folders.
#pragma once

#include <filesystem>
#include <string>

namespace notspot {

std::string host_name();

// Whether a lock on a file in `folder` keeps out every other process, and memory that is mapped
// from one is the same for all. That is certain only on a disk of this machine's: a network file
// system may have no locks, or locks that each host keeps to itself.
bool has_dependable_locks(const std::filesystem::path& folder);

}  // namespace notspot
