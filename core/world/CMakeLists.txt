target_sources(wfckit PRIVATE admit.c background.c block.c layers.c small_maps.c world.c)

if(WFC_TESTS)
  wfc_tests(world solver_test_helpers)
endif()
