/* A second opinion on whether a request can be met at all, in the library wfckit_oracle. It hands
 * the checkers' reading of the rules to CaDiCaL, and is meant for small grids. */
#ifndef WFCKIT_ORACLE_H
#define WFCKIT_ORACLE_H

#include <wfckit/verify.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    WFC_ORACLE_DEFAULT_BUDGET = 20000,
    WFC_ORACLE_MAX_LITERALS = 20000000,
};

/* WFC_UNSATISFIABLE is a proof. WFC_OK sets *output to a solution that has passed the checks, held
 * in `values`, which has room for every cell; its names belong to the checker. WFC_GAVE_UP means
 * that the budget is spent, or that the formula would be too large. The budget counts steps of the
 * search, not time, so the answer is the same on every run.
 *
 * Threads may call it at once. CaDiCaL does not use the checker's allocator, and ends the program
 * if its own memory runs out. */
wfc_status wfc_oracle_solve(const wfc_checker *checker, const wfc_request *request, uint64_t budget,
                            uint32_t *values, wfc_raster *output, wfc_error *error);

/* Told the share of the budget that is spent, from 0 to 1. */
typedef struct wfc_oracle_watcher {
    void (*progress)(void *context, double spent); /* may be NULL */
    void *context;
} wfc_oracle_watcher;

wfc_status wfc_oracle_solve_watched(const wfc_checker *checker, const wfc_request *request,
                                    uint64_t budget, wfc_oracle_watcher watcher, uint32_t *values,
                                    wfc_raster *output, wfc_error *error);

/* Lets a program choose how it ends when CaDiCaL's memory runs out. `handler` must not return. It
 * is called from a handler of SIGABRT, for the whole process. */
void wfc_oracle_on_no_memory(void (*handler)(void));

#ifdef __cplusplus
}
#endif

#endif
