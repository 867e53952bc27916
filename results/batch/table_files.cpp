#include "results/batch/table_files.h"

#include <fmt/core.h>

#include <cerrno>
#include <system_error>

#include "base/text/text.h"

namespace notspot {
namespace {

[[noreturn]] void cannot_write_table(const std::filesystem::path& file) {
  throw std::system_error{errno, std::generic_category(), "cannot write " + file.string()};
}

}  // namespace

TableWriter::TableWriter(Database& database, const std::string& name,
                         const std::filesystem::path& csv, const std::vector<TableColumn>& columns)
    : database_{database}, target_{csv}, draft_{csv}, csv_{draft_.path(), std::ios::binary} {
  std::vector<std::string> header;
  std::vector<std::string> definitions;
  std::vector<std::string> values;
  for (const TableColumn& column : columns) {
    header.push_back(column.name);
    definitions.push_back(in_double_quotes(column.name) + (column.numeric ? " NUMERIC" : " TEXT"));
    values.push_back(fmt::format("nullif(?{}, '')", values.size() + 1));
  }
  database.run_script(fmt::format("CREATE TABLE {} ({})", name, joined(definitions)).c_str());
  insert_ = fmt::format("INSERT INTO {} VALUES ({})", name, joined(values));
  write_csv(header);
}

void TableWriter::add(const std::vector<std::string>& row) {
  write_csv(row);
  database_.query(insert_.c_str(), {row.begin(), row.end()});
}

void TableWriter::write_csv(const std::vector<std::string>& row) {
  std::string line;
  for (const std::string& cell : row) line += tidy_cell(cell) + ',';
  line.back() = '\n';
  if (!(csv_ << line)) cannot_write_table(target_);
}

void TableWriter::publish() {
  csv_.close();
  if (!csv_) cannot_write_table(target_);
  draft_.publish();
}

}  // namespace notspot
