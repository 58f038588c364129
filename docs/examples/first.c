/* Prints a maze in which every corridor can be reached. */
#include <stdio.h>
#include <wfckit/model.h>
#include <wfckit/solver.h>

enum {
    EAST = 1 << WFC_FACE_POS_X,
    WEST = 1 << WFC_FACE_NEG_X,
    SOUTH = 1 << WFC_FACE_POS_Y,
    WIDTH = 30,
    HEIGHT = 8,
};

static const wfc_tile tiles[] = {
    {.name = "end", .weight = 1, .variants = WFC_VARIANTS_ROTATE, .body.links = {EAST}},
    {.name = "hall", .weight = 4, .variants = WFC_VARIANTS_ROTATE, .body.links = {EAST | WEST}},
    {.name = "bend", .weight = 2, .variants = WFC_VARIANTS_ROTATE, .body.links = {EAST | SOUTH}},
    {.name = "fork",
     .weight = 1,
     .variants = WFC_VARIANTS_ROTATE,
     .body.links = {EAST | WEST | SOUTH}},
};

static void print_maze(const wfc_model *model, const wfc_solver *solver) {
    static const char *const by_open_faces[] = {" ", "╶", "╴", "─", "╷", "┌", "┐", "┬",
                                                "╵", "└", "┘", "┴", "│", "├", "┤", "┼"};
    for (uint32_t cell = 0; cell < WIDTH * HEIGHT; cell++) {
        const wfc_entry *entry = &model->entries[wfc_solver_tile(solver, cell)];
        printf("%s%s", by_open_faces[entry->shape.links[0]], (cell + 1) % WIDTH ? "" : "\n");
    }
}

int main(void) {
    const wfc_ruleset ruleset = {.tiles = tiles, .tile_count = sizeof tiles / sizeof *tiles};
    const wfc_request request = {.grid.size = {WIDTH, HEIGHT, 1},
                                 .links = {.closed = true, .connected = true}};
    wfc_model *model = NULL;
    wfc_task *task = NULL;
    wfc_solver *solver = NULL;
    wfc_error error = {"no maze was found"};
    const bool solved = wfc_model_create(&ruleset, NULL, &model, &error) == WFC_OK &&
                        wfc_task_create(model, &request, NULL, &task, &error) == WFC_OK &&
                        wfc_solver_create(&task->problem, NULL, &solver, &error) == WFC_OK &&
                        wfc_solve(solver, 42) == WFC_OK;
    if (solved) {
        print_maze(model, solver);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    wfc_solver_destroy(solver);
    wfc_task_destroy(task);
    wfc_model_destroy(model);
    return solved ? 0 : 1;
}
