target_sources(wfckit PRIVATE
  buckets.c draw.c first_wave.c neighbourhood.c order.c sweep.c wave.c weights.c)
