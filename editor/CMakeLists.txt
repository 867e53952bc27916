find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)

notspot_part(editor PkgConfig::HTTPLIB Threads::Threads)
notspot_embed(notspot_editor editor_markup page/index.html)
notspot_embed(notspot_editor editor_style page/style.css)
notspot_embed(notspot_editor editor_script page/main.ts)
notspot_embed(notspot_editor editor_layout_script page/layout_worker.ts)
