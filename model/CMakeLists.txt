find_package(Boost REQUIRED)
find_package(yaml-cpp REQUIRED)

notspot_part(model Boost::headers yaml-cpp)
target_compile_definitions(notspot_model PRIVATE NOTSPOT_VERSION="${PROJECT_VERSION}")
