#include "run/tools.h"
#include "support/origin.h"

#include <stdlib.h>

enum {
    RUNNERS = 3,
    RACE_ROUNDS = 12, /* a multiple of that, so that each runner starts as often */
    TIMEOUT_EXIT = 124,
};

/* For hyperfine to start, on top of the command's own time. */
static const double GRACE_SECONDS = 0.1;

wfc_status wfc_time_probe(const wfc_scratch *scratch, wfc_words probe, double *seconds,
                          wfc_error *error) {
    WFC_TRY(wfc_spawn(scratch, probe, "probe.out", NULL, error));
    const char *text =
        wfc_load_file(scratch->pool, wfc_scratch_path(scratch, "probe.out"), NULL, error);
    *seconds = text ? strtod(text, NULL) : 0;
    return *seconds > 0
               ? WFC_OK
               : WFC_REFUSE(error, "%s printed no time: is it a wfc-bench?", probe.items[0]);
}

wfc_status wfc_race(wfc_pool *pool, wfc_lap *lap, const void *context, wfc_bench_case *item,
                    wfc_error *error) {
    static const wfc_list lanes[RUNNERS] = {WFC_LIST_WALL, WFC_LIST_WALL_CONTROL,
                                            WFC_LIST_WALL_OLD};
    for (size_t turn = 0; turn < RACE_ROUNDS * RUNNERS; turn++) {
        const wfc_list lane = lanes[(turn + turn / RUNNERS) % RUNNERS];
        double seconds = 0;
        WFC_TRY(lap(context, lane == WFC_LIST_WALL_OLD, &seconds, error));
        wfc_series_add(pool, &item->lists[lane], seconds);
    }
    return WFC_OK;
}

wfc_status wfc_run_hyperfine(const wfc_scratch *scratch, const char *command, uint32_t runs,
                             double timeout, wfc_process_times *times, wfc_error *error) {
    wfc_pool *pool = scratch->pool;
    const char *path = wfc_scratch_path(scratch, "hyperfine.json");
    /* timeout(1) goes outside, where it adds nothing to the time, and ends the whole group. */
    const wfc_words words =
        WFC_WORDS("timeout", wfc_textf(pool, "%f", timeout * runs + GRACE_SECONDS), "hyperfine",
                  "--shell=none", "--style=none", "--ignore-failure", "--runs",
                  wfc_textf(pool, "%u", runs), "--export-json", path, "--", command);
    *times = (wfc_process_times){0};
    int exit_status = 0;
    if (wfc_spawn(scratch, words, "hyperfine.out", &exit_status, error) != WFC_OK ||
        exit_status != 0) {
        return exit_status == TIMEOUT_EXIT ? WFC_OK : WFC_INVALID;
    }
    json_t *root = wfc_load_json(path, error);
    const json_t *result = json_array_get(json_object_get(root, "results"), 0);
    const json_t *seconds = json_object_get(result, "times");
    for (size_t i = 0; i < json_array_size(seconds); i++) {
        wfc_series_add(pool, &times->seconds, json_number_value(json_array_get(seconds, i)));
    }
    const json_t *last = json_array_get(json_object_get(result, "exit_codes"), runs - 1);
    times->exit_status = json_is_integer(last) ? (int)json_integer_value(last) : -1;
    json_decref(root);
    return times->seconds.count > 0 ? WFC_OK : WFC_REFUSE(error, "hyperfine gave no times");
}
