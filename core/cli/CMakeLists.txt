# What all the programs share.
find_package(Threads REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)

add_library(wfckit_cli STATIC demands.c explain.c flags.c help.c input.c jobs.c memory.c options.c
                             point.c program.c reports.c)
target_compile_definitions(wfckit_cli PUBLIC _XOPEN_SOURCE=700
                                      PRIVATE WFC_VERSION="${PROJECT_VERSION}")
set_source_files_properties(memory.c PROPERTIES COMPILE_DEFINITIONS _DEFAULT_SOURCE) # madvise
target_link_libraries(wfckit_cli PUBLIC wfckit_formats wfckit_internal PkgConfig::jansson
                                 PRIVATE Threads::Threads)

wfc_program(wfc-solve solve/batch.c solve/edit.c solve/job_list.c solve/main.c solve/output.c
                      solve/report.c solve/track.c)
# Loading a shared library takes about 0.1 ms, which shows beside a small solve. Listed first, and
# whole, these archives leave the linker no need of their shared twins.
if(WFC_STATIC_PARSERS AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(names expat jansson yajl_s)
  set(packages libexpat1 libjansson4 libyajl2)
  foreach(name package IN ZIP_LISTS names packages)
    find_library(WFC_${name}_ARCHIVE lib${name}.a)
    if(WFC_${name}_ARCHIVE)
      target_link_libraries(wfc-solve PRIVATE
        -Wl,--whole-archive,${WFC_${name}_ARCHIVE},--no-whole-archive,--as-needed)
      # A copy of the library must come with its licence.
      install(FILES /usr/share/doc/${package}/copyright TYPE DOC RENAME copyright.${package} OPTIONAL)
    endif()
  endforeach()
endif()
target_link_libraries(wfc-solve PRIVATE wfckit_cli)

wfc_tests(cli wfckit_cli)
if(WFC_TESTS)
  add_dependencies(cli_test_helpers wfc-solve)
endif()
