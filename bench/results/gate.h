/* The gate's decisions. Only figures that repeat from run to run can block, unless asked. */
#ifndef WFC_BENCH_GATE_H
#define WFC_BENCH_GATE_H

#include "results/results.h"

typedef enum wfc_grade {
    WFC_GRADE_PASS,
    WFC_GRADE_BETTER,
    WFC_GRADE_NOTE,
    WFC_GRADE_INCONCLUSIVE, /* the seeds show no regression, but could hide a large one */
    WFC_GRADE_REGRESSION,   /* this grade and the next block */
    WFC_GRADE_ERROR,
    WFC_GRADES,
} wfc_grade;

extern const char *const wfc_grade_names[WFC_GRADES];

typedef struct wfc_ruling {
    wfc_grade grade;
    const char *subject; /* a case, a workload and variant, or the whole run */
    const char *check;
    const char *detail;
} wfc_ruling;

typedef struct wfc_rulings {
    wfc_pool *pool;
    wfc_ruling *items;
    size_t count;
    size_t capacity;
    size_t blocking;
    size_t inconclusive;
} wfc_rulings;

typedef struct wfc_tolerances {
    double counts; /* the share by which a repeatable figure may grow */
    double wall;   /* the same for wall time; NaN if it only advises */
    wfc_acceptance acceptance;
} wfc_tolerances;

void wfc_rule(wfc_rulings *rulings, wfc_grade grade, const char *subject, const char *check,
              const char *detail);

/* What can be checked without a baseline: outputs, budgets, and that the counts are sound. */
void wfc_gate_alone(wfc_rulings *rulings, const wfc_results *results);

/* That, and everything against a baseline. In compare.c. */
void wfc_gate_against(wfc_rulings *rulings, const wfc_results *old, const wfc_results *now,
                      wfc_tolerances tolerances);

#endif
