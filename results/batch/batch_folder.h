// A batch's folder. The campaigns' journals are the results; the tables are made from them.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <string>

#include "results/batch/study.h"
#include "results/folder_claim.h"
#include "results/folder_layout.h"

namespace notspot {

inline constexpr const char* batch_file = "batch.json";
inline constexpr const char* campaigns_folder = "campaigns";
inline constexpr const char* slurm_folder = "slurm";
inline constexpr const char* runs_table_file = "runs.csv";
inline constexpr const char* suites_table_file = "suites.csv";
inline constexpr const char* times_table_file = "times.csv";
inline constexpr const char* defects_table_file = "defects.csv";
inline constexpr const char* batch_database_file = "results.sqlite";

// With the manifest, these are all of a batch's results.
inline constexpr std::array batch_run_files{campaigns_folder, slurm_folder, guest_file};
inline constexpr std::array batch_table_files{runs_table_file, suites_table_file, times_table_file,
                                              defects_table_file, batch_database_file};

// "notspot", "ns-3" and the like, each with its version.
using Versions = std::map<std::string, std::string>;

struct BatchManifest {
  Study study;  // The latest that was run here.
  Versions versions;
  // Every file that any result here was made from, with its digest.
  std::map<std::string, std::string> digests;
};

bool holds_batch(const std::filesystem::path& folder);
// Throws InputError.
BatchManifest read_batch_manifest(const std::filesystem::path& folder);

// Throws InputError where the results in `folder` came from other files or versions.
void check_batch_fits(const std::filesystem::path& folder, const Study& study,
                      const Versions& versions);

// "campaigns/0123456789abcdef-7"
std::filesystem::path campaign_path(const Point& point, Seed seed);

// A folder that no other command can claim while this object lives.
class BatchFolder {
 public:
  // By default a new one under notspot-out/. Changes nothing that is there. Throws InputError.
  explicit BatchFolder(const std::optional<std::filesystem::path>& folder);

  // Removes a batch's results, and nothing else.
  void clear() const;
  // Records the study, and removes the tables, which are those of an earlier one.
  void adopt(const Study& study, const Versions& versions) const;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  FolderClaim claim_;
};

}  // namespace notspot
