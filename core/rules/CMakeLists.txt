target_sources(wfckit PRIVATE
  classes.c constrain.c images.c mirror.c model.c names.c orient.c output.c pairs.c proportions.c restrict.c
  rules.c sample.c seams.c shape.c task.c tiles.c turns.c windows.c)
wfc_tests(rules wfckit_internal)
