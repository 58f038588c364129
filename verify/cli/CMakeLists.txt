wfc_program(wfc-verify drawing.c examine.c file_results.c look.c motion.c ticker.c verify.c
  walk_goal.c)
target_link_libraries(wfc-verify PRIVATE wfckit_sampling)

wfc_program(wfc-lint lint.c pair_sheet.c)
target_link_libraries(wfc-lint PRIVATE wfckit_diff)

wfc_tests(verify_cli cli_test_helpers)
if(WFC_TESTS)
  add_dependencies(test_verify_cli_programs wfc-verify wfc-lint)
  add_dependencies(test_verify_cli_against wfc-lint)
endif()
