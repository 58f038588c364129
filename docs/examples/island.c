/* Terrain by tile index, with no ruleset: a hook, steps and a snapshot, and then an edit. */
#include <stdio.h>
#include <wfckit/solver.h>

enum {
    SEA,
    SAND,
    GRASS,
    SIDE = 16,
    CENTRE = SIDE * SIDE / 2 + SIDE / 2,
};

static bool land_on_the_border(void *context, uint32_t cell, wfc_tile_id tile) {
    (void)context;
    const uint32_t x = cell % SIDE;
    const uint32_t y = cell / SIDE;
    return tile != SEA && (x == 0 || y == 0 || x == SIDE - 1 || y == SIDE - 1);
}

/* Steps until the centre is decided, and goes back for another try until it is grass. */
static wfc_status grow_island(wfc_solver *solver) {
    wfc_snapshot start = 0;
    wfc_status status = wfc_solver_snapshot(solver, &start);
    while (status <= WFC_RUNNING && wfc_solver_tile(solver, CENTRE) != GRASS) {
        status = wfc_solver_tile(solver, CENTRE) == WFC_TILE_UNDECIDED
                     ? wfc_solver_step(solver)
                     : wfc_solver_restore(solver, start);
    }
    wfc_solver_release(solver, start);
    return wfc_solver_run(solver);
}

int main(void) {
    const wfc_tile_rule tiles[] = {{.weight = 1}, {.weight = 1}, {.weight = 6}};
    const wfc_tile_pair cliffs[] = {{SEA, GRASS}, {GRASS, SEA}};
    const wfc_axis_rule axis = {.forbid = cliffs, .forbid_count = 2};
    const wfc_rule_table table = {
        .face_count = 4, .tiles = tiles, .tile_count = 3, .axes = {axis, axis}};
    wfc_rules *rules = NULL;
    if (wfc_rules_create(&table, NULL, &rules, NULL) != WFC_OK) {
        return 1;
    }
    const wfc_problem problem = {
        .rules = rules, .grid.size = {SIDE, SIDE, 1}, .hooks.rule_out = land_on_the_border};
    wfc_solver *solver = NULL;
    wfc_cell_set changed;
    const bool done = wfc_solver_create(&problem, NULL, &solver, NULL) == WFC_OK &&
                      grow_island(solver) == WFC_OK &&
                      wfc_solver_edit(solver, CENTRE, SEA, 3, &changed) == WFC_OK;
    if (done) {
        for (uint32_t cell = 0; cell < SIDE * SIDE; cell++) {
            printf("%c%s", "~.#"[wfc_solver_tile(solver, cell)], (cell + 1) % SIDE ? "" : "\n");
        }
        printf("cells changed by the pond: %zu\n", changed.count);
    }
    wfc_solver_destroy(solver);
    wfc_rules_destroy(rules);
    return done ? 0 : 1;
}
