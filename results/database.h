// The little of SQLite that the log needs. Every failure is a std::runtime_error.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace notspot {

class Database {
 public:
  enum class Access { read, create };

  // Where locks cannot be depended on it takes none, so a writer must have the file to itself.
  Database(const std::filesystem::path& file, Access access);

  // Any number of statements, with no values.
  void run_script(const char* sql);
  // One statement, with `values` as ?1, ?2, ... Returns the first column of its rows.
  std::vector<std::string> query(const char* sql, const std::vector<std::string_view>& values = {});

 private:
  void connect(const std::string& name, int flags);
  void require(bool succeeded) const;

  std::string failure_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::map<std::string, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> statements_;
};

}  // namespace notspot
