/* wfc-verify: checks outputs from any solver. */
#include "cli/verify.h"

#include "cli/jobs.h"
#include "support/array.h"
#include "support/origin.h"

#define PROGRAM "wfc-verify"
#define FIELD(kind, field) .type = WFC_OPTION_##kind, .offset = offsetof(wfc_verify_flags, field)

enum {
    DEFAULT_MAX_LISTED = 100,
};

static const wfc_option report_options[] = {
    {"draw", "FILE.png", "draw the output with its violations in red; {name} names each file",
     FIELD(TEXT, draw)},
    {"junit", "FILE.xml", "write a JUnit report", FIELD(TEXT, junit)},
    {"max-listed", "N", "list this many violations of each check (100)", FIELD(UINT32, max_listed)},
    {"quiet", NULL, "say nothing of outputs that pass", FIELD(FLAG, quiet), .letter = 'q'},
    {"threads", "N", "how many files to check at once (1)", FIELD(UINT32, threads), .min = 1,
     .max = WFC_MAX_THREADS},
    {"window", NULL, "the outputs are from --world, so their edges may cut a large tile",
     FIELD(FLAG, window)},
    {0},
};

static const wfc_option look_options[] = {
    {"look", NULL, "report what the outputs look like, pooled: variety, unevenness, stripes",
     FIELD(FLAG, look)},
    {"small", "FILE", "a small map to measure drift from, in place of the solver's own",
     FIELD(LIST, small)},
    {0},
};

static const wfc_option movement_options[] = {
    {"track", "FILE.json", "check that this track is a continuous lap of the output",
     FIELD(TEXT, track)},
    {"walk", "N|FROM TO", "walk between N random pairs of cells, or two, as 0,0 7,3",
     FIELD(TEXT, walk)},
    {"network", "NAME", "the track and the walks follow only this network", FIELD(TEXT, network)},
    {"avoid", "TAG", "walks never enter a tile with this tag", FIELD(LIST, avoided)},
    {"seed", "N|NAME", "chooses the random pairs", FIELD(SEED, seed)},
    {0},
};

typedef struct session {
    wfc_inquiry inquiry;
    json_t *files;  /* NULL without --json */
    json_t *cases;  /* NULL without --junit */
    wfc_look *look; /* NULL without --look */
    wfc_look_figures figures;
    size_t counts[WFC_EXIT_BAD_INPUT + 1]; /* of files, by the exit status that each calls for */
} session;

static wfc_status check_usage(const wfc_verify_flags *flags, const wfc_text_list *operands,
                              wfc_error *error) {
    if (operands->count < 2) {
        return WFC_REFUSE(error, "name the rules, and then one or more outputs; see --help");
    }
    if (flags->walk == NULL && flags->track == NULL && flags->network != NULL) {
        return WFC_REFUSE(error, "--network needs --track or --walk");
    }
    if (flags->walk == NULL && flags->avoided.count > 0) {
        return WFC_REFUSE(error, "--avoid needs --walk");
    }
    if (!flags->look && flags->small.count > 0) {
        return WFC_REFUSE(error, "--small needs --look");
    }
    WFC_TRY(wfc_spare_inputs(flags->junit, flags->small.items, flags->small.count, error));
    const char *const others[] = {flags->track, flags->problem.cells};
    WFC_TRY(wfc_spare_inputs(flags->junit, others, WFC_COUNT_OF(others), error));
    return wfc_spare_inputs(flags->junit, operands->items, operands->count, error);
}

static bool any_picture(const char *const *paths, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (wfc_path_has_extension(paths[i], ".png")) {
            return true;
        }
    }
    return false;
}

static wfc_status prepare(wfc_inquiry *inquiry, const wfc_text_list *operands, wfc_error *error) {
    WFC_TRY(check_usage(&inquiry->flags, operands, error));
    inquiry->paths = operands->items + 1;
    inquiry->path_count = operands->count - 1;
    WFC_TRY(wfc_load_ruleset(&inquiry->inputs, operands->items[0], &inquiry->flags.problem, error));
    WFC_TRY(wfc_spare_sources(inquiry->inputs.store, inquiry->flags.junit, error));
    wfc_document *document = inquiry->inputs.document;
    if (inquiry->flags.draw != NULL) {
        WFC_TRY(wfc_admit_drawings(inquiry, error));
        WFC_TRY(wfc_prepare_output(document, inquiry->flags.draw, error));
    }
    WFC_TRY(wfc_checker_create(&document->ruleset, NULL, &inquiry->checker, error));
    const wfc_text_list small = inquiry->flags.small;
    if (document->ruleset.sample == NULL && (any_picture(inquiry->paths, inquiry->path_count) ||
                                             any_picture(small.items, small.count))) {
        WFC_TRY(wfc_load_images(document, error));
        return wfc_gallery_create(inquiry->checker, &inquiry->gallery, error);
    }
    return WFC_OK;
}

static void run_file(void *context, uint32_t worker, uint64_t job, void *result) {
    const wfc_inquiry *inquiry = &((const session *)context)->inquiry;
    (void)worker;
    wfc_examine_file(inquiry, inquiry->paths[job], result);
}

