# The manual's C programs, as tests.
function(wfc_example name)
  add_executable(example_${name} ${name}.c)
  target_link_libraries(example_${name} PRIVATE wfckit_formats wfckit_verify)
  add_test(NAME examples.${name} COMMAND example_${name} ${ARGN})
endfunction()

wfc_example(first)
wfc_example(island)
wfc_example(from_file ${CMAKE_CURRENT_SOURCE_DIR}/maze.json maze.png)

add_executable(example_generate generate.c)
target_link_libraries(example_generate PRIVATE wfckit)

add_executable(example_stream stream.c)
target_link_libraries(example_stream PRIVATE wfckit)

# The outside solver that the tests of wfc-bench and wfc-fuzz run.
add_executable(example_solver solver.c)
set_target_properties(example_solver PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
