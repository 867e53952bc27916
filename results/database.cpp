#include "results/database.h"

#include <sqlite3.h>

#include <stdexcept>

namespace notspot {

Database::Database(const std::filesystem::path& file, Access access)
    : failure_{(access == Access::read ? "cannot read " : "cannot write ") + file.string()},
      connection_{nullptr, sqlite3_close} {
  const int flags =
      access == Access::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
  sqlite3* connection = nullptr;
  // A relative path that begins with "file:" would be taken for a URI.
  const int status =
      sqlite3_open_v2(std::filesystem::absolute(file).c_str(), &connection, flags, nullptr);
  connection_.reset(connection);
  require(status == SQLITE_OK);
  sqlite3_busy_timeout(connection, 2000);
}

void Database::require(bool succeeded) const {
  if (!succeeded) throw std::runtime_error{failure_ + ": " + sqlite3_errmsg(connection_.get())};
}

void Database::run_script(const char* sql) {
  require(sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr) == SQLITE_OK);
}

std::vector<std::string> Database::query(const char* sql,
                                         const std::vector<std::string_view>& values) {
  auto& prepared = statements_.try_emplace(sql, nullptr, sqlite3_finalize).first->second;
  sqlite3_stmt* statement = prepared.get();
  if (!statement) {
    require(sqlite3_prepare_v2(connection_.get(), sql, -1, &statement, nullptr) == SQLITE_OK);
    prepared.reset(statement);
  }
  sqlite3_reset(statement);
  int position = 0;
  for (const std::string_view value : values)
    require(sqlite3_bind_text64(statement, ++position, value.data(), value.size(), SQLITE_STATIC,
                                SQLITE_UTF8) == SQLITE_OK);

  std::vector<std::string> rows;
  int status = sqlite3_step(statement);
  for (; status == SQLITE_ROW; status = sqlite3_step(statement)) {
    const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, 0));
    rows.emplace_back(text ? text : "");
  }
  require(status == SQLITE_DONE);
  return rows;
}

}  // namespace notspot
