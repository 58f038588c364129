target_sources(wfckit PRIVATE assemble.c course.c plan.c playback.c route.c seed.c walker.c)
