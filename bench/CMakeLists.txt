# The suites, their rulesets and the chart script are compiled in.
file(GLOB embedded CONFIGURE_DEPENDS suites/* workloads/* report/chart.gp)
foreach(example coast coaster dungeon hexmap loop maze maze3d)
  list(APPEND embedded ${PROJECT_SOURCE_DIR}/docs/examples/${example}.json)
endforeach()
add_custom_command(OUTPUT embedded.c DEPENDS ${embedded} embed.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=embedded.c "-DFILES=${embedded}"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)

add_library(wfckit_bench STATIC embedded.c
  machine/machine.c
  results/compare.c results/compare_look.c results/gate.c results/results.c results/store.c
  results/summary.c
  run/contenders.c run/exercise.c run/group.c run/instance.c run/look.c run/movement.c
  run/outside.c run/plan.c run/probes.c run/runner.c run/stages.c run/suite.c run/suite_file.c
  run/timing.c run/trial.c run/valgrind.c
  report/charts.c report/exports.c report/ranking.c report/report.c report/tables.c)
target_include_directories(wfckit_bench PUBLIC .)
target_link_libraries(wfckit_bench PUBLIC wfckit_host wfckit_verify PRIVATE wfckit_lint wfckit_sampling)

string(JOIN " " build ${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION} $<CONFIG> ${CMAKE_C_FLAGS}
       ${WFC_SANITIZE})
string(REGEX REPLACE "[\"\\\\;#]" "" build "${build}")
set_property(SOURCE machine/machine.c PROPERTY COMPILE_DEFINITIONS WFC_BUILD_DESCRIPTION="${build}")

wfc_program(wfc-bench main.c
  commands/compare.c commands/gather.c commands/probe.c commands/rules.c commands/run.c
  commands/session.c)
target_link_libraries(wfc-bench PRIVATE wfckit_bench)
add_dependencies(wfc-bench wfc-solve) # which it times as a whole process

wfc_tests(bench wfckit_bench)
if(WFC_TESTS)
  add_dependencies(bench_test_helpers wfc-bench)
  add_dependencies(test_bench_outside example_solver)
  add_dependencies(test_bench_version_1 wfc-fuzz wfc-lint wfc-verify)
  add_test(NAME bench.recipes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/recipes.sh
           ${PROJECT_BINARY_DIR}/bin ${CMAKE_C_COMPILER})
  set_tests_properties(bench.recipes PROPERTIES SKIP_RETURN_CODE 77)
  if(NOT WFC_SANITIZE) # which Valgrind cannot run
    add_test(NAME bench.action COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/action.sh
             ${PROJECT_BINARY_DIR}/bin)
  endif()
endif()
