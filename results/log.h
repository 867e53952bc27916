// The log of a campaign, in SQLite.
#pragma once

#include <filesystem>
#include <vector>

#include "results/database.h"
#include "results/record.h"

namespace notspot {

class LogWriter {
 public:
  LogWriter(const std::filesystem::path& file, const std::vector<Trial>& trials);
  // Goes on with a log that exists.
  explicit LogWriter(const std::filesystem::path& file);

  // Once this returns, the record survives the end of the process, however that comes.
  void append(const Record& record);
  void finish(Ending ending);

 private:
  Database database_;
};

// Fills in the records and the ending. Throws a std::exception for a damaged log.
void read_log(const std::filesystem::path& file, CampaignResults& results);

}  // namespace notspot
