# Programs that benchmarks compare notspot with. Each benchmark builds its own.

add_executable(choosing choosing.cpp)
target_link_libraries(choosing PRIVATE notspot::controller)

add_executable(first_detection first_detection.cpp)
target_link_libraries(first_detection PRIVATE notspot::controller notspot::emulator)

add_executable(bare_trial bare_trial.cpp)
target_link_libraries(bare_trial PRIVATE notspot::ns3)
