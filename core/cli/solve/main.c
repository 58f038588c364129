#include "cli/solve/solve.h"
#include "support/array.h"

#include <string.h>

enum {
    DEFAULT_RADIUS = 16,
};

#define FIELD(kind, field) .type = WFC_OPTION_##kind, .offset = offsetof(wfc_solve_flags, field)

static const wfc_option output_options[] = {
    {"output", "FILE", ".csv, .txt, .png, .tmx, .vox, .gltf, .glb or .json; may hold {seed}",
     FIELD(LIST, outputs), .letter = 'o'},
    {"track", "FILE", "the loops as .json, or drawn as .png, .svg or .gp", FIELD(LIST, tracks)},
    {"network", "NAME", "the track follows only this network", FIELD(TEXT, network)},
    {"centre", "X,Y[,Z]", "where the middle of the track goes", FIELD(TEXT, centre)},
    {"cell-size", "S", "scale the track (1)", FIELD(REAL, cell_size), .min = 1e-6, .max = 1e6},
    {"limit", "STEPS", "stop early, and write the grid with its undecided cells",
     FIELD(UINT64, limit)},
    {"frames", "FILE", "record the collapse; {frame} numbers each file", FIELD(TEXT, frames)},
    {"frame-steps", "N", "steps from one frame to the next (1)", FIELD(UINT64, frame_steps),
     .min = 1},
    {"black-background", NULL, "draw cells that nothing has narrowed as black",
     FIELD(FLAG, black_background)},
    {"bake", "FILE", "solve nothing; write the rules in the form that wfc_open loads",
     FIELD(TEXT, bake)},
    {0},
};

static const wfc_option edit_options[] = {
    {"edit", "FILE", "start from this solution, and change little of it", FIELD(TEXT, edit)},
    {"place", "X,Y[,Z]=NAME", "the tile to put there", FIELD(LIST, places)},
    {"radius", "STEPS", "how far from it cells may change (16)", FIELD(UINT32, radius)},
    {0},
};

static const wfc_option world_options[] = {
    {"world", "X,Y[,Z]", "the window of --size with this corner, on the seed's endless world",
     FIELD(TEXT, world)},
    {"windows", "CxR[xL]", "so many side by side; {x}, {y} and {z} name their files",
     FIELD(TEXT, windows)},
    {"shard", "I/N", "only part I of N of the windows", FIELD(TEXT, shard)},
    {0},
};

static wfc_status check_usage(const wfc_text_list *operands, const wfc_problem_flags *problem,
                              const wfc_solve_flags *flags, wfc_error *error) {
    if (operands->count == 0) {
        return WFC_REFUSE(error, "name a ruleset, tileset or sample; see --help");
    }
    if (operands->count > 1) {
        return WFC_REFUSE(
            error, "unexpected \"%s\"; %s", operands->items[1],
            problem->periodic && strspn(operands->items[1], "xyz") > 0
                ? "axes follow an equals sign, as --periodic=xy"
                : "name one ruleset, any further sample with --sample, and any output with -o");
    }
    if (flags->run.runs - 1 > UINT64_MAX - flags->run.seed) {
        return WFC_REFUSE(error, "--runs goes past the greatest seed");
    }
    if ((flags->edit != NULL) != (flags->places.count > 0)) {
        return WFC_REFUSE(error, "--edit and --place need each other");
    }
    if (flags->edit != NULL && (flags->frames != NULL || flags->limit != WFC_NO_LIMIT)) {
        return WFC_REFUSE(error, "an edit has no steps for --limit or --frames");
    }
    if (flags->tracks.count == 0 &&
        (flags->network != NULL || flags->centre != NULL || flags->cell_size > 0)) {
        return WFC_REFUSE(error, "--network, --centre and --cell-size need --track");
    }
    return wfc_check_world_usage(flags, error);
}

