notspot_part(cli)

add_executable(notspot main.cpp)
target_link_libraries(notspot PRIVATE notspot::cli)
