#include "results/log.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/sendfile.h>

#include <optional>
#include <stdexcept>

#include "base/system/draft_file.h"
#include "base/system/host.h"
#include "results/folder_layout.h"
#include "results/record_json.h"
#include "results/stored_format.h"

namespace notspot {
namespace {

// A change of mode only rewrites the file's header. Both ways go through MEMORY, since a journal
// file that kill -9 left behind would lock out every reader that may not write.
constexpr const char* to_plain_file = "PRAGMA journal_mode = MEMORY";

// This makes each record safe without waiting for the disk.
void write_ahead(Database& database) {
  if (database.query("PRAGMA journal_mode").at(0) != "wal") database.run_script(to_plain_file);
  database.run_script("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
}

constexpr const char* log_schema = R"(
BEGIN;
CREATE TABLE campaign (ending TEXT NOT NULL);
INSERT INTO campaign VALUES ('unfinished');
CREATE TABLE trials (trial INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE log (
  number INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  verdict TEXT NOT NULL,
  faultdetection INTEGER NOT NULL,
  path TEXT NOT NULL,
  coverage TEXT NOT NULL,
  time TEXT NOT NULL,
  rule TEXT NOT NULL,
  relatedtestcases TEXT NOT NULL,
  trial INTEGER NOT NULL REFERENCES trials,
  seed TEXT NOT NULL,
  history TEXT NOT NULL,
  error TEXT NOT NULL,
  findings TEXT NOT NULL,
  measurements TEXT NOT NULL,
  remark TEXT,
  sightings TEXT);
CREATE VIEW checks AS
  SELECT number, json_extract(value, '$.check') AS name,
         json_extract(value, '$.verdict') AS verdict, json_extract(value, '$.summary') AS summary
  FROM log, json_each(findings);
CREATE VIEW related AS
  SELECT log.number AS number, trials.name AS name
  FROM log
  JOIN log AS earlier ON earlier.rule = log.rule AND earlier.number <= log.number
  JOIN json_each(earlier.relatedtestcases) AS change
  JOIN trials ON trials.trial BETWEEN json_extract(change.value, '$[0]')
                                  AND json_extract(change.value, '$[1]')
  GROUP BY log.number, trials.trial HAVING count(*) % 2 = 1;
)";

constexpr const char* insert_record = R"(
INSERT INTO log VALUES (
  ?1 ->> 'number', ?1 ->> 'name', ?1 ->> 'verdict', ?1 ->> 'faultdetection', ?1 -> 'path',
  ?1 -> 'coverage', ?1 -> 'time', ?1 ->> 'rule', ?1 -> 'relatedtestcases', ?1 ->> 'trial',
  ?1 ->> 'seed', ?1 ->> 'history', ?1 ->> 'error', ?1 -> 'findings', ?1 -> 'measurements',
  ?1 -> 'remark', ?1 -> 'sightings'))";

constexpr const char* select_records = R"(
SELECT json_object(
  'number', number, 'name', name, 'verdict', verdict, 'path', json(path),
  'coverage', json(coverage), 'time', json(time), 'rule', rule,
  'relatedtestcases', json(relatedtestcases), 'trial', trial, 'seed', seed, 'history', history,
  'error', error, 'findings', json(findings), 'measurements', json(measurements),
  'remark', json(remark), 'sightings', json({}))
FROM log ORDER BY number)";

// The first release's logs lack the column.
bool has_sightings(Database& database) {
  return !database.query("SELECT name FROM pragma_table_info('log') WHERE name = 'sightings'")
              .empty();
}

// Only a log with a derived trial has this table.
constexpr const char* derived_schema = R"(
CREATE TABLE IF NOT EXISTS derived (
  trial INTEGER PRIMARY KEY REFERENCES trials, parent TEXT NOT NULL, vary TEXT NOT NULL))";

std::optional<Derivation> derivation_of(Database& database, std::size_t trial) {
  if (database.query("SELECT name FROM sqlite_master WHERE name = 'derived'").empty()) return {};
  const std::string key = std::to_string(trial);
  const auto parent = database.query("SELECT parent FROM derived WHERE trial = ?1", {key});
  if (parent.empty()) return {};
  return Derivation{parent[0],
                    database.query("SELECT vary FROM derived WHERE trial = ?1", {key}).at(0)};
}

void insert(Database& database, const Record& record) {
  if (record.derivation) {
    const std::string trial = std::to_string(record.trial);
    database.run_script("SAVEPOINT derived_trial");
    database.run_script(derived_schema);
    database.query("INSERT INTO trials VALUES (?1, ?2)", {trial, record.name});
    database.query("INSERT INTO derived VALUES (?1, ?2, ?3)",
                   {trial, record.derivation->parent, record.derivation->vary});
  }
  database.query(insert_record, {encode_record(record)});
  if (record.derivation) database.run_script("RELEASE derived_trial");
}

