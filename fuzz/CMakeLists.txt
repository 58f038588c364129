add_library(wfckit_fuzz STATIC
  cases/case.c cases/export.c cases/export_rules.c cases/generate.c cases/generate_links.c
  cases/generate_rules.c cases/read_rules.c cases/reading.c cases/shrink.c
  movement/laps.c movement/maps.c movement/walks.c
  oracles/answers.c oracles/calls.c oracles/examine.c oracles/finding.c oracles/hooks.c
  oracles/inside.c oracles/isolate.c oracles/reference.c
  oracles/features.c oracles/outside.c oracles/outside_finding.c
  targets/targets.c)
target_include_directories(wfckit_fuzz PUBLIC .)
target_link_libraries(wfckit_fuzz PUBLIC wfckit_host wfckit_oracle)

wfc_program(wfc-fuzz
  cli/campaign.c cli/evaluation.c cli/figures.c cli/fingerprint.c cli/heat.c cli/hole_groups.c
  cli/hole_pictures.c cli/holes.c cli/main.c cli/print.c cli/report.c cli/totals.c)
target_link_libraries(wfc-fuzz PRIVATE wfckit_fuzz wfckit_lint)

# The entry point is always compiled, so that it cannot rot; only clang can link it.
add_library(wfckit_libfuzzer OBJECT targets/entry.c)
target_link_libraries(wfckit_libfuzzer PUBLIC wfckit_fuzz)
if(WFC_SANITIZE MATCHES "fuzzer-no-link")
  wfc_program(wfc-libfuzzer)
  target_link_libraries(wfc-libfuzzer PRIVATE wfckit_libfuzzer)
  target_link_options(wfc-libfuzzer PRIVATE -fsanitize=fuzzer)
endif()

wfc_tests(fuzz wfckit_fuzz cli_test_helpers)
if(WFC_TESTS)
  add_dependencies(test_fuzz_program wfc-fuzz)
  add_dependencies(test_fuzz_outside wfc-fuzz example_solver)
  target_compile_definitions(test_fuzz_outside PRIVATE WFC_C_COMPILER="${CMAKE_C_COMPILER}")
endif()
