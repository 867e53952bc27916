// What was seen in the field: the steps that each trip went through, and how connected they were.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "base/text/units.h"
#include "history/event.h"
#include "model/tables/table_options.h"

namespace notspot {

struct SeenVisit {
  std::string step;
  std::string device;                // Empty if the log does not say.
  std::optional<Duration> duration;  // Unknown where the log stops during it.
  std::optional<Position> at;
  Duration watched{};  // For so long, the state of the link is known.
  Duration offline{};
  std::size_t samples = 0;  // Rows of an event log that give that state.
  std::size_t offline_samples = 0;
};

struct Trip {
  std::vector<SeenVisit> visits;  // Never empty.
  bool finished = true;
};

struct FieldData {
  std::vector<Trip> trips;
  std::vector<Diagnostic> warnings;
  TableOptions table;  // How to read the event logs.
};

// Adds a history, the histories of a result folder, or a CSV event log. Throws InputError.
void read_field_data(const std::filesystem::path& path, FieldData& data);

// Nothing, for a history without steps.
std::optional<Trip> trip_of(const History& history);

void read_event_log(const std::string& text, const std::string& file, FieldData& data);

}  // namespace notspot
