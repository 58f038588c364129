target_sources(wfckit PRIVATE base.c error.c permutation.c pool.c intern.c suggest.c origin.c text.c)
wfc_tests(support wfckit_internal)
