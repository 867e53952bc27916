// Tables that are written row by row, to a CSV file and to SQLite at once.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "base/formats/csv_writer.h"
#include "base/system/draft_file.h"
#include "results/database.h"

namespace notspot {

struct TableColumn {
  std::string name;
  bool numeric = false;
};

class TableWriter {
 public:
  // Every failure is a std::runtime_error.
  TableWriter(Database& database, const std::string& name, const std::filesystem::path& csv,
              const std::vector<TableColumn>& columns);

  // An empty cell is NULL in SQLite.
  void add(const std::vector<std::string>& row);
  void publish();

 private:
  void write_csv(const std::vector<std::string>& row);

  Database& database_;
  std::string insert_;
  std::filesystem::path target_;
  DraftFile draft_;
  std::ofstream csv_;
};

}  // namespace notspot
