target_sources(wfckit PRIVATE assemble.c course.c plan.c playback.c route.c seed.c walker.c)
wfc_tests(movement wfckit_formats wfckit_verify cli_test_helpers)

if(WFC_TESTS)
  add_dependencies(test_movement_programs wfc-solve wfc-verify wfc-bench)
  foreach(example lap walk)
    add_executable(example_${example} ${PROJECT_SOURCE_DIR}/docs/examples/${example}.c)
    target_link_libraries(example_${example} PRIVATE wfckit)
    add_test(NAME movement.example_${example} COMMAND example_${example})
  endforeach()
  set_tests_properties(movement.example_lap PROPERTIES PASS_REGULAR_EXPRESSION "agent 3 is at [^\n]*\n$")
  set_tests_properties(movement.example_walk PROPERTIES
                       PASS_REGULAR_EXPRESSION "arrived\nblocked\nx = 5.00\n$")
endif()
