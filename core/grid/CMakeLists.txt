target_sources(wfckit PRIVATE grid.c topology.c)
wfc_tests(grid wfckit_internal)
