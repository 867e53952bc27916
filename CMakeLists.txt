cmake_minimum_required(VERSION 3.25)
project(notspot VERSION 0.1.0 LANGUAGES CXX)

option(NOTSPOT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(NOTSPOT_UNITY "Compile each folder as one translation unit" ON)
option(NOTSPOT_WARNINGS_AS_ERRORS "Stop the build at a compiler warning" OFF)

include(cmake/settings.cmake)
include(cmake/parts.cmake)
include(cmake/pages.cmake)

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

foreach(part IN LISTS NOTSPOT_PARTS)
  add_subdirectory(${part})
endforeach()

add_subdirectory(bench EXCLUDE_FROM_ALL)

if(NOTSPOT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
