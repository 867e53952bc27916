cmake_minimum_required(VERSION 3.25)
project(plan_and_judge LANGUAGES CXX)

set(NOTSPOT_URL "" CACHE STRING "A git URL to build notspot from, in place of an installed one")
set(NOTSPOT_TAG main CACHE STRING "The branch, tag or commit to build")

if(NOTSPOT_URL)
  include(FetchContent)
  FetchContent_Declare(notspot GIT_REPOSITORY ${NOTSPOT_URL} GIT_TAG ${NOTSPOT_TAG})
  FetchContent_MakeAvailable(notspot)
else()
  find_package(notspot 0.1 REQUIRED COMPONENTS generator checks)
endif()

add_executable(plan_and_judge plan_and_judge.cpp)
target_link_libraries(plan_and_judge PRIVATE notspot::generator notspot::checks)
