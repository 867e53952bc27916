find_package(Boost REQUIRED)
find_package(pugixml REQUIRED)
find_package(yaml-cpp REQUIRED)
find_library(RE2 re2 REQUIRED)

notspot_part(model Boost::headers pugixml::pugixml yaml-cpp ${RE2})
target_compile_definitions(notspot_model PRIVATE NOTSPOT_VERSION="${PROJECT_VERSION}")
