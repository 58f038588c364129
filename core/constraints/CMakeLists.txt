target_sources(wfckit PRIVATE
  constraints.c count.c network.c network_demands.c network_judge.c spacing.c tour.c)
