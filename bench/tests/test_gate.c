#include "recorded.h"
#include "run/suite.h"
#include "support/array.h"

static const recipe USUAL = {.scale = 1, .power = 1, .spread = 0.05, .stream = 1};

/* The rulings of at least a grade, a line each. */
static const char *gated(wfc_pool *pool, const wfc_results *old, const wfc_results *now,
                         wfc_grade least, double wall, const char *accepted) {
    wfc_tolerances tolerances = {.counts = 0.01, .wall = wall};
    assert_int_equal(wfc_parse_acceptance(pool, (wfc_text_list){&accepted, accepted != NULL, 0},
                                          &tolerances.acceptance, NULL),
                     WFC_OK);
    wfc_rulings rulings = {.pool = pool};
    wfc_gate_against(&rulings, old, now, tolerances);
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

static const char *rulings_of(wfc_pool *pool, const wfc_results *now, wfc_grade least,
                              double wall) {
    const wfc_results old = recorded(pool, USUAL);
    return gated(pool, &old, now, least, wall, NULL);
}

static const char *alarms_accepting(wfc_pool *pool, const wfc_results *now, const char *accepted) {
    const wfc_results old = recorded(pool, USUAL);
    return gated(pool, &old, now, WFC_GRADE_REGRESSION, NAN, accepted);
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
    const double growth = 0.02 / 1.02 * wfc_mean(now.cases[1].lists[WFC_LIST_SEED_INSTRUCTIONS]);
    assert_holds(text, wfc_textf(pool, "propagate +%s", wfc_show_count(pool, growth)));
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

static void growth_with_new_outputs_blocks_only_beyond_chance(void **state) {
    wfc_pool *pool = pool_of(state);
    const wfc_results now = recorded(pool, (recipe){1, 1.2, 0.05, 2});
    assert_holds(alarms(pool, &now), "growth of work");
    for (size_t i = 0; i < now.cases[1].trial_count; i++) {
        now.cases[1].trials[i].metrics[WFC_METRIC_WORK] *= i % 2 ? 4 : 0.25;
    }
    assert_null(strstr(alarms(pool, &now), "growth of work"));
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

static wfc_results with_less_sea(wfc_pool *pool, double scale) {
    const wfc_results now = recorded(pool, (recipe){scale, 1, 0.05, 2});
    now.cases[1].shares[0].mean = 0.03;
    now.cases[1].shares[1].mean = 0.97;
    return now;
}

static void an_ignored_weight_blocks_and_names_the_tiles(void **state) {
    wfc_pool *pool = pool_of(state);
    const wfc_results now = with_less_sea(pool, 1);
    assert_holds(alarms(pool, &now), "coast 64x64 auto: tile shares: ");
    assert_holds(alarms(pool, &now), "% to 3.0%");
    assert_holds(alarms(pool, &now), "sea 0 1");
    assert_holds(alarms_accepting(pool, &now, "sea=9"), "tile shares");
    assert_string_equal(alarms_accepting(pool, &now, "look"), "");
}

static void a_change_of_weight_is_accepted_at_one_value(void **state) {
    wfc_pool *pool = pool_of(state);
    const wfc_results now = with_less_sea(pool, 1);
    now.cases[1].shares[0].weight = 2;
    for (size_t i = 0; i < now.cases[1].trial_count; i++) {
        now.cases[1].trials[i].metrics[WFC_METRIC_WORK] *= 1.2;
    }
    assert_holds(alarms(pool, &now), "weights changed (sea 0 9 to 2)");
    assert_string_equal(alarms_accepting(pool, &now, "sea=2"), "");
    assert_holds(alarms_accepting(pool, &now, "sea=3"), "tile shares");
    assert_holds(alarms_accepting(pool, &now, "se=2"), "tile shares");
    assert_holds(alarms_accepting(pool, &now, "look"), "work: +");
    now.cases[1].trials[0].ending = WFC_ENDING_UNSATISFIABLE;
    assert_holds(alarms_accepting(pool, &now, "sea=2"), "now unsatisfiable");
    now.cases[1].shares[1].weight = 5;
    assert_holds(alarms_accepting(pool, &now, "sea=2"), "weights changed (land 1 to 5)");
}

static void a_move_in_the_look_blocks(void **state) {
    wfc_pool *pool = pool_of(state);
    const wfc_results now = recorded(pool, (recipe){1, 1, 0.05, 2});
    for (size_t i = 0; i < now.cases[1].trial_count; i++) {
        now.cases[1].trials[i].look[WFC_LOOK_UNEVENNESS] += 0.1;
    }
    assert_holds(alarms(pool, &now), "coast 64x64 auto: look: unevenness 0.");
    assert_null(strstr(alarms(pool, &now), "variety"));
}

static void one_costly_seed_blocks_and_is_named(void **state) {
    wfc_pool *pool = pool_of(state);
    const wfc_results now = recorded(pool, (recipe){1, 1, 0.05, 2});
    now.cases[1].trials[20].metrics[WFC_METRIC_WORK] *= 5;
    assert_string_equal(alarms(pool, &now), "");
    now.cases[1].trials[20].metrics[WFC_METRIC_WORK] *= 200;
    assert_holds(alarms(pool, &now), "worst seed's work: seed 20 took");
    now.cases[0].lists[WFC_LIST_SEED_INSTRUCTIONS].values[31] *= 1000;
    assert_holds(alarms(pool, &now), "16x16 auto: worst seed's instructions: seed 31 took");
}

static void a_slowdown_with_new_outputs_blocks_or_is_inconclusive(void **state) {
    wfc_pool *pool = pool_of(state);
    const wfc_results old = recorded(pool, (recipe){1, 1, 0.4, 1});
    const wfc_results now = recorded(pool, (recipe){1, 1, 0.4, 2});
    wfc_series *counts = &now.cases[1].lists[WFC_LIST_SEED_INSTRUCTIONS];
    for (size_t i = 0; i < counts->count; i++) {
        counts->values[i] *= 1.5;
    }
    assert_holds(gated(pool, &old, &now, WFC_GRADE_REGRESSION, NAN, NULL),
                 "64x64 auto: instructions: +");
    counts->count = 3;
    assert_null(
        strstr(gated(pool, &old, &now, WFC_GRADE_REGRESSION, NAN, NULL), "auto: instructions"));
    assert_holds(gated(pool, &old, &now, WFC_GRADE_INCONCLUSIVE, NAN, NULL),
                 "64x64 auto: instructions: +");
}

static void the_same_outputs_are_compared_on_the_seeds_that_both_counted(void **state) {
    wfc_pool *pool = pool_of(state);
    const wfc_results old = recorded(pool, (recipe){1, 1, 0.4, 1});
    const wfc_results now = recorded(pool, (recipe){1, 1, 0.4, 1});
    old.cases[1].lists[WFC_LIST_SEED_INSTRUCTIONS].count = 3;
    assert_holds(gated(pool, &old, &now, WFC_GRADE_PASS, NAN, NULL),
                 "64x64 auto: instructions: +0.00%");
}

static void a_costly_seed_that_was_not_counted_blocks(void **state) {
    wfc_pool *pool = pool_of(state);
    const wfc_results now = recorded(pool, USUAL);
    wfc_bench_case *item = &now.cases[1];
    item->lists[WFC_LIST_SEED_INSTRUCTIONS].count = 8;
    item->trials[20].metrics[WFC_METRIC_LATENCY] *= 1000;
    item->figures[WFC_FIGURE_SLOWEST_COUNT] = 1e7;
    assert_string_equal(alarms(pool, &now), "");
    item->figures[WFC_FIGURE_SLOWEST_COUNT] = 1e10;
    assert_holds(alarms(pool, &now), "worst seed's instructions: seed 20 took");
}

static void counts_that_do_not_repeat_block_only_on_a_significant_change(void **state) {
    wfc_pool *pool = pool_of(state);
    const wfc_results now = recorded(pool, USUAL);
    const wfc_series counts = now.cases[1].lists[WFC_LIST_SEED_INSTRUCTIONS];
    for (size_t i = 0; i < counts.count; i++) {
        counts.values[i] *= i % 2 ? 1.1 : 0.95;
    }
    now.cases[1].figures[WFC_FIGURE_RECOUNT] = counts.values[0];
    assert_holds(alarms(pool, &now), "instructions: +");
    now.cases[1].figures[WFC_FIGURE_RECOUNT] *= 1.05;
    assert_string_equal(alarms(pool, &now), "");
    assert_holds(rulings_of(pool, &now, WFC_GRADE_NOTE, NAN), "differ between two runs");
    for (size_t i = 0; i < counts.count; i++) {
        counts.values[i] *= 1.2;
    }
    assert_holds(alarms(pool, &now), "instructions: +");
}

static void processors_of_one_name_are_told_apart(void **state) {
    const wfc_scratch *scratch = *state;
    const char *root = wfc_scratch_path(scratch, "evidence");
    wfc_make_parents(scratch->pool, wfc_scratch_path(scratch, "evidence/proc/"));
    file_with(scratch, "evidence/proc/cpuinfo",
              "cpu family\t: 25\nmodel\t\t: 1\nmodel name\t: AMD EPYC\nstepping\t: 1\n");
    assert_string_equal(wfc_describe_processor(scratch->pool, root), "AMD EPYC (25/1/1)");
    file_with(scratch, "evidence/proc/cpuinfo",
              "model name\t: AMD EPYC\ncpu family\t: 26\nmodel\t\t: 2\nstepping\t: 1\n");
    assert_string_equal(wfc_describe_processor(scratch->pool, root), "AMD EPYC (26/2/1)");
}

/* The gate checks a stage as it does the solving, so all that it needs is to have each. */
static void the_default_gate_has_every_stage_of_a_run(void **state) {
    static const char *const stages[] = {"load", "compile", "start", "check", "csv", "png"};
    wfc_suite suite = {0};
    assert_int_equal(wfc_suite_read(*state, "gate", &suite, NULL), WFC_OK);
    for (size_t i = 0; i < WFC_COUNT_OF(stages); i++) {
        size_t found = 0;
        for (size_t w = 0; w < suite.count; w++) {
            const char *stage = suite.workloads[w].drill.stage;
            found += stage != NULL && wfc_same(stage, stages[i]);
        }
        assert_true(found > 0);
    }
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
        cmocka_unit_test(growth_with_new_outputs_blocks_only_beyond_chance),
        cmocka_unit_test(a_new_random_stream_blocks_only_if_it_costs_more),
        cmocka_unit_test(an_ignored_weight_blocks_and_names_the_tiles),
        cmocka_unit_test(a_change_of_weight_is_accepted_at_one_value),
        cmocka_unit_test(a_move_in_the_look_blocks),
        cmocka_unit_test(one_costly_seed_blocks_and_is_named),
        cmocka_unit_test(a_slowdown_with_new_outputs_blocks_or_is_inconclusive),
        cmocka_unit_test(the_same_outputs_are_compared_on_the_seeds_that_both_counted),
        cmocka_unit_test(a_costly_seed_that_was_not_counted_blocks),
        cmocka_unit_test(counts_that_do_not_repeat_block_only_on_a_significant_change),
        cmocka_unit_test(processors_of_one_name_are_told_apart),
        cmocka_unit_test(the_default_gate_has_every_stage_of_a_run),
        cmocka_unit_test(unlike_toolchains_compare_work_alone_and_say_so),
        cmocka_unit_test(unsound_results_are_errors),
        cmocka_unit_test(heap_and_budgets_block),
        cmocka_unit_test(a_race_blocks_only_while_its_control_is_level),
    };
    return cmocka_run_group_tests(tests, open_scratch, close_scratch);
}
