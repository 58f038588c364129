target_sources(wfckit PRIVATE demands.c explain.c flags.c options.c place.c request.c)
