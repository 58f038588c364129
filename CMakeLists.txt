cmake_minimum_required(VERSION 3.21)
file(STRINGS core/include/wfckit/base.h version REGEX "^#define WFC_VERSION_")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version . version)
project(wfckit VERSION ${version} LANGUAGES C
        DESCRIPTION "A Wave Function Collapse solver, and the harness that checks it")

option(WFC_HARNESS "Build the file formats, checkers and programs" ${wfckit_IS_TOP_LEVEL})
option(WFC_TESTS "Build the tests" OFF)
option(WFC_WERROR "Treat compiler warnings as errors" OFF)
set(WFC_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")

if(wfckit_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# One set of objects serves the static libraries, the shared ones and a game's own plug-in.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
if(UNIX AND NOT APPLE AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-fno-semantic-interposition)
endif()
if(wfckit_IS_TOP_LEVEL)
  include(GNUInstallDirs)
endif()

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  # The harness needs -ffp-contract=off for the reason that core/support/compiler.h gives.
  add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wvla -Wundef
                      -Wstrict-prototypes -Wmissing-prototypes -Wcast-qual -Wformat=2
                      $<$<BOOL:${WFC_WERROR}>:-Werror>)
endif()
# Enums serve as plain numbers and offsets, which -Wconversion objects to in newer clangs.
if(CMAKE_C_COMPILER_ID STREQUAL Clang)
  add_compile_options(-Wno-enum-float-conversion -Wno-enum-enum-conversion)
endif()
# MinGW checks formats against a printf that C11 code does not call, and its isfinite draws a warning.
if(MINGW)
  add_compile_options(-Wformat=0 -Wno-float-conversion)
endif()
if(WFC_SANITIZE)
  add_compile_options(-fsanitize=${WFC_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${WFC_SANITIZE})
  add_compile_definitions(WFC_INSTRUMENTED)
endif()

if(WFC_HARNESS)
  find_package(PkgConfig REQUIRED)
endif()
if(WFC_TESTS)
  enable_testing()
  pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
endif()

# wfc_program(NAME SOURCE...): a program in bin/.
function(wfc_program name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  install(TARGETS ${name})
endfunction()

# wfc_shared_library(ARCHIVE NAME): ARCHIVE_shared, or wfckit::NAME, which exports what WFC_API marks.
function(wfc_shared_library archive name)
  set(target ${archive}_shared)
  if(WIN32) # where objects that export cannot also serve a static library
    add_library(${target} SHARED $<TARGET_PROPERTY:${archive},SOURCES>)
    target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:${archive},INCLUDE_DIRECTORIES>)
  else()
    add_library(${target} SHARED $<TARGET_OBJECTS:${archive}>)
  endif()
  add_library(wfckit::${name} ALIAS ${target})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>)
  if(NOT archive STREQUAL wfckit)
    target_link_libraries(${target} PUBLIC wfckit_shared)
  endif()
  get_target_property(libraries ${archive} LINK_LIBRARIES)
  target_link_libraries(${target} PRIVATE ${libraries})
  if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT WFC_SANITIZE)
    target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL LINKER:--no-undefined)
  endif()
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${archive} EXPORT_NAME ${name} DEFINE_SYMBOL WFC_BUILD_DLL INSTALL_RPATH $ORIGIN
    LINKER_LANGUAGE C VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(WIN32) # MinGW would add "lib", and other languages load it by one name
    set_target_properties(${target} PROPERTIES PREFIX "")
  endif()
  if(MINGW) # so that the DLL needs no other beside it
    target_link_options(${target} PRIVATE -static-libgcc)
  endif()
  if(MSVC) # whose import library would have the static one's name
    set_target_properties(${target} PROPERTIES ARCHIVE_OUTPUT_NAME ${target})
  endif()
  if(NOT wfckit_IS_TOP_LEVEL OR WFC_SANITIZE)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# wfc_tests(PREFIX LIBRARY...): each tests/test_NAME.c of the calling folder is the test PREFIX.NAME,
# built with the other .c files there.
function(wfc_tests prefix)
  if(NOT WFC_TESTS)
    return()
  endif()
  file(GLOB tests CONFIGURE_DEPENDS tests/test_*.c)
  file(GLOB helpers CONFIGURE_DEPENDS tests/*.c)
  list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
  set(libraries ${ARGN} PkgConfig::cmocka)
  add_library(${prefix}_test_setup INTERFACE)
  target_compile_definitions(${prefix}_test_setup INTERFACE
    WFC_SOURCE_DIR="${PROJECT_SOURCE_DIR}" WFC_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
  target_link_libraries(${prefix}_test_setup INTERFACE ${libraries})
  set(setup ${prefix}_test_setup)
  if(helpers)
    add_library(${prefix}_test_helpers STATIC ${helpers})
    target_link_libraries(${prefix}_test_helpers PUBLIC ${setup})
    set(setup ${prefix}_test_helpers)
  endif()
  foreach(source IN LISTS tests)
    get_filename_component(name ${source} NAME_WE)
    string(REGEX REPLACE "^test_" "" name ${name})
    add_executable(test_${prefix}_${name} ${source})
    target_link_libraries(test_${prefix}_${name} PRIVATE ${setup})
    add_test(NAME ${prefix}.${name} COMMAND test_${prefix}_${name})
  endforeach()
endfunction()

add_subdirectory(core)
if(WFC_HARNESS)
  add_subdirectory(verify)
  add_subdirectory(fuzz)
  add_subdirectory(bench)
endif()
if(WFC_TESTS)
  add_subdirectory(docs/examples)
  add_subdirectory(docs/tests)
endif()
if(wfckit_IS_TOP_LEVEL AND NOT WFC_SANITIZE)
  add_subdirectory(scripts/package)
endif()
