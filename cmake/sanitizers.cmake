# The fuzz targets, and the build under ASan and UBSan that tests/fuzz/build configures. This comes
# after the other targets, because it changes how they are compiled.

option(NOTSPOT_SANITIZE "Build with ASan, UBSan and libFuzzer's coverage; needs clang" OFF)

if(NOT TARGET all_tests)
  return()
endif()

find_package(Catch2 REQUIRED)

add_library(fuzz_targets OBJECT tests/fuzz/targets.cpp)
target_compile_options(fuzz_targets PUBLIC -O0)
target_link_libraries(fuzz_targets PUBLIC notspot::controller notspot::importers test_support)

if(NOT NOTSPOT_SANITIZE)
  add_executable(test_fuzz tests/fuzz/replay_test.cpp)
  target_link_libraries(test_fuzz PRIVATE fuzz_targets notspot::emulator Catch2::Catch2WithMain)
  add_test(NAME "fuzz: kept inputs" COMMAND test_fuzz)
  add_dependencies(all_tests test_fuzz)
  return()
endif()

# The emulator's parsers need no ns-3, which is slow to compile.
add_executable(fuzzer tests/fuzz/fuzzer.cpp emulator/mqtt/packet.cpp
               emulator/ip/dns.cpp emulator/ip/ip_packet.cpp emulator/ip/nat_table.cpp
               emulator/ip/packet_kind.cpp emulator/ip/portal.cpp
               emulator/programs/output/event_mapper.cpp emulator/programs/output/lines.cpp
               emulator/programs/addresses.cpp)
target_link_libraries(fuzzer PRIVATE fuzz_targets)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

set(sanitize -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
             -fno-sanitize=vptr,function -D_GLIBCXX_ASSERTIONS)

# Library templates take most of the time. CMake's own precompiled headers only save parsing them;
# this one also holds their code, in an object that every program links.
set(header ${PROJECT_SOURCE_DIR}/tests/fuzz/precompiled.h)
set(pch ${PROJECT_BINARY_DIR}/precompiled.pch)
set(compile ${CMAKE_CXX_COMPILER} -std=c++20 -ffp-contract=off ${sanitize})
add_custom_command(OUTPUT ${pch} DEPENDS ${header} VERBATIM
  COMMAND ${compile} -DFMT_SHARED -fpch-instantiate-templates -fpch-codegen -x c++-header ${header}
          -o ${pch})
add_custom_command(OUTPUT ${pch}.o DEPENDS ${pch} VERBATIM
  COMMAND ${compile} -Wno-unused-command-line-argument -c ${pch} -o ${pch}.o)
add_custom_target(precompiled_header DEPENDS ${pch})
add_library(precompiled_code STATIC ${pch}.o)
set_target_properties(precompiled_code PROPERTIES LINKER_LANGUAGE CXX)
add_dependencies(precompiled_code precompiled_header)

list(TRANSFORM NOTSPOT_PARTS PREPEND notspot_ OUTPUT_VARIABLE libraries)
list(TRANSFORM NOTSPOT_PARTS PREPEND test_ OUTPUT_VARIABLE tests)
foreach(target IN LISTS libraries tests ITEMS notspot test_support fuzz_targets fuzzer)
  target_compile_options(${target} PRIVATE ${sanitize} "SHELL:-include-pch ${pch}")
  add_dependencies(${target} precompiled_header)
  # ccache cannot hash this header, and would only add its own time.
  set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "")
endforeach()
# What guides libFuzzer. -fsanitize=fuzzer-no-link would not go with the precompiled header.
foreach(target IN LISTS libraries ITEMS fuzzer)
  target_compile_options(${target} PRIVATE
                         -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
endforeach()
# The header holds inline code that refers to what the standard library does not export.
foreach(target IN LISTS tests ITEMS notspot fuzzer)
  target_link_options(${target} PRIVATE ${sanitize} -fuse-ld=lld -Wl,--gc-sections)
  target_link_libraries(${target} PRIVATE precompiled_code)
endforeach()
