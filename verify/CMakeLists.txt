# The checkers. Of core they use only the plain data and the support code.
add_library(wfckit_verify STATIC
  pieces/checker.c pieces/layout.c pieces/names.c pieces/orient.c pieces/pairs.c pieces/sample.c
  pieces/sockets.c pieces/tiles.c
  checks/adjacency.c checks/check.c checks/demands.c checks/links.c checks/neighbours.c
  checks/places.c checks/tally.c checks/verdict.c checks/windows.c)
target_include_directories(wfckit_verify PUBLIC include PRIVATE .)
target_link_libraries(wfckit_verify PUBLIC wfckit_internal)
