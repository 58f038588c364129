# What all the programs share.
find_package(Threads REQUIRED)

add_library(wfckit_cli STATIC help.c input.c jobs.c memory.c option_file.c options.c platform.c
                             point.c process.c program.c reports.c team.c)
target_compile_definitions(wfckit_cli PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(wfckit_cli PUBLIC wfckit_formats wfckit_internal PkgConfig::jansson
                                 PRIVATE Threads::Threads)

wfc_program(wfc-solve solve/bake.c solve/batch.c solve/edit.c solve/job_list.c solve/main.c
                      solve/output.c solve/report.c solve/track.c solve/world.c)
target_link_libraries(wfc-solve PRIVATE wfckit_cli)

wfc_tests(cli wfckit_cli)
if(WFC_TESTS)
  add_dependencies(cli_test_helpers wfc-lint wfc-solve wfc-verify)
endif()
