notspot_part(report)

# The style sheet becomes a string literal. Editing it configures the build again.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/style.css)
file(READ page/style.css style_sheet)
configure_file(page/style_sheet.cpp.in style_sheet.cpp @ONLY)
target_sources(notspot_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/style_sheet.cpp)

notspot_embed(notspot_report map_script map/slider.ts)
notspot_embed(notspot_report compare_style_sheet compare/compare.css)
notspot_embed(notspot_report compare_script compare/explorer.ts)
