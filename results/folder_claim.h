// Keeps two commands from writing to one result folder, on this host or on another.
#pragma once

#include <chrono>
#include <filesystem>
#include <utility>

#include "base/system/descriptor.h"

namespace notspot {

// A lock on the folder. Where locks cannot be depended on, also a file that names its holder.
class FolderClaim {
 public:
  FolderClaim() = default;
  // Waits up to `patience` for the processes of a command that was just killed. Throws InputError
  // where another holds the folder, and std::system_error where it cannot be written to.
  FolderClaim(const std::filesystem::path& folder, std::chrono::milliseconds patience);
  FolderClaim(FolderClaim&& other) noexcept { *this = std::move(other); }
  FolderClaim& operator=(FolderClaim&& other) noexcept;
  ~FolderClaim();

 private:
  Descriptor lock_;
  std::filesystem::path file_;
};

// Such a file is no part of what the folder holds.
bool is_claim(const std::filesystem::path& entry);

}  // namespace notspot
