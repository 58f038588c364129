# Somebody else's project, for scripts/test-package. It takes the solver from the git repository
# WFCKIT_URL if that is set, and otherwise finds an installed wfckit.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

if(WFCKIT_URL)
  include(FetchContent)
  FetchContent_Declare(wfckit GIT_REPOSITORY ${WFCKIT_URL} GIT_TAG ${WFCKIT_TAG})
  FetchContent_MakeAvailable(wfckit)
else()
  find_package(wfckit 0.1 REQUIRED)
  add_executable(from_file from_file.c)
  target_link_libraries(from_file PRIVATE wfckit::formats wfckit::verify)
endif()

add_executable(first first.c)
target_link_libraries(first PRIVATE wfckit::wfckit)
add_executable(first_shared first.c)
target_link_libraries(first_shared PRIVATE wfckit::shared)
