# Bundles a page's TypeScript and styles with esbuild, and embeds the result in the program.

if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${INPUT} text)
  file(WRITE ${OUTPUT} "#include <string_view>\nnamespace notspot {\n"
       "std::string_view ${FUNCTION}() { return R\"embedded(${text})embedded\"; }\n}\n")
  return()
endif()

set(NOTSPOT_NODE_PATH /usr/share/nodejs CACHE PATH "Where the pages' libraries are installed")

# Defines `std::string_view notspot::FUNCTION()` in `target`. A .ts or .css file is bundled with what
# it imports; any other file is taken as it is.
function(notspot_embed target function file)
  cmake_path(ABSOLUTE_PATH file)
  cmake_path(GET file PARENT_PATH folder)
  cmake_path(GET file EXTENSION LAST_ONLY extension)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  set(input ${file})
  set(inputs ${file})
  set(bundle)
  if(extension MATCHES "^\\.(ts|css)$")
    file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${folder}/*${extension})
    string(REPLACE .ts .js extension ${extension})
    set(input ${CMAKE_CURRENT_BINARY_DIR}/${function}${extension})
    set(bundle COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${NOTSPOT_NODE_PATH} ${NOTSPOT_ESBUILD} ${file}
               --bundle --minify --target=es2022 --log-level=warning --outfile=${input})
  endif()
  add_custom_command(OUTPUT ${source} ${bundle}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${input} -DOUTPUT=${source} -DFUNCTION=${function}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${inputs} VERBATIM)
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  target_sources(${target} PRIVATE ${source})
endfunction()
