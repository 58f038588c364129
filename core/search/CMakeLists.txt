target_sources(wfckit PRIVATE
  analysis.c assumptions.c background.c block.c budget.c district_copy.c district_layout.c
  districts.c first_pass.c first_propagation.c given.c goal_constraints.c goal_districts.c
  goal_edit.c goal_mix.c goal_solution.c improve.c incumbent.c pilot.c proportions.c recovery.c
  redraw.c schedule.c search.c shapes.c shares.c)
