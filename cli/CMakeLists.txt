find_package(CLI11 REQUIRED)

notspot_part(cli CLI11::CLI11)

add_executable(notspot main.cpp)
target_link_libraries(notspot PRIVATE notspot::cli)
