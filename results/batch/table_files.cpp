#include "results/batch/table_files.h"

#include <fcntl.h>
#include <fmt/core.h>

#include "base/system/descriptor.h"
#include "base/text/text.h"
#include "base/text/units.h"

namespace notspot {
namespace {

std::string in_double_quotes(const std::string& text) {
  std::string out = "\"";
  for (const char c : text) out.append(c == '"' ? 2 : 1, c);
  return out + '"';
}

[[noreturn]] void cannot_write_table(const std::filesystem::path& file) {
  throw std::system_error{errno, std::generic_category(), "cannot write " + file.string()};
}

}  // namespace

DraftFile::DraftFile(std::filesystem::path target)
    : target_{std::move(target)},
      path_{target_.parent_path() / (".notspot-" + target_.filename().string() + ".tmp")} {
  std::filesystem::remove(path_);
}

DraftFile::~DraftFile() {
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
}

void DraftFile::publish() const {
  const Descriptor file{open(path_.c_str(), O_WRONLY | O_CLOEXEC)};
  if (!file || fdatasync(file.get()) != 0) cannot_write_table(target_);
  std::filesystem::rename(path_, target_);
}

std::string tidy_cell(const std::string& text) {
  const bool formula = trimmed(text).find_first_of("=+-@") == 0 && !parse_number(text);
  const std::string cell = formula ? "'" + text : text;
  return cell.find_first_of(",;\"\t\r\n") == std::string::npos ? cell : in_double_quotes(cell);
}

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
