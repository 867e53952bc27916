#include "results/result_folder.h"

#include "results/batch/batch_folder.h"
#include "results/batch/journal.h"
#include "results/manifest.h"
#include "results/parts.h"

namespace notspot {
namespace {

// A campaign that was killed leaves runs that it had not logged, and these are run again.
void clear_leftovers(const CampaignResults& results) {
  remove_drafts(results.folder);
  for (const char* name : {pending_folder, report_file, shrunk_folder})
    std::filesystem::remove_all(results.folder / name);
  for (std::size_t part = 0; is_directory(results.folder / part_path(part)); ++part) {
    remove_drafts(results.folder / part_path(part));
    std::filesystem::remove(results.folder / part_path(part) / report_file);
  }
  for (std::size_t number = results.records.size() + 1;; ++number) {
    const RunFiles files{results.folder / history_path(number)};
    if (!exists(files.history) && !exists(files.folder())) return;
    files.remove();
  }
}

// The manifest comes first: it marks whatever follows as ours.
std::filesystem::path lay_out(const CampaignResults& results, bool resume) {
  if (resume) clear_leftovers(results);
  write_manifest(results);
  std::filesystem::create_directory(results.folder / runs_folder);
  return std::filesystem::absolute(results.folder);
}

}  // namespace

ResultWriter::ResultWriter(const CampaignResults& results, bool resume)
    : folder_{lay_out(results, resume)},
      log_{resume ? LogWriter{folder_ / log_file} : LogWriter{folder_ / log_file, results.trials}} {
  std::filesystem::create_directory(folder_ / pending_folder);
}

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
  if (holds_batch(folder))
    throw InputError{where, "this folder holds a whole batch",
                     "name one campaign's folder: runs.csv has it in the column 'campaign'"};
  if (!holds_results(folder)) {
    std::error_code ignored;
    if (std::filesystem::exists(folder / journal_file, ignored))
      throw InputError{where, "this campaign of a batch kept no history",
                       "run the batch again with 'keep: all'"};
    throw InputError{where,
                     std::filesystem::exists(folder, ignored) ? "this is not a result folder"
                                                              : "there is no such folder",
                     std::string{"name a folder that 'run' wrote; it holds "} + manifest_file};
  }
  try {
    CampaignResults results = read_manifest(folder);
    if (std::filesystem::exists(folder / journal_file))
      read_journal_records(folder / journal_file, results);
    else
      read_log(folder / log_file, results);
    return results;
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    throw InputError{where, std::string{"these results are damaged: "} + error.what()};
  }
}

}  // namespace notspot
