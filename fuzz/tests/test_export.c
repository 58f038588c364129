/* A case's files and command line make wfc-solve do what the library does with the case. */
#include "cli/tests/shell.h"

#include "cases/export.h"
#include "cases/generate.h"
#include "cli/program.h"

/* Returns the exit status that the case calls for, and writes any solution as expected.csv. */
static int solve_case(json_t *root) {
    wfc_pool pool = wfc_unfailing_pool();
    wfc_case subject;
    wfc_model *model = NULL;
    wfc_task *task = NULL;
    wfc_solver *solver = NULL;
    wfc_status status = wfc_case_read(root, &pool, &subject, NULL);
    status = status ? status : wfc_model_create(&subject.ruleset, NULL, &model, NULL);
    status = status ? status : wfc_task_create(model, &subject.request, NULL, &task, NULL);
    status = status ? status : wfc_solver_create(&task->problem, &subject.options, &solver, NULL);
    status = status ? status : wfc_solve(solver, subject.seed);
    if (status == WFC_OK) {
        const uint32_t cells = wfc_grid_cell_count(&subject.request.grid);
        wfc_tile_id *tiles = wfc_pool_array(&pool, cells, sizeof *tiles);
        wfc_solver_tiles(solver, tiles);
        const wfc_raster output =
            wfc_task_output(task, tiles, wfc_pool_array(&pool, cells, sizeof(uint32_t)));
        assert_int_equal(wfc_export_raster("expected.csv", &output,
                                           subject.ruleset.grid == WFC_GRID_GRAPH, NULL),
                         WFC_OK);
    }
    wfc_solver_destroy(solver);
    wfc_task_destroy(task);
    wfc_model_destroy(model);
    wfc_pool_release(&pool);
    return (int)wfc_exit_for(status);
}

static void an_exported_case_gives_the_same_output(void **state) {
    (void)state;
    uint32_t solved = 0;
    uint32_t refused = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        json_t *root = wfc_generate_case(wfc_choices_seeded(seed), WFC_FOCUS_ALL);
        const int expected = solve_case(root);
        const bool exported = wfc_export_case(root, "case", NULL) == WFC_OK;
        json_decref(root);
        if (!exported) {
            refused++;
            continue;
        }
        const int status = shell("PATH='" WFC_BIN_DIR "':$PATH case/command.sh -o ../got.csv");
        /* The library takes link rules on tiles with no links; a program refuses what cannot apply.
         */
        if (status == WFC_EXIT_BAD_INPUT && strstr(contents("stderr"), "link") != NULL) {
            continue;
        }
        if (status != expected || (status == 0 && shell("cmp expected.csv got.csv") != 0)) {
            fail_msg("case %u: status %d, not %d: %s%s", (unsigned)seed, status, expected,
                     contents("stderr"), contents("case/command.sh"));
        }
        solved += status == 0;
    }
    assert_true(solved > 20 && refused < 5);
}

static void rules_that_no_file_can_hold_leave_no_folder(void **state) {
    (void)state;
    json_t *root = json_pack("{si si s{s[{ss ss}]}}", "version", 1, "budget", 9, "rules", "tiles",
                             "name", "a", "symmetry", "L");
    assert_int_equal(wfc_export_case(root, "case", NULL), WFC_INVALID);
    assert_false(exists("case"));
    json_decref(root);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(an_exported_case_gives_the_same_output),
        SCRATCH_TEST(rules_that_no_file_can_hold_leave_no_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