static wfc_status solve_rules(const char *path, wfc_inputs *inputs,
                              const wfc_problem_flags *problem, const wfc_solve_flags *flags,
                              json_t **json, wfc_error *error) {
    wfc_print_warnings(WFC_PROGRAM, inputs->store);
    wfc_raster edited;
    wfc_batch batch = {.flags = flags, .inputs = inputs, .name = path};
    wfc_status status = WFC_OK;
    if (flags->edit != NULL) {
        batch.edited = &edited;
        batch.edit_store = wfc_store_create();
        status = batch.edit_store
                     ? wfc_read_solution(batch.edit_store, (wfc_input){.path = flags->edit},
                                         inputs->document, &inputs->request, &edited, error)
                     : wfc_out_of_memory(error);
    }
    if (status == WFC_OK) {
        status = wfc_load_request(inputs, problem, batch.edited, error);
    }
    if (status == WFC_OK) {
        status = wfc_solve_batch(&batch, json, error);
    }
    wfc_store_destroy(batch.edit_store);
    return status;
}

static bool any_given(const wfc_problem_flags *flags) {
    static const char none[sizeof *flags];
    return memcmp(none, (const char *)flags, sizeof none) != 0;
}

static wfc_status solve_file(const char *path, wfc_inputs *inputs, const wfc_problem_flags *problem,
                             const wfc_solve_flags *flags, json_t **json, wfc_error *error) {
    const wfc_status status = wfc_load_ruleset(inputs, path, problem, error);
    if (status == WFC_OK) {
        return solve_rules(path, inputs, problem, flags, json, error);
    }
    /* Asked second, so that a tileset is parsed only once. */
    const wfc_job *jobs = NULL;
    size_t count = 0;
    if (status == WFC_INVALID && wfc_path_has_extension(path, ".xml")) {
        WFC_TRY(wfc_read_jobs(inputs->store, (wfc_input){.path = path}, &jobs, &count, error));
    }
    if (jobs == NULL) {
        return status;
    }
    if (any_given(problem) || flags->edit || flags->bake || flags->frames || flags->run.runs > 1 ||
        flags->outputs.count > 1 || flags->tracks.count > 0 || flags->world) {
        return WFC_REFUSE(error,
                          "%s: a job list states its own problems; give it only solver "
                          "options and -o DIR",
                          path);
    }
    wfc_print_warnings(WFC_PROGRAM, inputs->store);
    return wfc_solve_jobs(flags, jobs, count, json, error);
}

int main(int argc, char **argv) {
    wfc_program_start();
    wfc_problem_flags problem;
    memset(&problem, 0, sizeof problem); /* its padding too, for any_given */
    wfc_solve_flags flags = {.options = wfc_default_options(),
                             .run = {.runs = 1},
                             .limit = WFC_NO_LIMIT,
                             .frame_steps = 1,
                             .radius = DEFAULT_RADIUS};
    const wfc_option_group groups[] = {
        wfc_problem_group(&problem),       wfc_solver_group(&flags.options),
        wfc_run_group(&flags.run),         {"Output", output_options, &flags},
        {"Editing", edit_options, &flags}, {"Endless worlds", world_options, &flags},
    };
    const wfc_command command = {
        WFC_PROGRAM, "RULES [options] [-o FILE]",
        "Fills a grid by Wave Function Collapse. RULES is a .json ruleset; an .xml tileset or job\n"
        "list of mxgmn's or MarkovJunior's; a Tiled tileset or map; or a .png, .csv or .vox "
        "sample.",
        groups, WFC_COUNT_OF(groups)};

    wfc_pool pool = wfc_pool_make(NULL);
    wfc_arguments arguments;
    wfc_inputs inputs = {0};
    wfc_error error = {0};
    json_t *json = NULL;
    wfc_status status = wfc_parse_arguments(&command, argc, argv, &pool, &arguments, &error);
    flags.json = arguments.json;
    flags.given = arguments.given;
    if (status == WFC_RUNNING) {
        status = check_usage(&arguments.operands, &problem, &flags, &error);
        if (status == WFC_OK) {
            status =
                solve_file(arguments.operands.items[0], &inputs, &problem, &flags, &json, &error);
        }
    }
    if (wfc_exit_for(status) == WFC_EXIT_BAD_INPUT) {
        (void)wfc_program_fail(WFC_PROGRAM, status, &error);
        json = flags.json && json == NULL ? wfc_refusal_json(&error) : json;
    }
    if (json != NULL) {
        (void)json_dumpf(json, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
        putchar('\n');
        json_decref(json);
    }
    wfc_inputs_release(&inputs);
    wfc_pool_release(&pool);
    return wfc_program_finish(WFC_PROGRAM, wfc_exit_for(status));
}
