# How the code is compiled.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  # Assertions stay on: stopping is better than a wrong verdict.
  set(CMAKE_CXX_FLAGS_RELEASE "-O2")

  find_program(CCACHE ccache)
  if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # With a base directory, every checkout shares one cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
  endif()
endif()

# Designated initializers may leave members at their defaults. Fused multiply-add would make
# results differ between processors. GCC takes the files of a unit for headers, where a local type
# would be suspect.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    -ffp-contract=off $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
if(NOTSPOT_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()
