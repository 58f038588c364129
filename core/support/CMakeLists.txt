target_sources(wfckit PRIVATE error.c pool.c)
wfc_tests(support wfckit_internal)
