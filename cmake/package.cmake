# The Debian packages notspot and libnotspot-dev.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The notspot maintainers <maintainers@notspot.invalid>"
    CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian/conventions.cmake)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

# The Debian packages that packages.txt lists for the purposes that match, as a field's text.
function(notspot_listed_packages result purposes)
  file(STRINGS packages.txt lines REGEX "^(${purposes}): ")
  string(REGEX REPLACE "[a-z0-9]+: " "" packages "${lines}")
  string(REGEX REPLACE "[ ;]" ", " packages "${packages}")
  set(${result} ${packages} PARENT_SCOPE)
endfunction()

# Those that the linking of `parts` needs.
function(notspot_linked_packages result parts)
  set(packages)
  foreach(part IN LISTS parts)
    foreach(name IN LISTS NOTSPOT_LINKS_${part})
      list(APPEND packages ${NOTSPOT_DEBIAN_${name}})
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES packages)
  set(${result} ${packages} PARENT_SCOPE)
endfunction()

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME notspot)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "graphviz, xdg-utils")
# Not recommended, since installing mosquitto starts a broker.
notspot_listed_packages(for_examples "programs|ttcn3")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS "${for_examples}, g++, python3, slurm-client, libnotspot-dev")
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
"notspot finds the zones of limited connectivity in a process graph, makes the
shortest paths through them, and plays each on ns-3 with real link drops.
Checks judge whether data was lost, the user told and transactions kept whole.")

set(CPACK_DEBIAN_LIBRARIES_PACKAGE_NAME libnotspot-dev)
set(CPACK_DEBIAN_LIBRARIES_PACKAGE_SECTION libdevel)
notspot_linked_packages(for_core "base;model;generator;history")
notspot_linked_packages(for_rest "${NOTSPOT_PARTS}")
list(REMOVE_ITEM for_rest ${for_core} libc6-dev)
list(JOIN for_core ", " CPACK_DEBIAN_LIBRARIES_PACKAGE_DEPENDS)
list(JOIN for_rest ", " CPACK_DEBIAN_LIBRARIES_PACKAGE_RECOMMENDS)
set(CPACK_DEBIAN_LIBRARIES_PACKAGE_SUGGESTS "cmake, g++, notspot")
set(CPACK_DEBIAN_LIBRARIES_DESCRIPTION
"Static libraries, headers and CMake files, to use notspot's model, generator
and checks in a program, or to test an ns-3 application of your own. Only
those three work without the recommended packages.")

include(CPack)
