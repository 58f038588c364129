target_sources(wfckit PRIVATE
  constraints.c count.c network.c network_demands.c network_judge.c network_pieces.c
  network_surplus.c proofs.c spacing.c tour.c)

wfc_tests(constraints solve_test_helpers wfckit_oracle)
