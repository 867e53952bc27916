// The log of a campaign, in SQLite.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "results/database.h"
#include "results/log_tail.h"
#include "results/record.h"

namespace notspot {

// On a disk of this machine's it writes in place. Elsewhere it never changes a file that another
// host may be reading: records go to a tail, and the database is only ever replaced whole.
class LogWriter {
 public:
  LogWriter(const std::filesystem::path& file, const std::vector<Trial>& trials);
  // Goes on with a log that exists.
  explicit LogWriter(const std::filesystem::path& file);

  // Once this returns, the record survives the end of the process, however that comes.
  void append(const Record& record);
  void finish(Ending ending);

 private:
  void change(const std::function<void(Database&)>& edit);

  std::filesystem::path file_;
  // One of the two takes the records.
  std::optional<Database> database_;
  std::optional<TailWriter> tail_;
};

// Fills in the records and the ending. Throws a std::exception for a damaged log.
void read_log(const std::filesystem::path& file, CampaignResults& results);

}  // namespace notspot
