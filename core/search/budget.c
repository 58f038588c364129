/* Budgets count work, so that giving up repeats exactly. Only the caller's callback sees a clock.
 */
#include "search/search.h"

static void plan_poll(wfc_search *search) {
    const uint64_t next = wfc_work_after(search, WFC_POLL_WORK);
    search->next_poll = next < search->work_limit ? next : search->work_limit;
}

void wfc_renew_budget(wfc_search *search) {
    search->work_limit = wfc_work_after(search, search->budget);
    search->cancelled = false;
    plan_poll(search);
}

bool wfc_consult_budget(wfc_search *search) {
    const wfc_options *options = &search->options;
    if (search->cancelled || search->wave.counters.work >= search->work_limit) {
        return false;
    }
    const double done = 1 - (double)search->wave.undecided / search->wave.cell_count;
    if (options->progress != NULL && !options->progress(options->progress_context, done)) {
        search->cancelled = true;
        return false;
    }
    plan_poll(search);
    return true;
}
