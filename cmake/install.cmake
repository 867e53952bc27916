# Two components: `program`, with its manual and examples, and `libraries`.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME libraries)
# The headers' folders have common names, so they stay under one of our own.
set(header_folder ${CMAKE_INSTALL_INCLUDEDIR}/notspot)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/notspot)
foreach(part IN LISTS NOTSPOT_BUILT_PARTS)
  install(TARGETS notspot_${part} EXPORT ${part}-targets INCLUDES DESTINATION ${header_folder})
  install(EXPORT ${part}-targets NAMESPACE notspot:: DESTINATION ${package_folder})
endforeach()
# Laid out afresh at each installation, since any header may have gained an include.
set(staged ${PROJECT_BINARY_DIR}/installed-headers)
install(CODE "cmake_policy(VERSION 3.25)
  include(\"${PROJECT_SOURCE_DIR}/cmake/headers.cmake\")
  file(REMOVE_RECURSE \"${staged}\")
  notspot_write_headers(\"${PROJECT_SOURCE_DIR}\" \"${staged}\" \"${NOTSPOT_BUILT_PARTS}\")")
install(DIRECTORY ${staged}/ DESTINATION ${header_folder})
write_basic_package_version_file(notspot-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/notspot-config.cmake cmake/parts.cmake cmake/dependencies.cmake
              cmake/guest_place.cpp ${PROJECT_BINARY_DIR}/notspot-config-version.cmake
        DESTINATION ${package_folder})

# The guest kernel, if it has been built, with its licence and all of its source that is ours.
if(TARGET notspot_executors)
  set(guest ${PROJECT_BINARY_DIR}/guest)
  set(guest_docs ${CMAKE_INSTALL_DATAROOTDIR}/doc/notspot/guest)
  install(PROGRAMS ${guest}/linux DESTINATION lib/notspot/guest COMPONENT program OPTIONAL)
  install(FILES ${guest}/COPYING ${guest}/SOURCE DESTINATION ${guest_docs} COMPONENT program OPTIONAL)
  install(DIRECTORY guest/ DESTINATION ${guest_docs} COMPONENT program USE_SOURCE_PERMISSIONS)
endif()

if(NOT TARGET notspot)
  return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(data_folder ${CMAKE_INSTALL_DATADIR}/notspot)
set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/notspot)
set(leftovers PATTERN __pycache__ EXCLUDE PATTERN notspot-out EXCLUDE PATTERN build EXCLUDE)
install(TARGETS notspot)
install(DIRECTORY scenarios examples DESTINATION ${data_folder} ${leftovers})
install(FILES README.md DESTINATION ${doc_folder})
install(DIRECTORY docs DESTINATION ${doc_folder})

# The scripts among the examples stay executable.
file(GLOB_RECURSE scripts RELATIVE ${PROJECT_SOURCE_DIR} scenarios/*.py)
foreach(script IN LISTS scripts)
  file(READ ${script} start LIMIT 2)
  cmake_path(GET script PARENT_PATH folder)
  if(start MATCHES "^#!")
    install(PROGRAMS ${script} DESTINATION ${data_folder}/${folder})
  endif()
endforeach()

# Installs what the program prints for the further arguments, so that it cannot fall behind.
function(notspot_install_output destination)
  cmake_path(GET destination PARENT_PATH folder)
  cmake_path(GET destination FILENAME name)
  set(file ${PROJECT_BINARY_DIR}/printed/${name})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/printed)
  list(JOIN ARGN " " arguments)
  # After `sudo cmake --install`, the earlier file is root's.
  install(CODE "file(REMOVE \"${file}\")
    execute_process(COMMAND \"$<TARGET_FILE:notspot>\" ${arguments} OUTPUT_FILE \"${file}\"
                    COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION ${folder})
endfunction()

set(share ${CMAKE_INSTALL_DATAROOTDIR})
notspot_install_output(${CMAKE_INSTALL_MANDIR}/man1/notspot.1 manual)
notspot_install_output(${share}/bash-completion/completions/notspot completion bash)
notspot_install_output(${share}/zsh/site-functions/_notspot completion zsh)
notspot_install_output(${share}/fish/vendor_completions.d/notspot.fish completion fish)
notspot_install_output(${data_folder}/scenario.schema.json schema)
notspot_install_output(${data_folder}/study.schema.json schema --study)
