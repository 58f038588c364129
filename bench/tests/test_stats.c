#include "recorded.h"
#include "results/summary.h"
#include "support/random.h"

#define SERIES(...)                                                                                \
    ((wfc_series){(double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double), 0})

static void student_bounds_match_the_tables(void **state) {
    (void)state;
    assert_near(wfc_student_bound(1, 0.05), 12.706, 1e-3);
    assert_near(wfc_student_bound(2, 0.01), 9.925, 1e-3);
    assert_near(wfc_student_bound(5, 0.05), 2.571, 1e-3);
    assert_near(wfc_student_bound(30, 0.001), 3.646, 1e-3);
    assert_near(wfc_student_bound(1000000, 0.05), 1.96, 5e-3);
}

static void quantiles_exponents_and_chances(void **state) {
    (void)state;
    assert_near(wfc_quantile(SERIES(5, 1, 4, 2, 3), 0.5), 3, 0);
    assert_near(wfc_quantile(SERIES(5, 1, 4, 2, 3), 0.95), 5, 0);
    assert_true(isnan(wfc_quantile((wfc_series){0}, 0.5)));
    assert_near(wfc_exponent(SERIES(10, 100, 1000), SERIES(3, 300, 30000)), 2, 1e-9);
    assert_true(isnan(wfc_exponent(SERIES(10, 10), SERIES(1, 2))));
    assert_near(wfc_spread_of(SERIES(1, 3, 5)).deviation, 2, 1e-12);
    /* Six seeds a side have ten degrees of freedom, for which t is 2.228. */
    assert_near(wfc_sure_gap((wfc_spread){9, 3, 6}, (wfc_spread){2, 3, 6}, 0.05),
                7 - 2.228 * sqrt(3), 1e-3);
    /* Of the 70 ways to place four successes among eight tries, one puts them all first. */
    assert_near(wfc_decline_chance(4, 4, 0, 4), 1.0 / 70, 1e-12);
    assert_near(wfc_decline_chance(4, 4, 4, 4), 1, 1e-12);
}

static void intervals_miss_as_often_as_they_say(void **state) {
    (void)state;
    wfc_random random = wfc_random_seeded(1);
    int misses[2] = {0};
    for (int experiment = 0; experiment < 1000; experiment++) {
        double values[24];
        for (size_t i = 0; i < 24; i++) {
            values[i] = exp(wfc_random_unit(&random) + wfc_random_unit(&random)) * (i < 12 ? 2 : 1);
        }
        const wfc_series top = {values, 12, 0};
        const wfc_series bottom = {values + 12, 12, 0};
        const wfc_interval ratios[2] = {wfc_ratio(top, bottom, 0.1),
                                        wfc_total_ratio(top, bottom, 0.1)};
        for (size_t i = 0; i < 2; i++) {
            misses[i] += !(ratios[i].low < 2 && 2 < ratios[i].high);
        }
    }
    assert_in_range(misses[0], 70, 130);
    assert_in_range(misses[1], 70, 130);
}

static void a_mean_of_sure_ratios_is_sure_however_they_differ(void **state) {
    (void)state;
    const wfc_interval ratios[] = {wfc_geometric_mean(SERIES(1.9, 2, 2.1, 2), 0.01),
                                   wfc_geometric_mean(SERIES(49, 50, 51, 50), 0.01),
                                   wfc_geometric_mean(SERIES(10), 0.01)};
    const wfc_interval mean = wfc_mean_ratio(ratios, 3, 0.01);
    assert_near(mean.estimate, 10, 0.01);
    assert_true(mean.low > 9 && mean.low < 9.9);
    assert_near(wfc_mean_ratio(ratios, 1, 0.01).high, ratios[0].high, 1e-9);
}

static void failures_count_against_a_variant(void **state) {
    wfc_pool *pool = ((wfc_scratch *)*state)->pool;
    const wfc_bench_case sound = recorded(pool, (recipe){1, 1, 0, 1}).cases[1];
    const wfc_bench_case flaky = recorded(pool, (recipe){1, 1, 0, 1}).cases[1];
    for (size_t i = 0; i < flaky.trial_count; i += 2) {
        flaky.trials[i].ending = WFC_ENDING_GAVE_UP;
    }
    assert_near(wfc_summarise(&flaky).seconds, 0.002, 1e-12);
    assert_near(wfc_summarise(&flaky).par2, (0.001 + 2) / 2, 1e-12);
    const wfc_interval speedup = wfc_speedup(&sound, &flaky);
    assert_near(speedup.estimate, 2, 1e-9);
    assert_true(speedup.low > 1 && speedup.low < 1.5);
}

static void like_variants_show_no_difference(void **state) {
    wfc_pool *pool = ((wfc_scratch *)*state)->pool;
    const wfc_bench_case first = recorded(pool, (recipe){1, 1, 0.2, 1}).cases[1];
    const wfc_bench_case alike = recorded(pool, (recipe){1, 1, 0.2, 2}).cases[1];
    wfc_bench_case faster = recorded(pool, (recipe){0.25, 1, 0.2, 1}).cases[1];
    assert_holds(wfc_show_ratio(pool, wfc_speedup(&alike, &first)), "no difference");
    assert_holds(wfc_show_ratio(pool, wfc_speedup(&faster, &first)), "4.00x [");
    faster.trial_count = 1;
    assert_holds(wfc_show_ratio(pool, wfc_speedup(&faster, &first)), "too few runs");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(student_bounds_match_the_tables),
        cmocka_unit_test(quantiles_exponents_and_chances),
        cmocka_unit_test(intervals_miss_as_often_as_they_say),
        cmocka_unit_test(a_mean_of_sure_ratios_is_sure_however_they_differ),
        cmocka_unit_test(failures_count_against_a_variant),
        cmocka_unit_test(like_variants_show_no_difference),
    };
    return cmocka_run_group_tests(tests, open_scratch, close_scratch);
}
