/* Budgets count work, so that giving up repeats exactly. Only the caller's callback sees a clock.
 */
#include "solve/state.h"

enum {
    POLL_INTERVAL = 1 << 19,
};

void wfc_renew_budget(wfc_solver *solver) {
    const uint64_t work = solver->wave.counters.work;
    solver->work_limit = solver->budget < UINT64_MAX - work ? work + solver->budget : UINT64_MAX;
    solver->next_poll = work + (solver->budget < POLL_INTERVAL ? solver->budget : POLL_INTERVAL);
    solver->cancelled = false;
}

static bool consult(wfc_solver *solver) {
    const wfc_options *options = &solver->options;
    const uint64_t work = solver->wave.counters.work;
    if (solver->cancelled || work >= solver->work_limit) {
        return false;
    }
    const double done = 1 - (double)solver->wave.undecided / solver->wave.cell_count;
    if (options->progress != NULL && !options->progress(options->progress_context, done)) {
        solver->cancelled = true;
        return false;
    }
    const uint64_t left = solver->work_limit - work;
    solver->next_poll = work + (left < POLL_INTERVAL ? left : POLL_INTERVAL);
    return true;
}

bool wfc_in_time(wfc_solver *solver, uint64_t deadline) {
    const uint64_t work = solver->wave.counters.work;
    return (work < solver->next_poll || consult(solver)) && work < deadline && !solver->pool.failed;
}
