/* Adding up the work of several solves. */
#ifndef WFC_SUPPORT_COUNTERS_H
#define WFC_SUPPORT_COUNTERS_H

#include <wfckit/solver.h>

static inline void wfc_add_counters(wfc_counters *sum, const wfc_counters *more) {
    sum->work += more->work;
    sum->decisions += more->decisions;
    sum->revisions += more->revisions;
    sum->contradictions += more->contradictions;
    sum->backtracks += more->backtracks;
    sum->repairs += more->repairs;
    sum->restarts += more->restarts;
    sum->mends += more->mends;
    sum->redraws += more->redraws;
}

#endif
