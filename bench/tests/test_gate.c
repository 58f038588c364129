#include "recorded.h"

static const recipe USUAL = {.scale = 1, .power = 1, .spread = 0.05, .stream = 1};

/* The rulings of at least a grade, a line each. */
static const char *rulings_of(wfc_pool *pool, const wfc_results *now, wfc_grade least,
                              double wall) {
    const wfc_results old = recorded(pool, USUAL);
    wfc_rulings rulings = {.pool = pool};
    wfc_judge_against(&rulings, &old, now, (wfc_tolerances){0.01, wall});
    wfc_words lines = {0};
    for (size_t i = 0; i < rulings.count; i++) {
        const wfc_ruling *it = &rulings.items[i];
        if (it->grade >= least) {
            wfc_words_add(pool, &lines,
                          wfc_textf(pool, "%s: %s: %s", it->subject, it->check, it->detail));
        }
    }
    return wfc_join(pool, lines, "\n");
}

static const char *alarms(wfc_pool *pool, const wfc_results *now) {
    return rulings_of(pool, now, WFC_GRADE_REGRESSION, NAN);
}

static wfc_pool *pool_of(void **state) {
    return ((wfc_scratch *)*state)->pool;
}

static void unchanged_counts_pass_however_slow_the_machine(void **state) {
    wfc_pool *pool = pool_of(state);
    const wfc_results now = recorded(pool, USUAL);
    for (size_t i = 0; i < now.cases[1].trial_count; i++) {
        now.cases[1].trials[i].metrics[WFC_METRIC_SECONDS] *= 3;
    }
    assert_string_equal(alarms(pool, &now), "");
    assert_holds(rulings_of(pool, &now, WFC_GRADE_NOTE, NAN), "wall time: +200.00%");
    assert_holds(rulings_of(pool, &now, WFC_GRADE_REGRESSION, 0.1), "wall time");
}

static void two_percent_is_caught_and_traced(void **state) {
    wfc_pool *pool = pool_of(state);
    const wfc_results now = recorded(pool, (recipe){1.02, 1, 0.05, 1});
    const char *text = alarms(pool, &now);
    assert_holds(text, "coast 64x64 auto: work: +2.00%");
    assert_holds(text, "coast 64x64 auto: instructions: +2.00%");
    assert_holds(text, "propagate +");
    assert_null(strstr(text, "choose"));
}

static void a_quadratic_fails_though_every_size_got_faster(void **state) {
    wfc_pool *pool = pool_of(state);
    const wfc_results now = recorded(pool, (recipe){0.9, 2, 0.05, 1});
    const char *text = alarms(pool, &now);
    assert_holds(text, "coast auto: growth of work: cells^2.00");
    assert_holds(text, "growth of instructions");
    assert_null(strstr(text, "64x64"));
}

static void a_new_random_stream_blocks_only_if_it_costs_more(void **state) {
    wfc_pool *pool = pool_of(state);
    for (uint64_t stream = 2; stream < 40; stream++) {
        const wfc_results now = recorded(pool, (recipe){1, 1, 0.05, stream});
        assert_string_equal(alarms(pool, &now), "");
    }
    const wfc_results dearer = recorded(pool, (recipe){1.1, 1, 0.05, 2});
    assert_holds(alarms(pool, &dearer), "work: +");
    const wfc_results failing = recorded(pool, (recipe){1, 1, 0.05, 2});
    failing.cases[0].trials[0].ending = WFC_ENDING_GAVE_UP;
    assert_string_equal(alarms(pool, &failing), "");
    for (size_t i = 0; i < 16; i++) {
        failing.cases[0].trials[i].ending = WFC_ENDING_GAVE_UP;
    }
    assert_holds(alarms(pool, &failing), "16 of 32 seeds solved");
}

