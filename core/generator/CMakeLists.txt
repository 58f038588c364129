target_sources(wfckit PRIVATE baked.c codec.c generate.c open.c settings.c)

if(WFC_HARNESS)
  wfc_tests(generator cli_test_helpers)
endif()
