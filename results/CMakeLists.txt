find_package(SQLite3 REQUIRED)

notspot_part(results SQLite::SQLite3)
