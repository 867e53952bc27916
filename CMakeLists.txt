cmake_minimum_required(VERSION 3.25)
project(notspot VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "test harness for IoT software under network outages")

option(NOTSPOT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(NOTSPOT_INSTALL "Make the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(NOTSPOT_UNITY "Compile each folder as one translation unit" ON)
option(NOTSPOT_WARNINGS_AS_ERRORS "Stop the build at a compiler warning" OFF)
set(NOTSPOT_COMPONENTS "" CACHE STRING "Build only these libraries, such as model;generator;checks")

include(cmake/settings.cmake)
include(cmake/parts.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)
include(cmake/headers.cmake)
include(cmake/pages.cmake)

notspot_choose_parts(NOTSPOT_BUILT_PARTS)
if(NOT PROJECT_IS_TOP_LEVEL)
  # A project around us includes from the tree, which lacks the paths of headers that have moved.
  set(NOTSPOT_FORWARDS ${PROJECT_BINARY_DIR}/forwards)
  notspot_write_headers(${PROJECT_SOURCE_DIR} ${NOTSPOT_FORWARDS} "${NOTSPOT_BUILT_PARTS}"
                        FORWARDS_ONLY)
endif()
foreach(part IN LISTS NOTSPOT_BUILT_PARTS)
  if(PROJECT_IS_TOP_LEVEL OR NOTSPOT_INSTALL)
    add_subdirectory(${part})
  else()
    add_subdirectory(${part} EXCLUDE_FROM_ALL)
  endif()
endforeach()

if(PROJECT_IS_TOP_LEVEL AND TARGET notspot)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()

if(NOTSPOT_TESTS AND TARGET notspot)
  enable_testing()
  add_subdirectory(tests)
endif()

if(NOTSPOT_INSTALL)
  include(cmake/install.cmake)
  if(PROJECT_IS_TOP_LEVEL AND TARGET notspot)
    include(cmake/package.cmake)
  endif()
endif()

include(cmake/sanitizers.cmake)
