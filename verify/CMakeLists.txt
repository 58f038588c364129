# The checkers. Of core they use only the plain data and the support code.
add_library(wfckit_verify STATIC
  pieces/checker.c pieces/layout.c pieces/mirror.c pieces/names.c pieces/orient.c
  pieces/pairs.c pieces/sample.c pieces/sockets.c pieces/tiles.c pieces/turns.c
  checks/adjacency.c checks/check.c checks/demands.c checks/levels.c checks/links.c
  checks/neighbours.c checks/places.c checks/routes.c checks/tally.c checks/verdict.c checks/windows.c
  look/correlation.c look/look.c look/parts.c look/stripes.c look/tiles.c
  movement/atlas.c movement/continuity.c movement/walks.c
  picture/gallery.c picture/lookalikes.c)
target_include_directories(wfckit_verify PUBLIC include PRIVATE .)
target_link_libraries(wfckit_verify PUBLIC wfckit_internal)
wfc_shared_library(wfckit_verify verify)
target_include_directories(wfckit_verify_shared PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

# Apart, because CaDiCaL brings the C++ library with it.
find_library(CADICAL_LIBRARY cadical REQUIRED)
add_library(wfckit_oracle STATIC oracle/encode.c oracle/levels.c oracle/oracle.c oracle/refute.c)
target_include_directories(wfckit_oracle PRIVATE .)
target_link_libraries(wfckit_oracle PUBLIC wfckit_verify PRIVATE ${CADICAL_LIBRARY} stdc++)

add_library(wfckit_lint STATIC lint/conflict.c lint/lint.c lint/missing.c lint/placing.c
  lint/ring.c lint/sets.c lint/supports.c lint/symmetry.c)
target_include_directories(wfckit_lint PUBLIC .)
target_link_libraries(wfckit_lint PUBLIC wfckit_oracle)

add_library(wfckit_sampling STATIC sampling/sampling.c)
target_include_directories(wfckit_sampling PUBLIC .)
target_link_libraries(wfckit_sampling PUBLIC wfckit_verify wfckit_cli)

# What wfc-lint, wfc-fuzz and wfc-bench share: files, processes, pages and statistics.
add_library(wfckit_host STATIC host/files.c host/flat.c host/moves.c host/outsider.c host/page.c
  host/pictures.c host/process.c host/seed_looks.c host/shell.c host/stats.c host/text.c)
target_include_directories(wfckit_host PUBLIC .)
target_link_libraries(wfckit_host PUBLIC wfckit_cli wfckit_verify)

add_library(wfckit_diff STATIC diff/diff.c diff/pages.c diff/rules.c)
target_link_libraries(wfckit_diff PUBLIC wfckit_host wfckit_lint wfckit_sampling)

wfc_tests(verify wfckit_lint)

add_subdirectory(cli)
