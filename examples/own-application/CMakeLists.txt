cmake_minimum_required(VERSION 3.25)
project(telemetry LANGUAGES CXX)

find_package(notspot 0.1 REQUIRED COMPONENTS cli)

add_executable(telemetry telemetry.cpp)
target_link_libraries(telemetry PRIVATE notspot::cli notspot::ns3)
