# Run by CPack on the staged files: what Debian wants otherwise than a plain installation has it.

function(compress file)
  execute_process(COMMAND gzip -9n ${file} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(ENV{LC_ALL} C)
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
foreach(component IN ITEMS program libraries)
  string(TOUPPER ${component} upper)
  set(package ${CPACK_DEBIAN_${upper}_PACKAGE_NAME})
  set(share ${CPACK_TEMPORARY_DIRECTORY}/${component}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
  file(COPY ${CMAKE_CURRENT_LIST_DIR}/copyright DESTINATION ${share}/doc/${package})
  file(WRITE ${share}/doc/${package}/changelog
       "notspot (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
       "  * Built from the sources of this version.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${now}\n")
  compress(${share}/doc/${package}/changelog)
  if(component STREQUAL "program")
    compress(${share}/man/man1/notspot.1)
    file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
    # So that the manual's links lead somewhere.
    foreach(folder IN ITEMS scenarios examples)
      file(CREATE_LINK ../../notspot/${folder} ${share}/doc/notspot/${folder} SYMBOLIC)
    endforeach()
  endif()
endforeach()
execute_process(COMMAND chmod -R u+w,go-w,a+rX ${CPACK_TEMPORARY_DIRECTORY} COMMAND_ERROR_IS_FATAL ANY)
