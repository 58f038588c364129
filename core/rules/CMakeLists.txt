target_sources(wfckit PRIVATE model.c names.c orient.c output.c pairs.c restrict.c rules.c sample.c
                              seams.c shape.c task.c tiles.c)
wfc_tests(rules wfckit_internal)
