#include "cli/jobs.h"
#include "shell.h"

#include <sched.h>
#include <stdatomic.h>

enum {
    THREADS = 3,
    JOBS = 3000,
};

typedef struct record {
    atomic_bool busy[THREADS];
    atomic_uint started;
    atomic_uint faults;
    uint64_t taken;
    uint64_t stop_at;
} record;

static void square(void *context, uint32_t worker, uint64_t job, void *result) {
    record *seen = context;
    seen->started++;
    seen->faults += atomic_exchange(&seen->busy[worker], true) || *(uint64_t *)result != 0;
    if (job % 100 == 0) {
        sched_yield();
    }
    *(uint64_t *)result = job * job;
    seen->busy[worker] = false;
}

static bool take(void *context, uint64_t job, void *result) {
    record *seen = context;
    seen->faults += job != seen->taken++ || *(uint64_t *)result != job * job;
    return job != seen->stop_at;
}

static void results_come_in_order(void **state) {
    (void)state;
    for (uint32_t threads = 0; threads <= THREADS; threads++) {
        record seen = {.stop_at = JOBS};
        const wfc_jobs jobs = {JOBS, threads, sizeof(uint64_t), square, take, &seen};
        assert_int_equal(wfc_run_jobs(&jobs, NULL), WFC_OK);
        assert_int_equal(seen.taken, JOBS);
        assert_int_equal(seen.faults, 0);
    }
}

static void stopping_loses_no_result(void **state) {
    (void)state;
    record seen = {.stop_at = 10};
    const wfc_jobs jobs = {JOBS, THREADS, sizeof(uint64_t), square, take, &seen};
    assert_int_equal(wfc_run_jobs(&jobs, NULL), WFC_OK);
    assert_in_range(seen.taken, 11, JOBS - 1);
    assert_int_equal(seen.taken, seen.started);
    assert_int_equal(seen.faults, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_come_in_order),
        cmocka_unit_test(stopping_loses_no_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
