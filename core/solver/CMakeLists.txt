target_sources(wfckit PRIVATE edit.c options.c part.c snapshot.c solver.c testing.c textbook.c validate.c)

wfc_tests(solver wfckit_oracle)

# Needs no CMocka, so a cross build can ask for it by name.
if(wfckit_IS_TOP_LEVEL)
  add_executable(test_solver_golden tests/golden/golden.c tests/scenes.c)
  target_link_libraries(test_solver_golden PRIVATE wfckit_internal)
  set_target_properties(test_solver_golden PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${WFC_TESTS}>>)
  add_test(NAME solver.golden COMMAND test_solver_golden)
endif()
