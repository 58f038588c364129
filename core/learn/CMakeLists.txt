target_sources(wfckit PRIVATE implications.c nogoods.c)
