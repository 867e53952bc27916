// Writes a campaign's folder as it runs, and reads it back.
#pragma once

#include <filesystem>

#include "results/folder_layout.h"
#include "results/log.h"
#include "results/record.h"
#include "results/run_store.h"

namespace notspot {

// Whenever the process ends, the folder can be loaded, and every record in it has its files.
class ResultWriter final : public RunStore {
 public:
  // `results.folder` is that of an OutputFolder.
  // To `resume`, it is one whose log holds just the records of `results`.
  explicit ResultWriter(const CampaignResults& results, bool resume = false);
  // Removes the files of runs that were never appended.
  ~ResultWriter() override;
  ResultWriter(const ResultWriter&) = delete;
  ResultWriter& operator=(const ResultWriter&) = delete;

  RunFiles pending_files() override;
  // Moves the run's files to `record.history`, which history_path gave, and logs the record.
  void append(const Record& record, const RunFiles& files) override;
  void finish(Ending ending) override { log_.finish(ending); }

 private:
  std::filesystem::path folder_;
  LogWriter log_;
  std::size_t pending_count_ = 0;
};

// Needs nothing outside the folder, and changes no result. Throws InputError.
CampaignResults load_results(const std::filesystem::path& folder);

}  // namespace notspot
