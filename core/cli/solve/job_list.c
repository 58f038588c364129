/* mxgmn's job lists: each job is a batch, whose files are DIR/NAME-SEED.png. */
#include "cli/solve/solve.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static const char *output_path(wfc_pool *pool, const char *folder, const char *name,
                               const char *extension) {
    char *path = wfc_textf(pool, "%s/%s-{seed}%s", folder, name, extension);
    if (path != NULL) {
        /* A name may hold slashes, but its files must stay in the folder. */
        for (char *slash = path + strlen(folder); (slash = strchr(slash + 1, '/')) != NULL;) {
            *slash = '_';
        }
    }
    return path;
}

static wfc_status solve_job(const wfc_solve_flags *given, const wfc_job *job, uint64_t seed,
                            wfc_inputs *inputs, json_t **json, wfc_error *error) {
    if (inputs->store == NULL) {
        return wfc_out_of_memory(error);
    }
    WFC_TRY(wfc_read_ruleset(inputs->store, (wfc_input){.path = job->rules}, &job->options,
                             &inputs->document, error));
    inputs->request.grid = job->grid;
    wfc_solve_flags flags = *given;
    flags.run.seed = seed;
    flags.run.runs = job->screenshots;
    flags.limit = job->limited ? job->limit : flags.limit;
    flags.black_background |= job->black_background;
    if (flags.options.order == wfc_default_options().order) {
        flags.options.order = job->order;
    }
    const char *paths[2] = {NULL, NULL};
    if (given->outputs.count > 0) {
        paths[0] = output_path(&inputs->pool, given->outputs.items[0], job->name, ".png");
        paths[1] = output_path(&inputs->pool, given->outputs.items[0], job->name, ".txt");
        const bool text = job->text_output && inputs->document->ruleset.sample == NULL;
        flags.outputs = (wfc_text_list){.items = paths, .count = text ? 2 : 1};
    }
    if (inputs->pool.failed) {
        return wfc_out_of_memory(error);
    }
    wfc_batch batch = {
        .flags = &flags, .inputs = inputs, .name = job->name, .limit_is_success = job->limited};
    const wfc_status status = wfc_solve_batch(&batch, json, error);
    return status == WFC_RUNNING && job->limited ? WFC_OK : status;
}

wfc_status wfc_solve_jobs(const wfc_solve_flags *flags, const wfc_job *jobs, size_t count,
                          json_t **json, wfc_error *error) {
    if (flags->outputs.count > 0 && mkdir(flags->outputs.items[0], 0777) != 0 && errno != EEXIST) {
        return WFC_REFUSE(error, "%s: %s", flags->outputs.items[0], strerror(errno));
    }
    json_t *reports = json_array();
    wfc_status worst = WFC_OK;
    size_t refused = 0;
    /* Seeds count on through the list, so that two jobs of one name get different files. */
    uint64_t seed = flags->run.seed;
    for (const wfc_job *job = jobs; job < jobs + count && !wfc_interrupted(); job++) {
        wfc_inputs inputs = {.store = wfc_store_create(), .pool = wfc_pool_make(NULL)};
        json_t *report = NULL;
        const wfc_status status =
            solve_job(flags, job, job->seeded ? job->seed : seed, &inputs, &report, error);
        if (wfc_exit_for(status) == WFC_EXIT_BAD_INPUT) {
            wfc_error_locate(error, job->origin);
            (void)wfc_program_fail(WFC_PROGRAM, status, error);
            report = wfc_refusal_json(error);
            refused++;
        }
        json_array_append_new(reports, report);
        wfc_inputs_release(&inputs);
        worst = wfc_worse_status(worst, status);
        seed += job->screenshots;
    }
    if (flags->json) {
        *json = json_pack("{si ss sO}", "version", WFC_REPORT_FORMAT, "status",
                          wfc_reported_status(worst), "jobs", reports);
    }
    json_decref(reports);
    wfc_error_set(error, "%zu of %zu jobs could not be run", refused, count);
    return worst;
}
