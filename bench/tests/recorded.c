#include "recorded.h"

#include "support/random.h"

#include <wfckit/files.h>

enum {
    SEEDS = 32,
};

static wfc_bench_case recorded_case(wfc_pool *pool, recipe how, uint32_t side) {
    wfc_bench_case item = wfc_blank_case();
    item.workload = "coast";
    item.size = wfc_textf(pool, "%ux%u", side, side);
    item.variant = "auto";
    item.machine = "one machine";
    item.toolchain = "one compiler";
    item.figures[WFC_FIGURE_INDEX] = side;
    item.figures[WFC_FIGURE_CELLS] = side * side;
    item.figures[WFC_FIGURE_TIMEOUT] = 1;
    wfc_random random = wfc_random_seeded(how.stream * 1000 + side);
    wfc_series sea = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const double cost = how.scale * pow(side * side / 4096.0, how.power) *
                            (1 + how.spread * (2 * wfc_random_unit(&random) - 1));
        wfc_trial trial = wfc_blank_trial(seed);
        trial.ending = WFC_ENDING_SOLVED;
        trial.hash = wfc_random_bits(&random);
        trial.metrics[WFC_METRIC_SECONDS] = trial.metrics[WFC_METRIC_LATENCY] = cost / 1000;
        trial.metrics[WFC_METRIC_WORK] = round(1e5 * cost);
        trial.metrics[WFC_METRIC_PEAK_HEAP] = 100.0 * side * side;
        const double noise = how.spread * (2 * wfc_random_unit(&random) - 1);
        trial.look[WFC_LOOK_VARIETY] = 20 * (1 + noise);
        trial.look[WFC_LOOK_UNEVENNESS] = 0.1 * (1 - noise);
        wfc_series_add(pool, &sea, 0.14 * (1 + noise));
        wfc_case_add_trial(pool, &item, &trial);
        wfc_series_add(pool, &item.lists[WFC_LIST_SEED_INSTRUCTIONS], round(1e7 * cost));
    }
    const wfc_spread spread = wfc_spread_of(sea);
    const wfc_tile_share shares[] = {{"sea 0", spread.mean, spread.deviation, 9},
                                     {"land", 1 - spread.mean, spread.deviation, 1}};
    item.share_count = 2;
    item.shares = wfc_pool_copy(pool, shares, 2, sizeof *shares);
    item.look[WFC_LOOK_VARIETY] = 20;
    const double total = wfc_sum(item.lists[WFC_LIST_SEED_INSTRUCTIONS]);
    item.figures[WFC_FIGURE_INSTRUCTIONS] = total;
    item.figures[WFC_FIGURE_MASSIF_HEAP] = 100.0 * side * side;
    const wfc_function_cost functions[] = {{"choose", 1000}, {"propagate", total - 1000}};
    item.function_count = 2;
    item.functions = wfc_pool_copy(pool, functions, 2, sizeof *functions);
    return item;
}

wfc_results recorded(wfc_pool *pool, recipe how) {
    wfc_results results = {"2027-01-01T00:00:00Z", .plan = "plan", .gate = true, .complete = true,
                           .shard_count = 1};
    wfc_series_add(pool, &results.shards, 1);
    for (uint32_t side = 16; side <= 64; side *= 4) {
        const wfc_bench_case item = recorded_case(pool, how, side);
        wfc_results_add(pool, &results, &item);
    }
    return results;
}

int open_scratch(void **state) {
    static wfc_pool pool;
    static wfc_scratch scratch;
    pool = wfc_unfailing_pool();
    *state = &scratch;
    return wfc_scratch_open_embedded(&scratch, &pool, NULL) == WFC_OK ? 0 : -1;
}

int close_scratch(void **state) {
    wfc_scratch *scratch = *state;
    bench(scratch, WFC_WORDS("rm", "-rf", wfc_scratch_path(scratch, "evidence")));
    wfc_scratch_close(scratch);
    wfc_pool_release(scratch->pool);
    return 0;
}

const char *contents(const wfc_scratch *scratch, const char *name) {
    const char *text = wfc_load_file(scratch->pool, wfc_scratch_path(scratch, name), NULL, NULL);
    assert_non_null(text);
    return text;
}

const char *file_with(const wfc_scratch *scratch, const char *name, const char *text) {
    const char *path = wfc_scratch_path(scratch, name);
    assert_int_equal(wfc_file_write(path, text, strlen(text), NULL), WFC_OK);
    return path;
}

const char BENCH_PROGRAM[] = WFC_BIN_DIR "/wfc-bench";

int bench(const wfc_scratch *scratch, wfc_words command) {
    int exit_status = -1;
    assert_int_equal(wfc_spawn(scratch, command, "out", &exit_status, NULL), WFC_OK);
    return exit_status;
}

wfc_results printed(const wfc_scratch *scratch) {
    wfc_results results;
    const char *path = wfc_scratch_path(scratch, "out");
    assert_int_equal(wfc_results_read(scratch->pool, path, &results, NULL), WFC_OK);
    return results;
}
