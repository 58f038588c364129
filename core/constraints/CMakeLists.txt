target_sources(wfckit PRIVATE
  bounds.c constraints.c count.c dead_end.c home.c join.c join_delta.c join_propagate.c link_sets.c
  mirror.c network.c network_border.c network_delta.c network_labels.c network_moves.c
  network_pieces.c network_propagate.c network_ways.c region.c route.c route_hope.c route_moves.c
  route_search.c route_shortcuts.c run.c spacing.c spots.c)
