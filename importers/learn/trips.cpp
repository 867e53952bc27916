#include "importers/learn/trips.h"

#include <algorithm>

#include "base/text/decoding.h"
#include "base/text/text.h"
#include "history/history_file.h"

namespace notspot {
namespace {

constexpr std::size_t field_log_limit = std::size_t{512} << 20;

void read_log_file(const std::filesystem::path& file, FieldData& data) {
  const std::string text = read_legacy_text(file, data.warnings, field_log_limit);
  if (trimmed(text).empty()) return data.warnings.push_back({{file}, "the file is empty"});
  if (!trimmed(text).starts_with('{') && !file.extension().string().starts_with(".json"))
    return read_event_log(text, file, data);
  if (!data.table.empty())
    data.warnings.push_back({{file}, "this is a history, so the options for tables do not apply"});
  std::optional<Trip> trip = trip_of(parse_history(text, file));
  if (!trip) return data.warnings.push_back({{file}, "the history has no 'step' event"});
  if (!trip->finished) {
    data.warnings.push_back(
        {{file}, "the history has no 'end' event, so its last step is not taken for an end"});
  }
  data.trips.push_back(std::move(*trip));
}

}  // namespace

void read_field_data(const std::filesystem::path& path, FieldData& data) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (!fs::is_directory(path, error)) return read_log_file(path, data);
  if (fs::exists(path / "batch.json", error))
    throw InputError{{path},
                     "a batch mixes scenarios, and as a rule keeps only its failures",
                     "with 'keep: all', name the folders campaigns/*/runs that belong together"};
  // Beside its runs, a result folder has files that are no logs.
  const bool has_runs = fs::is_directory(path / "runs", error);
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry :
       fs::directory_iterator{has_runs ? path / "runs" : path, error})
    if (entry.path().extension() == ".jsonl" || entry.path().extension() == ".csv")
      files.push_back(entry.path());
  if (files.empty()) throw InputError{{path}, "the folder holds no .jsonl or .csv file"};
  std::sort(files.begin(), files.end());
  for (const fs::path& file : files) read_log_file(file, data);
}

}  // namespace notspot
