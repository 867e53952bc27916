notspot_part(controller)

# The packs become string literals. Editing one configures the build again.
file(GLOB pack_files CONFIGURE_DEPENDS packs/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pack_files})
set(packs)
foreach(file IN LISTS pack_files)
  cmake_path(GET file STEM name)
  file(READ ${file} text)
  string(APPEND packs "{\"${name}\", R\"pack(${text})pack\"},\n")
endforeach()
configure_file(packs/packs.cpp.in packs.cpp @ONLY)
target_sources(notspot_controller PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/packs.cpp)
