# The source folders, and which others each may use. .ci/layers holds the includes to this table.

set(NOTSPOT_PARTS model generator history emulator results controller report cli)

set(NOTSPOT_USES_model)
set(NOTSPOT_USES_generator model)
set(NOTSPOT_USES_history model)
set(NOTSPOT_USES_emulator model history)
set(NOTSPOT_USES_results model history)
set(NOTSPOT_USES_controller model history generator results)
set(NOTSPOT_USES_report model history generator results)
set(NOTSPOT_USES_cli model history generator emulator results controller report)

# Makes the library notspot::PART from the current folder. Further arguments are the outside
# libraries that its sources need.
function(notspot_part part)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM NOTSPOT_USES_${part} PREPEND notspot_ OUTPUT_VARIABLE used)
  add_library(notspot_${part} STATIC ${sources})
  add_library(notspot::${part} ALIAS notspot_${part})
  set_target_properties(notspot_${part} PROPERTIES LINKER_LANGUAGE CXX)
  target_include_directories(notspot_${part} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_features(notspot_${part} PUBLIC cxx_std_20)
  target_link_libraries(notspot_${part} PUBLIC ${used} fmt::fmt nlohmann_json::nlohmann_json
                        PRIVATE ${ARGN})
endfunction()