static bool take_file(void *context, uint64_t job, void *result) {
    session *run = context;
    const wfc_file_result *file_result = result;
    (void)job;
    wfc_ticker_hold(run->inquiry.ticker);
    if (run->files != NULL) {
        json_array_append_new(run->files, wfc_file_result_as_json(file_result));
    } else {
        wfc_print_file_result(file_result, run->inquiry.flags.quiet);
    }
    if (run->cases != NULL) {
        wfc_add_file_cases(run->cases, file_result);
    }
    if (file_result->status != WFC_OK) {
        fflush(stdout);
        wfc_program_fail(PROGRAM, file_result->status, &file_result->error);
        run->counts[WFC_EXIT_BAD_INPUT]++;
    } else {
        run->counts[wfc_file_result_passed(file_result) ? WFC_EXIT_DONE : WFC_EXIT_CHECK_FAILED]++;
    }
    if (file_result->figures.outputs > 0) {
        wfc_look_merge(run->look, file_result->look);
    }
    wfc_file_result_release(file_result);
    wfc_ticker_next(run->inquiry.ticker);
    return !ferror(stdout);
}

static wfc_status check_files(session *run, bool json, wfc_error *error) {
    const wfc_verify_flags *flags = &run->inquiry.flags;
    const wfc_jobs jobs = {
        run->inquiry.path_count, flags->threads, sizeof(wfc_file_result), run_file, take_file, run};
    if (flags->look) {
        WFC_TRY(wfc_gather_small_maps(&run->inquiry, error));
        WFC_TRY(wfc_look_create(run->inquiry.checker, &run->look, error));
    }
    run->files = json ? json_array() : NULL;
    run->cases = flags->junit ? json_array() : NULL;
    run->inquiry.ticker = wfc_ticker_start(run->inquiry.paths, run->inquiry.path_count);
    const wfc_status status = wfc_run_jobs(&jobs, error);
    wfc_ticker_stop(run->inquiry.ticker);
    WFC_TRY(status);
    if (!json && !flags->quiet && jobs.count > 1) {
        printf("%zu ok, %zu failed, %zu not checked\n", run->counts[WFC_EXIT_DONE],
               run->counts[WFC_EXIT_CHECK_FAILED], run->counts[WFC_EXIT_BAD_INPUT]);
    }
    if (flags->look) {
        WFC_TRY(wfc_look_measure(run->look, wfc_look_counts(run->inquiry.small_maps), &run->figures,
                                 error));
    }
    if (flags->look && !json) {
        wfc_print_look(run->look, &run->figures, run->inquiry.inputs.request.grid.kind);
    }
    return flags->junit && !wfc_interrupted()
               ? wfc_write_junit(flags->junit, PROGRAM, run->cases, error)
               : WFC_OK;
}

static wfc_exit worst_exit(const session *run) {
    if (run->counts[WFC_EXIT_BAD_INPUT] > 0) {
        return WFC_EXIT_BAD_INPUT;
    }
    return run->counts[WFC_EXIT_CHECK_FAILED] > 0 ? WFC_EXIT_CHECK_FAILED : WFC_EXIT_DONE;
}

static json_t *report_as_json(const session *run) {
    static const char *const statuses[] = {"ok", "failed", "error"};
    return json_pack("{si ss sO so*}", "version", WFC_REPORT_FORMAT, "status",
                     statuses[worst_exit(run)], "files", run->files, "look",
                     run->figures.outputs > 0 ? wfc_look_as_json(run->look, &run->figures) : NULL);
}

int main(int argc, char **argv) {
    wfc_program_start();
    session run = {.inquiry.flags = {.max_listed = DEFAULT_MAX_LISTED, .threads = 1}};
    wfc_inquiry *inquiry = &run.inquiry;
    const wfc_option_group groups[] = {wfc_problem_group(&inquiry->flags.problem),
                                       {"The look", look_options, &inquiry->flags},
                                       {"Movement", movement_options, &inquiry->flags},
                                       {"Report", report_options, &inquiry->flags}};
    const wfc_command command = {
        PROGRAM, "RULES OUTPUT... [options]",
        "Checks outputs from any solver against RULES and the problem options. An OUTPUT is a "
        "CSV,\n"
        "mxgmn's text, a PNG or a Tiled map, and gives the size. Exits 1 if a check fails.",
        groups, WFC_COUNT_OF(groups)};

    wfc_pool pool = wfc_pool_make(NULL);
    wfc_arguments arguments = {0};
    wfc_error error = {0};
    inquiry->flags.walk_goal = wfc_take_walk_goal(&argc, argv);
    wfc_status status = wfc_parse_arguments(&command, argc, argv, &pool, &arguments, &error);
    if (status == WFC_RUNNING) {
        status = prepare(inquiry, &arguments.operands, &error);
        status = status == WFC_OK ? check_files(&run, arguments.json, &error) : status;
    }
    json_t *report = run.files ? report_as_json(&run) : NULL;
    json_decref(run.files);
    json_decref(run.cases);
    wfc_look_destroy(run.look);
    wfc_look_destroy(inquiry->small_maps);
    wfc_gallery_destroy(inquiry->gallery);
    wfc_checker_destroy(inquiry->checker);
    wfc_inputs_release(&inquiry->inputs);
    wfc_pool_release(&pool);
    return wfc_conclude(PROGRAM, status, &error, arguments.json, report, worst_exit(&run));
}
