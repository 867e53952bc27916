notspot_part(base)
target_compile_definitions(notspot_base PRIVATE NOTSPOT_VERSION="${PROJECT_VERSION}")
