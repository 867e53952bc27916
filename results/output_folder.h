// Finds a place for results without harming what is there.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>

#include "results/folder_claim.h"

namespace notspot {

struct OutputChoice {
  std::optional<std::filesystem::path> folder;  // By default a new one under notspot-out/.
  // Remove earlier results, and nothing else. No value where the command has no --overwrite.
  std::optional<bool> overwrite;
  bool resume = false;  // Claim a folder of earlier results as it is.
};

// The folder of a campaign or a batch to whose results an existing file belongs.
std::optional<std::filesystem::path> results_holding(const std::filesystem::path& file);

// Makes the folder that --out names, claims it, and lets `inspect` look inside. Throws InputError.
FolderClaim claim_for_results(const std::filesystem::path& folder,
                              std::chrono::milliseconds patience,
                              const std::function<void()>& inspect);

// A folder that holds no results, and that no other process can claim while this object lives.
class OutputFolder {
 public:
  // A default folder is named after its `purpose`: "notspot-out/run-3". Throws InputError.
  OutputFolder(const OutputChoice& choice, std::string_view purpose);

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  FolderClaim claim_;
};

}  // namespace notspot