static void unlike_toolchains_compare_work_alone_and_say_so(void **state) {
    wfc_pool *pool = pool_of(state);
    const wfc_results now = recorded(pool, (recipe){1.5, 1, 0.05, 1});
    now.cases[0].toolchain = now.cases[1].toolchain = "another compiler";
    assert_holds(alarms(pool, &now), "work");
    assert_null(strstr(alarms(pool, &now), "instructions"));
    assert_holds(rulings_of(pool, &now, WFC_GRADE_NOTE, NAN), "the toolchains differ");
}

static void unsound_results_are_errors(void **state) {
    wfc_pool *pool = pool_of(state);
    wfc_results now = recorded(pool, USUAL);
    now.case_count = 1;
    assert_holds(alarms(pool, &now), "coast 64x64 auto: cases: missing");
    now.cases[0].figures[WFC_FIGURE_INSTRUCTIONS] = 0;
    assert_holds(alarms(pool, &now), "instructions: the count is zero");
    now.cases[0].figures[WFC_FIGURE_MASSIF_HEAP] *= 2;
    assert_holds(alarms(pool, &now), "massif");
    now.cases[0].trials[5].ending = WFC_ENDING_WRONG;
    assert_holds(alarms(pool, &now), "outputs");
    now.complete = false;
    assert_holds(alarms(pool, &now), "cut short");
}

static void heap_and_budgets_block(void **state) {
    wfc_pool *pool = pool_of(state);
    const wfc_results now = recorded(pool, USUAL);
    now.cases[1].budgets[WFC_BUDGET_WORK] = 2e5;
    now.cases[0].budgets[WFC_BUDGET_GROWTH] = 1.1;
    assert_string_equal(alarms(pool, &now), "");
    now.cases[1].budgets[WFC_BUDGET_WORK] = 5e4;
    assert_holds(alarms(pool, &now), "work budget");
    now.cases[0].budgets[WFC_BUDGET_GROWTH] = 0.9;
    assert_holds(alarms(pool, &now), "growth budget");
    for (size_t i = 0; i < now.cases[0].trial_count; i++) {
        now.cases[0].trials[i].metrics[WFC_METRIC_PEAK_HEAP] *= 1.02;
    }
    assert_holds(alarms(pool, &now), "peak_heap: +2.00%");
}

static void a_race_blocks_only_while_its_control_is_level(void **state) {
    wfc_pool *pool = pool_of(state);
    const wfc_results now = recorded(pool, USUAL);
    wfc_series *lists = now.cases[1].lists;
    for (size_t round = 0; round < 12; round++) {
        const double spell = round < 6 ? 1 : 5;
        const double jitter = round % 2 ? 1.01 : 0.99;
        wfc_series_add(pool, &lists[WFC_LIST_WALL], 1.3 * spell * jitter);
        wfc_series_add(pool, &lists[WFC_LIST_WALL_CONTROL], 1.3 * spell);
        wfc_series_add(pool, &lists[WFC_LIST_WALL_OLD], spell);
    }
    assert_string_equal(alarms(pool, &now), "");
    assert_holds(rulings_of(pool, &now, WFC_GRADE_REGRESSION, 0.1), "interleaved; control");
    lists[WFC_LIST_WALL_CONTROL] = lists[WFC_LIST_WALL_OLD];
    assert_string_equal(rulings_of(pool, &now, WFC_GRADE_REGRESSION, 0.1), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unchanged_counts_pass_however_slow_the_machine),
        cmocka_unit_test(two_percent_is_caught_and_traced),
        cmocka_unit_test(a_quadratic_fails_though_every_size_got_faster),
        cmocka_unit_test(a_new_random_stream_blocks_only_if_it_costs_more),
        cmocka_unit_test(unlike_toolchains_compare_work_alone_and_say_so),
        cmocka_unit_test(unsound_results_are_errors),
        cmocka_unit_test(heap_and_budgets_block),
        cmocka_unit_test(a_race_blocks_only_while_its_control_is_level),
    };
    return cmocka_run_group_tests(tests, open_scratch, close_scratch);
}
