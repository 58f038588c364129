target_sources(wfckit PRIVATE assemble.c course.c plan.c playback.c route.c seed.c walker.c)
wfc_tests(movement wfckit_formats wfckit_verify)
