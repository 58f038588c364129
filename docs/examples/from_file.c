/* from_file RULES OUTPUT: reads a ruleset, solves a maze, checks it and writes it. */
#include <wfckit/formats.h>
#include <wfckit/verify.h>

enum {
    SIDE = 24,
};

static bool is_right(const wfc_scene *scene, const wfc_request *request, wfc_error *error) {
    wfc_checker *checker = NULL;
    wfc_verdict *verdict = NULL;
    const bool right =
        wfc_checker_create(&scene->document->ruleset, NULL, &checker, error) == WFC_OK &&
        wfc_check_output(checker, request, &scene->output, 1, &verdict, error) == WFC_OK &&
        verdict->violation_count == 0;
    wfc_verdict_destroy(verdict);
    wfc_checker_destroy(checker);
    return right;
}

static bool generate(const wfc_document *document, const char *path, wfc_error *error) {
    const wfc_request request = {.grid.size = {SIDE, SIDE, 1},
                                 .links = {.closed = true, .connected = true}};
    wfc_model *model = NULL;
    wfc_task *task = NULL;
    wfc_solver *solver = NULL;
    bool done = wfc_model_create(&document->ruleset, NULL, &model, error) == WFC_OK &&
                wfc_task_create(model, &request, NULL, &task, error) == WFC_OK &&
                wfc_solver_create(&task->problem, NULL, &solver, error) == WFC_OK &&
                wfc_solve(solver, 1) == WFC_OK;
    if (done) {
        wfc_tile_id tiles[SIDE * SIDE];
        uint32_t values[SIDE * SIDE];
        wfc_solver_tiles(solver, tiles);
        const wfc_scene scene = {.document = document,
                                 .output = wfc_task_output(task, tiles, values)};
        done = is_right(&scene, &request, error) && wfc_write_output(path, &scene, error) == WFC_OK;
    }
    wfc_solver_destroy(solver);
    wfc_task_destroy(task);
    wfc_model_destroy(model);
    return done;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: from_file RULES OUTPUT\n", stderr);
        return 2;
    }
    wfc_store *store = wfc_store_create();
    wfc_document *document = NULL;
    wfc_error error = {"no right maze was found"};
    const bool done =
        store != NULL &&
        wfc_read_ruleset(store, (wfc_input){.path = argv[1]}, NULL, &document, &error) == WFC_OK &&
        wfc_prepare_output(document, argv[2], &error) == WFC_OK &&
        generate(document, argv[2], &error);
    if (!done) {
        fprintf(stderr, "%s\n", error.message);
    }
    wfc_store_destroy(store);
    return done ? 0 : 1;
}
