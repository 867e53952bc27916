notspot_part(executors)

# Only on request, as it takes minutes.
add_custom_target(notspot_guest ${PROJECT_SOURCE_DIR}/guest/build ${PROJECT_BINARY_DIR}/guest
                  USES_TERMINAL VERBATIM)
if(NOT PROJECT_IS_TOP_LEVEL)
  target_sources(notspot_executors INTERFACE
                 $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cmake/guest_place.cpp>)
  target_compile_definitions(notspot_executors INTERFACE
    $<BUILD_INTERFACE:NOTSPOT_GUEST_KERNEL_PLACE="${PROJECT_BINARY_DIR}/guest/linux">)
endif()