// std::filesystem would report a full disk as an input/output error.
void copy_log(const std::filesystem::path& log, const std::filesystem::path& draft) {
  const std::string what = "write " + log.string();
  const Descriptor from{succeeded(open(log.c_str(), O_RDONLY | O_CLOEXEC), what)};
  const Descriptor to{succeeded(open(draft.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666), what)};
  while (succeeded(sendfile(to.get(), from.get(), nullptr, 1 << 30), what) > 0) {
  }
}

// A kill may have come between this and the tail's removal, so some may be there already.
void take_in_tail(Database& database, const std::filesystem::path& file) {
  const std::vector<Record> records = read_tail(file);
  if (records.empty()) return;
  const std::size_t logged = std::stoull(database.query("SELECT count(*) FROM log").at(0));
  database.run_script("BEGIN");
  for (const Record& record : records)
    if (record.number > logged) insert(database, record);
  database.run_script("COMMIT");
}

}  // namespace

LogWriter::LogWriter(const std::filesystem::path& file, const std::vector<Trial>& trials)
    : file_{absolute(file)} {
  change([&](Database& database) {
    database.run_script(log_schema);
    database.run_script(("PRAGMA user_version = " + std::to_string(results_format)).c_str());
    for (std::size_t i = 0; i < trials.size(); ++i)
      database.query("INSERT INTO trials VALUES (?1, ?2)", {std::to_string(i), trials[i].name});
    database.run_script("COMMIT");
  });
}

LogWriter::LogWriter(const std::filesystem::path& file) : file_{absolute(file)} {
  change([](Database& log) {
    if (!has_sightings(log)) log.run_script("ALTER TABLE log ADD COLUMN sightings TEXT");
    log.run_script("UPDATE campaign SET ending = 'unfinished'");
  });
}

// It also moves the tail into the database.
void LogWriter::change(const std::function<void(Database&)>& edit) {
  if (!database_ && has_dependable_locks(file_.parent_path()))
    write_ahead(database_.emplace(file_, Database::Access::create));
  tail_.reset();
  if (database_) {
    edit(*database_);
    take_in_tail(*database_, file_);
  } else {
    const DraftFile draft{file_};
    if (exists(file_)) {
      // A campaign that was killed elsewhere may have left it in write-ahead mode.
      Database{file_, Database::Access::create}.run_script(to_plain_file);
      std::filesystem::remove(file_.string() + "-shm");
      copy_log(file_, draft.path());
    }
    {
      Database copy{draft.path(), Database::Access::create};
      copy.run_script("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
      edit(copy);
      take_in_tail(copy, file_);
    }
    draft.publish();
  }
  std::filesystem::remove(tail_of(file_));
}

void LogWriter::append(const Record& record) {
  if (database_) return insert(*database_, record);
  if (!tail_) tail_.emplace(file_);
  tail_->append(record);
}

void LogWriter::finish(Ending ending) {
  change([&](Database& log) { log.query("UPDATE campaign SET ending = ?1", {to_string(ending)}); });
  try {
    // Back to one plain file, which also opens in a read-only folder.
    if (database_) database_->run_script(to_plain_file);
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch)
    // Someone has the log open. It is whole in either mode.
  }
}

void read_log(const std::filesystem::path& file, CampaignResults& results) {
  // A campaign may be stopped before it has made its log, whose format is set with its tables.
  const bool has_run = exists(results.folder / history_path(1));
  if (!has_run && !exists(file)) return;
  // Before the database, which takes the tail in when the campaign ends.
  std::vector<Record> tail = read_tail(file);
  Database database{file, Database::Access::read};
  const std::int64_t format = std::stoll(database.query("PRAGMA user_version").at(0));
  refuse_newer_format(file, "this log has", format, results_format);
  if (!has_run && format == 0) return;
  // The ending is read first: a campaign that is still running may only gain records.
  const std::vector<std::string> endings = database.query("SELECT ending FROM campaign");
  const auto ending = endings.size() == 1 ? ending_named(endings[0]) : std::nullopt;
  if (!ending) throw std::runtime_error{"the log does not say how the campaign ended"};
  results.ending = *ending;

  const auto take = [&](Record record) {
    if (record.number != results.records.size() + 1 ||
        record.history != history_path(record.number))
      throw std::runtime_error{"record " + std::to_string(record.number) +
                               " of the log does not fit the campaign"};
    if (record.trial == results.trials.size() && !record.derivation)
      record.derivation = derivation_of(database, record.trial);
    add_stored_record(results, std::move(record));
  };
  const std::string select =
      fmt::format(select_records, has_sightings(database) ? "sightings" : "NULL");
  for (const std::string& row : database.query(select.c_str())) take(decode_record(row));
  for (Record& record : tail)
    if (record.number > results.records.size()) take(std::move(record));
}

}  // namespace notspot
