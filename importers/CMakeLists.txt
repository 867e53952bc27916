find_package(pegtl 3 REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_library(RE2 re2 REQUIRED)

notspot_part(importers taocpp::pegtl pugixml::pugixml ZLIB::ZLIB ${RE2})
