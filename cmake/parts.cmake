# The source folders, and which others each may use. .ci/layers holds the includes to this table.

set(NOTSPOT_PARTS model generator history emulator results controller importers report editor cli)

set(NOTSPOT_USES_model)
set(NOTSPOT_USES_generator model)
set(NOTSPOT_USES_history model)
set(NOTSPOT_USES_emulator model history)
set(NOTSPOT_USES_results model history)
set(NOTSPOT_USES_controller model history generator results)
set(NOTSPOT_USES_importers model history)
set(NOTSPOT_USES_report model history generator results)
set(NOTSPOT_USES_editor model history generator results controller report)
set(NOTSPOT_USES_cli model history generator emulator results controller importers report editor)

# The translation units for `sources`. Most of the compiler's time goes into library headers, so
# each folder is one unit, unless NOTSPOT_UNITY is off. CMake's own unity files hold absolute
# paths, which would keep checkouts from sharing ccache's results.
function(notspot_units result sources)
  if(NOT NOTSPOT_UNITY)
    set(${result} ${sources} PARENT_SCOPE)
    return()
  endif()
  set(units)
  foreach(source IN LISTS sources)
    file(RELATIVE_PATH source ${PROJECT_SOURCE_DIR} ${source})
    cmake_path(GET source PARENT_PATH folder)
    string(REPLACE / - unit ${folder})
    list(APPEND units ${unit})
    string(APPEND text_of_${unit} "#include \"${source}\"\n")
  endforeach()
  list(REMOVE_DUPLICATES units)
  set(files)
  foreach(unit IN LISTS units)
    list(APPEND files ${PROJECT_BINARY_DIR}/units/${unit}.cpp)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/units/${unit}.cpp CONTENT "${text_of_${unit}}")
  endforeach()
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# Makes the library notspot::PART from the current folder. Further arguments are the outside
# libraries that its sources need.
function(notspot_part part)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM NOTSPOT_USES_${part} PREPEND notspot_ OUTPUT_VARIABLE used)
  notspot_units(units "${sources}")
  add_library(notspot_${part} STATIC ${units})
  add_library(notspot::${part} ALIAS notspot_${part})
  target_include_directories(notspot_${part} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_features(notspot_${part} PUBLIC cxx_std_20)
  target_link_libraries(notspot_${part} PUBLIC ${used} fmt::fmt nlohmann_json::nlohmann_json
                        PRIVATE ${ARGN})
endfunction()
