find_library(RE2 re2 REQUIRED)

notspot_part(history ${RE2})
