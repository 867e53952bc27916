find_package(Catch2 REQUIRED)
include(Catch)

# Tests take longer to compile than to run.
add_compile_options(-O0)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC notspot::model Catch2::Catch2)
if(Catch2_VERSION_MAJOR GREATER 2)
  target_include_directories(test_support SYSTEM PUBLIC support/catch3)
endif()
# Only this file sees the checkout's path, so that ccache can share the rest between checkouts.
set_source_files_properties(support/places.cpp PROPERTIES COMPILE_DEFINITIONS
  "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

add_custom_target(all_tests)
foreach(part IN LISTS NOTSPOT_PARTS)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${part}/*.cpp)
  if(sources)
    notspot_units(units "${sources}")
    add_executable(test_${part} ${units})
    target_link_libraries(test_${part} PRIVATE notspot::${part} test_support Catch2::Catch2WithMain)
    catch_discover_tests(test_${part} TEST_PREFIX "${part}: " PROPERTIES TIMEOUT 600)
    add_dependencies(all_tests test_${part})
  endif()
endforeach()
target_link_libraries(test_editor PRIVATE notspot::executors)
add_dependencies(all_tests notspot)

# These use the program from outside, and read what it writes with other parsers than its own.
file(GLOB scripts CONFIGURE_DEPENDS manual/*_test.py outages/*_test.py safety/*_test.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME "outside: ${name}" COMMAND /usr/bin/python3 -B ${script})
  set_tests_properties("outside: ${name}" PROPERTIES
    TIMEOUT 600 ENVIRONMENT NOTSPOT=${PROJECT_BINARY_DIR}/notspot)
endforeach()
