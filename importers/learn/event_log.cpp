// A table with the columns trip, time, step and online. Each row holds until its trip's next.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/formats/csv_reader.h"
#include "base/text/spellings.h"
#include "importers/labels.h"
#include "importers/learn/trips.h"
#include "importers/look_alikes.h"

namespace notspot {
namespace {

namespace log_column {
enum : std::size_t { trip, time, step, online, device };
}

const std::vector<CsvColumn> event_log_columns{
    {{"trip", "trip id", "case", "case id", "run", "run id", "journey", "session",
      "case:concept:name"}},
    {{"time", "timestamp", "t", "date time", "time_s (s)", "time_ms (ms)", "seconds (s)",
      "time:timestamp"}},
    {{"step", "step name", "activity", "state", "concept:name"}},
    {{"online", "is online", "connected", "link"}},
    {{"device"}, false}};

// Logs are long, so names are kept once.
struct LogRow {
  Duration time{};
  const std::string* step = nullptr;
  const std::string* device = nullptr;
  std::optional<bool> online;
};

std::optional<bool> online_in(const CsvReader& csv) {
  static const std::set<std::string> yes{"true", "yes",  "y",  "t",   "on",   "online",   "up",
                                         "wahr", "vrai", "ja", "oui", "waar", "connected"};
  static const std::set<std::string> no{"false",   "no",     "n",           "f",    "off",
                                        "offline", "down",   "falsch",      "faux", "nein",
                                        "non",     "onwaar", "disconnected"};
  const std::string text = lower_case(plain_ascii_forms(csv.text(log_column::online)));
  if (text.empty()) return std::nullopt;
  const std::optional<double> number = spelt_number(text, text.find(',') == text.npos ? '.' : ',');
  if (yes.contains(text) || number == 1) return true;
  if (no.contains(text) || number == 0) return false;
  csv.reject(log_column::online,
             fmt::format("'online' takes 1 or 0, not '{}'", csv.text(log_column::online)),
             "true and false, or yes and no, will also do; leave it empty where it is unknown");
}

Trip trip_from(const std::vector<LogRow>& rows) {
  Trip trip;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const LogRow& row = rows[i];
    const bool continues = i > 0 && rows[i - 1].step == row.step;
    if (!continues) trip.visits.push_back({.step = *row.step, .device = *row.device});
    SeenVisit& visit = trip.visits.back();
    // Nothing ends the last row. In a visit that is sampled, it holds as long as the one before.
    std::optional<Duration> span;
    if (i + 1 < rows.size())
      span = rows[i + 1].time - row.time;
    else if (continues && i > 1 && rows[i - 2].step == row.step)
      span = std::min(row.time - rows[i - 1].time, rows[i - 1].time - rows[i - 2].time);
    if (span) visit.duration = visit.duration.value_or(Duration{}) + *span;
    if (!row.online) continue;
    ++visit.samples;
    visit.watched += span.value_or(Duration{});
    if (*row.online) continue;
    ++visit.offline_samples;
    visit.offline += span.value_or(Duration{});
  }
  return trip;
}

}  // namespace

void read_event_log(const std::string& text, const std::string& file, FieldData& data) {
  std::set<std::string> names;
  std::map<std::string, std::size_t> trip_numbers;
  LookAlikes look_alikes;
  std::vector<std::vector<LogRow>> trips;
  std::optional<Location> out_of_order;
  for (CsvReader csv{text, file, event_log_columns}; csv.next();) {
    const auto name_in = [&](std::size_t column) {
      std::string name = one_line(csv.text(column));
      const std::string& header = event_log_columns[column].names.front();
      if (name.empty()) csv.reject(column, fmt::format("'{}' is empty in this row", header));
      if (name == "#N/A" || (name.starts_with('#') && name.ends_with('!')))
        csv.reject(column, fmt::format("'{}' is a spreadsheet's error, not a {}", name, header));
      return name;
    };
    const auto [number, fresh] =
        trip_numbers.emplace(plain_ascii_forms(name_in(log_column::trip)), trips.size());
    std::vector<LogRow>& rows = fresh ? trips.emplace_back() : trips[number->second];
    const auto [step, first] = names.insert(name_in(log_column::step));
    if (const auto alike = first ? look_alikes.add(*step) : std::nullopt) {
      data.warnings.push_back(
          {csv.where(log_column::step),
           fmt::format("'{}' looks like '{}', but is another step", *step, *alike)});
    }
    const LogRow row{csv.time(log_column::time), &*step,
                     &*names.insert(one_line(csv.text(log_column::device))).first, online_in(csv)};
    if (!rows.empty() && row.time < rows.back().time && !out_of_order)
      out_of_order = csv.where(log_column::time);
    rows.push_back(row);
  }
  if (out_of_order) {
    data.warnings.push_back(
        {*out_of_order, "time goes backwards within a trip, so its rows were sorted by time",
         "times that pass midnight need their date, and each trip its own name"});
  }
  if (trips.empty()) data.warnings.push_back({{file}, "the log has no rows"});
  for (std::vector<LogRow>& rows : trips) {
    std::stable_sort(rows.begin(), rows.end(), [](auto& a, auto& b) { return a.time < b.time; });
    data.trips.push_back(trip_from(rows));
  }
}

}  // namespace notspot
