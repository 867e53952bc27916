#include "results/result_folder.h"

#include "results/manifest.h"

namespace notspot {
namespace {

// The manifest comes first: it marks whatever follows as ours.
std::filesystem::path lay_out(const CampaignResults& results) {
  write_manifest(results);
  std::filesystem::create_directory(results.folder / runs_folder);
  std::filesystem::create_directory(results.folder / pending_folder);
  return std::filesystem::absolute(results.folder);
}

}  // namespace

ResultWriter::ResultWriter(const CampaignResults& results)
    : folder_{lay_out(results)}, log_{folder_ / log_file, results.trials} {}

ResultWriter::~ResultWriter() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_ / pending_folder, ignored);
}

RunFiles ResultWriter::pending_files() {
  return {folder_ / pending_folder / (std::to_string(++pending_count_) + ".jsonl")};
}

void ResultWriter::append(const Record& record, const RunFiles& files) {
  const RunFiles kept{folder_ / record.history};
  std::filesystem::rename(files.history, kept.history);
  if (std::filesystem::exists(files.folder()))
    std::filesystem::rename(files.folder(), kept.folder());
  log_.append(record);
}

CampaignResults load_results(const std::filesystem::path& folder) {
  const Location where{folder.string()};
  if (!holds_results(folder)) {
    std::error_code ignored;
    throw InputError{where,
                     std::filesystem::exists(folder, ignored) ? "this is not a result folder"
                                                              : "there is no such folder",
                     std::string{"name a folder that 'run' wrote; it holds "} + manifest_file};
  }
  try {
    CampaignResults results = read_manifest(folder);
    read_log(folder / log_file, results);
    return results;
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    throw InputError{where, std::string{"these results are damaged: "} + error.what()};
  }
}

}  // namespace notspot
