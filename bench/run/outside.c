/* An outside solver's part in a group. */
#include "cli/program.h"
#include "run/group.h"
#include "support/origin.h"

#include <ctype.h>
#include <inttypes.h>

wfc_outside_run wfc_outside_run_of(const wfc_group *group, const char *command, uint64_t seed) {
    return (wfc_outside_run){group->scratch, command, &group->instance->task->problem, seed,
                             .timeout = group->flags->run.timeout};
}

wfc_status wfc_run_outside_trial(const wfc_group *group, const char *command, wfc_trial *trial,
                                 wfc_tile_id *tiles, wfc_error *error) {
    static const wfc_ending endings[] = {[WFC_ANSWER_TILES] = WFC_ENDING_SOLVED,
                                         [WFC_ANSWER_UNSATISFIABLE] = WFC_ENDING_UNSATISFIABLE,
                                         [WFC_ANSWER_GAVE_UP] = WFC_ENDING_GAVE_UP,
                                         [WFC_ANSWER_TIMED_OUT] = WFC_ENDING_TIMED_OUT,
                                         [WFC_ANSWER_UNREADABLE] = WFC_ENDING_WRONG,
                                         [WFC_ANSWER_CRASHED] = WFC_ENDING_CRASHED};
    wfc_outside_run run = wfc_outside_run_of(group, command, trial->seed);
    WFC_TRY(wfc_run_outsider(&run, tiles, error));
    *error = run.why;
    trial->ending = endings[run.answer];
    trial->metrics[WFC_METRIC_LATENCY] = group->whole_processes ? run.process.seconds : run.seconds;
    trial->metrics[WFC_METRIC_SECONDS] = trial->metrics[WFC_METRIC_LATENCY];
    trial->hash =
        trial->ending == WFC_ENDING_SOLVED ? wfc_hash_tiles(tiles, group->instance->cells) : 0;
    return WFC_OK;
}

wfc_status wfc_note_evidence(const wfc_group *group, wfc_bench_case *item, uint64_t seed,
                             wfc_error *error) {
    wfc_pool *pool = group->scratch->pool;
    char *name = wfc_textf(pool, "%s seed %" PRIu64, wfc_case_name(pool, item), seed);
    for (char *at = name; *at != '\0'; at++) {
        *at = isalnum((unsigned char)*at) ? *at : '-';
    }
    const char *folder = wfc_textf(pool, "%s/%s", group->evidence, name);
    const wfc_outside_run run = wfc_outside_run_of(group, item->command, seed);
    WFC_TRY(wfc_keep_evidence(&run, folder, item->note, error));
    item->note = wfc_textf(pool, "%s; see %s", item->note, folder);
    return WFC_OK;
}
