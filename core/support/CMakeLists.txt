target_sources(wfckit PRIVATE
  base.c demand_text.c error.c intern.c networks.c origin.c permutation.c pool.c suggest.c
  tasks.c text.c)
wfc_tests(support wfckit_internal)
