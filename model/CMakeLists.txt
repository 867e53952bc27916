notspot_part(model)
target_compile_definitions(notspot_model PRIVATE NOTSPOT_VERSION="${PROJECT_VERSION}")
