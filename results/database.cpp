#include "results/database.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

#include "base/system/host.h"

namespace notspot {

Database::Database(const std::filesystem::path& file, Access access)
    : failure_{(access == Access::read ? "cannot read " : "cannot write ") + file.string()},
      connection_{nullptr, sqlite3_close} {
  // A relative path that begins with "file:" would be taken for a URI.
  const std::filesystem::path whole = std::filesystem::absolute(file);
  const int flags =
      access == Access::create ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
  if (has_dependable_locks(whole.parent_path())) {
    connect(whole, flags);
    if (access == Access::create) return;
    const int status =
        sqlite3_exec(connection_.get(), "PRAGMA schema_version", nullptr, nullptr, nullptr);
    // Reading in write-ahead mode makes a file of shared memory, which a read-only folder or a full
    // disk prevents. A writer would have made it, so there is none, and no lock is needed.
    if (status != SQLITE_READONLY && status != SQLITE_CANTOPEN && status != SQLITE_IOERR &&
        status != SQLITE_FULL)
      return;
  }
  // With neither locks nor shared memory.
  std::string address = "file:";
  for (const char c : whole.string()) address += fmt::format("%{:02x}", c & 0xff);
  const bool at_rest = access == Access::read && !std::filesystem::exists(whole.string() + "-wal");
  connect(address + (at_rest ? "?immutable=1" : "?vfs=unix-none"), flags | SQLITE_OPEN_URI);
  if (access == Access::read)
    sqlite3_db_config(connection_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  run_script("PRAGMA locking_mode = EXCLUSIVE");
}

void Database::connect(const std::string& name, int flags) {
  sqlite3* connection = nullptr;
  const int status = sqlite3_open_v2(name.c_str(), &connection, flags, nullptr);
  connection_.reset(connection);
  require(status == SQLITE_OK);
  sqlite3_busy_timeout(connection, 2000);
}

void Database::require(bool succeeded) const {
  if (succeeded) return;
  // SQLite's words for these are "database or disk is full" and "disk I/O error".
  const int status = sqlite3_errcode(connection_.get());
  const int cause = status == SQLITE_FULL    ? ENOSPC
                    : status == SQLITE_IOERR ? sqlite3_system_errno(connection_.get())
                                             : 0;
  if (cause != 0) throw std::system_error{cause, std::generic_category(), failure_};
  throw std::runtime_error{failure_ + ": " + sqlite3_errmsg(connection_.get())};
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
