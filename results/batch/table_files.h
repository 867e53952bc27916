// Tables that are written row by row, to a CSV file and to SQLite at once.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "results/database.h"

namespace notspot {

// A file under another name until it is whole. Removed with the object unless it was published.
class DraftFile {
 public:
  explicit DraftFile(std::filesystem::path target);
  ~DraftFile();
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;

  const std::filesystem::path& path() const { return path_; }
  void publish() const;

 private:
  std::filesystem::path target_;
  std::filesystem::path path_;
};

struct TableColumn {
  std::string name;
  bool numeric = false;
};

// A cell as pandas and R read it, and that no spreadsheet takes for a formula.
std::string tidy_cell(const std::string& text);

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
