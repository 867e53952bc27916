// What a result folder holds. No name in it comes from a user's text.
#pragma once

#include <filesystem>
#include <string>

namespace notspot {

inline constexpr int results_format = 1;

inline constexpr const char* manifest_file = "campaign.json";
inline constexpr const char* log_file = "log.sqlite";
inline constexpr const char* report_file = "report.html";
inline constexpr const char* runs_folder = "runs";
// The scenario's `files`, as real programs got them.
inline constexpr const char* program_files_folder = "program-files";
// Under `clock: virtual`: the date at which the guests started.
inline constexpr const char* guest_file = "guest.json";
// A folder for each failure that `run` shrank, named by its number.
inline constexpr const char* shrunk_folder = "shrunk";
// Of a campaign over several scenarios: a folder for each, numbered from 1, with its own report,
// `files` and guests' date.
inline constexpr const char* parts_folder = "by-scenario";
// Of a TTCN-3 campaign: its testcases, and what the system printed after each start.
inline constexpr const char* testcases_file = "testcases.json";
inline constexpr const char* system_output_folder = "system-output";
// Runs that are under way, or that ran ahead and have not been picked.
inline constexpr const char* pending_folder = ".pending";

// "runs/0012.jsonl"
std::string history_path(std::size_t number);

// What write_file_atomically leaves when it is killed.
bool is_draft(const std::filesystem::path& entry);
void remove_drafts(const std::filesystem::path& folder);

// What one run writes.
struct RunFiles {
  std::filesystem::path history;

  // For captures and logs: "runs/0012".
  std::filesystem::path folder() const { return history.parent_path() / history.stem(); }

  void remove() const {
    std::filesystem::remove(history);
    std::filesystem::remove_all(folder());
  }
};

}  // namespace notspot
