// One campaign of a batch, as JSON Lines: its suite, two lines for each run, and an end.
// One process appends to it and nothing else is shared, so it is safe on a network file system.
#pragma once

#include <filesystem>
#include <functional>
#include <set>

#include "base/system/descriptor.h"
#include "results/batch/facts.h"
#include "results/batch/study.h"
#include "results/caveats.h"
#include "results/record.h"

namespace notspot {

inline constexpr const char* journal_file = "log.jsonl";

struct JournalEnd {
  Ending ending = Ending::exhausted;
  Verdict verdict = Verdict::none;
  Keep keep = Keep::none;
  double generate_seconds = 0;  // Wall time.
  std::string host;
  std::string build;
  // The writer fills these in.
  std::size_t runs = 0;
  std::size_t failed = 0;
  std::size_t errors = 0;
  double run_seconds = 0;
  std::set<std::string> measured;
  std::set<std::string> checks;
  // But not this, which a journal of the first release lacks.
  std::optional<Caveats> caveats;
};

class JournalWriter {
 public:
  // Decides whether an earlier run stands. Once one does not, none after it does.
  using Recall = std::function<bool(Record)>;

  // Carries on from what `file` holds of the same suite. Throws std::system_error.
  JournalWriter(std::filesystem::path file, const SuiteFacts& suite, const Recall& recall);

  void append(const Record& record, const RunFacts& facts, double wall_seconds);
  void finish(JournalEnd end);

 private:
  std::size_t take_up(const std::string& suite_line, const Recall& recall);
  void count(const RunFacts& facts, double wall_seconds);
  void write(const std::string& lines);

  std::filesystem::path file_;
  Descriptor output_;
  Seed digest_ = 0;
  JournalEnd sums_;
};

// No value unless the journal is there, finished and undamaged.
std::optional<JournalEnd> journal_end(const std::filesystem::path& file);

// Lines of a kind that has no visitor are not parsed.
struct JournalVisitor {
  std::function<void(SuiteFacts)> suite;
  std::function<void(Record)> record;
  std::function<void(RunFacts)> run;
  std::function<void(JournalEnd)> end;
};

// Throws a std::exception for damage.
void read_journal(const std::filesystem::path& file, const JournalVisitor& visitor);
// As read_log.
void read_journal_records(const std::filesystem::path& file, CampaignResults& results);

}  // namespace notspot
