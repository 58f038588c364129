/* One case beside the same case of the baseline. */
#ifndef WFC_BENCH_COMPARISON_H
#define WFC_BENCH_COMPARISON_H

#include "results/gate.h"

typedef struct wfc_comparison {
    wfc_rulings *rulings;
    wfc_pool *pool;
    wfc_tolerances tolerances;
    double risk; /* of each test */
    const char *name;
    const wfc_bench_case *old;
    const wfc_bench_case *now;
    bool same_outputs;
    bool exact;    /* the outputs are the same, and both sides' counts repeat */
    bool accepted; /* weights changed, and only as the user said they would */
} wfc_comparison;

/* compare.c. Rules on the case; but a regression that is `accepted` becomes a note. */
void wfc_rule_unless(const wfc_comparison *c, bool accepted, wfc_grade grade, const char *check,
                     const char *detail);

/* compare_look.c */
bool wfc_weights_are_accepted(const wfc_comparison *c);
void wfc_compare_look(const wfc_comparison *c);

#endif
