/* Rules learnt from examples. */
#include "compile.h"

#include "rules/box.h"
#include "support/random.h"

#include <string.h>

typedef struct learnt {
    letters example;
    wfc_sample sample;
    wfc_ruleset ruleset;
} learnt;

static wfc_model *learn(learnt *from, const char *rows, wfc_sample sample) {
    spell(&from->example, rows);
    from->sample = sample;
    from->sample.raster = from->example.raster;
    from->ruleset = (wfc_ruleset){.sample = &from->sample};
    return compile(&from->ruleset);
}

static void assert_rows(const solution *solved, const char *rows) {
    letters expected;
    spell(&expected, rows);
    assert_memory_equal(solved->output.size, expected.raster.size, sizeof expected.raster.size);
    for (uint32_t i = 0; i < expected.raster.size[0] * expected.raster.size[1]; i++) {
        assert_string_equal(name_at(solved, i, 0), expected.names[expected.values[i]]);
    }
}

static void patterns_come_in_mxgmns_order(void **state) {
    (void)state;
    static const uint32_t expected[8][4] = {{0, 1, 2, 3}, {1, 0, 3, 2}, {1, 3, 0, 2}, {3, 1, 2, 0},
                                            {3, 2, 1, 0}, {2, 3, 0, 1}, {2, 0, 3, 1}, {0, 2, 1, 3}};
    learnt from;
    wfc_model *model = learn(&from, "ab/cd", (wfc_sample){.pattern = 2, .symmetry = 8});
    assert_int_equal(model->entry_count, 8);
    for (uint32_t id = 0; id < 8; id++) {
        assert_memory_equal(model->entries[id].pattern, expected[id], sizeof expected[id]);
    }
    wfc_model_destroy(model);
    model = learn(&from, "aaab/aaab", (wfc_sample){.pattern = 2, .symmetry = 2});
    assert_int_equal(model->entry_count, 3);
    assert_true(wfc_rules_tile(model->rules, 0)->weight == 4);
    assert_true(wfc_rules_tile(model->rules, 2)->weight == 1);
    wfc_model_destroy(model);
}

static bool overlap_agrees(const wfc_model *model, uint32_t a, uint32_t b, uint32_t axis) {
    const uint32_t side = model->window[0];
    const uint32_t stride = (axis > 0 ? side : 1) * (axis > 1 ? side : 1);
    bool agrees = true;
    for (uint32_t i = 0; i < side * side * model->window[2]; i++) {
        agrees &= i / stride % side == 0 ||
                  model->entries[a].pattern[i] == model->entries[b].pattern[i - stride];
    }
    return agrees;
}

static void assert_supports_are_overlaps(const wfc_model *model) {
    for (uint32_t axis = 0; axis < wfc_rules_face_count(model->rules) / 2; axis++) {
        for (uint32_t a = 0; a < model->entry_count; a++) {
            const wfc_tile_set supports = wfc_rules_supports(model->rules, (uint16_t)a, 2 * axis);
            uint32_t next = 0;
            for (uint32_t b = 0; b < model->entry_count; b++) {
                const bool listed = next < supports.count && supports.tiles[next] == b;
                assert_int_equal(listed, overlap_agrees(model, a, b, axis));
                next += listed;
            }
        }
    }
}

static void patterns_touch_exactly_when_they_overlap(void **state) {
    (void)state;
    wfc_random random = wfc_random_seeded(1);
    for (uint32_t round = 0; round < 24; round++) {
        uint32_t colours[4 * 3 * 3];
        for (size_t i = 0; i < WFC_COUNT_OF(colours); i++) {
            colours[i] = wfc_random_below(&random, 4) == 0 ? 0xff102030 : 0xff102031;
        }
        const bool cube = round % 2;
        const wfc_sample sample = {{{4, cube ? 3 : 9, cube ? 3 : 1}, .values = colours},
                                   .pattern = 2 + round / 2 % 2,
                                   .symmetry = 1 + round % 5,
                                   .wrap = round % 3};
        const wfc_ruleset ruleset = {cube ? WFC_GRID_CUBE : WFC_GRID_SQUARE, .sample = &sample};
        wfc_model *model = compile(&ruleset);
        assert_supports_are_overlaps(model);
        wfc_model_destroy(model);
    }
}

static void any_number_of_colours_up_to_the_limit_of_patterns(void **state) {
    (void)state;
    static uint32_t colours[100 * 100];
    for (uint32_t i = 0; i < WFC_COUNT_OF(colours); i++) {
        colours[i] = i;
    }
    wfc_sample sample = {{{30, 30, 1}, .values = colours}, 2, 1, .wrap = true};
    const wfc_ruleset ruleset = {.sample = &sample, .file = "noise.png"};
    wfc_model *model = compile(&ruleset);
    assert_int_equal(model->entry_count, 900);
    wfc_model_destroy(model);
    sample = (wfc_sample){{{100, 100, 1}, .values = colours}, 2, 8, .wrap = true};
    assert_refused(&ruleset, "noise.png: more than 65534 patterns");
}

static void size_one_learns_the_pairs(void **state) {
    (void)state;
    learnt from;
    wfc_model *model = learn(&from, "abc/abc", (wfc_sample){.pattern = 1, .symmetry = 1});
    assert_true(touches(model, "a", RIGHT, "b") && touches(model, "b", DOWN, "b"));
    assert_false(touches(model, "b", RIGHT, "a") || touches(model, "c", RIGHT, "a") ||
                 touches(model, "a", DOWN, "b"));
    wfc_model_destroy(model);
    model = learn(&from, "abc/abc", (wfc_sample){.pattern = 1, .symmetry = 3, .wrap = true});
    assert_true(touches(model, "b", RIGHT, "a") && touches(model, "c", RIGHT, "a") &&
                touches(model, "a", UP, "b"));
    assert_false(touches(model, "a", DOWN, "b"));
    wfc_model_destroy(model);
}

static void patterns_with_no_neighbour_keep_to_their_border(void **state) {
    (void)state;
    learnt from;
    wfc_model *model = learn(&from, "lmmr/lmmr", (wfc_sample){.pattern = 2, .symmetry = 1});
    const wfc_side_demand sides[] = {{WFC_FACE_NEG_X, .tiles = "l"},
                                     {WFC_FACE_POS_X, .tiles = "r"}};
    wfc_request request = {.grid.size = {7, 2, 1}, .sides = sides, .side_count = 2};
    solution solved;
    assert_int_equal(solve(model, &request, 0, &solved), WFC_OK);
    assert_rows(&solved, "lmmmmmr/lmmmmmr");
    request.grid.periodic[0] = true;
    assert_int_equal(solve(model, &request, 0, &solved), WFC_UNSATISFIABLE);
    wfc_model_destroy(model);
}

static void the_ground_is_the_last_row_with_or_without_wrapping(void **state) {
    (void)state;
    for (uint32_t wraps = 0; wraps < 4; wraps++) {
        const bool input = wraps & 1;
        const bool output = wraps & 2;
        learnt from;
        wfc_model *model =
            learn(&from, "sss/sss/sss/sss/ggg", (wfc_sample){.pattern = 3, 2, input, .ground = -1});
        const wfc_request request = {.grid = {.size = {3, 8, 1}, .periodic = {output, output}}};
        solution solved;
        if (output && !input) {
            assert_int_equal(solve(model, &request, 0, &solved), WFC_UNSATISFIABLE);
        } else {
            assert_int_equal(solve(model, &request, 0, &solved), WFC_OK);
            assert_rows(&solved, "sss/sss/sss/sss/sss/sss/sss/ggg");
        }
        wfc_model_destroy(model);
    }
}

static void pins_reach_the_far_edges(void **state) {
    (void)state;
    learnt from;
    wfc_model *model = learn(&from, "ab/cd", (wfc_sample){.pattern = 3, 1, .wrap = true});
    letters cells;
    spell(&cells, "#.../..../..../...a");
    const wfc_request request = {.grid.size = {4, 4, 1}, .cells = &cells.raster};
    solution solved;
    assert_int_equal(solve(model, &request, 0, &solved), WFC_OK);
    assert_rows(&solved, "#cdc/baba/dcdc/baba");
    wfc_model_destroy(model);
}

static void colours_pin_an_image(void **state) {
    (void)state;
    static const uint8_t rgba[] = {0, 0, 0, 255, 255, 128, 0, 255};
    uint32_t stripes[2];
    memcpy(stripes, rgba, sizeof stripes);
    const wfc_sample sample = {{{2, 1, 1}, .values = stripes}, 2, 1, .wrap = true};
    const wfc_ruleset ruleset = {.sample = &sample};
    wfc_model *model = compile(&ruleset);
    assert_string_equal(entry_named(model, "#FF8000")->name, "#ff8000ff");
    wfc_tile_id tile = 0;
    assert_int_equal(wfc_model_find(model, "#ff8001", &tile, NULL), WFC_INVALID);
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t pins[6] = {[5] = stripes[i]};
        const wfc_request request = {.grid.size = {3, 2, 1},
                                     .cells = &(wfc_raster){{3, 2, 1}, .values = pins}};
        solution solved;
        assert_int_equal(solve(model, &request, 0, &solved), WFC_OK);
        assert_int_equal(solved.values[0], stripes[i]);
    }
    wfc_model_destroy(model);
}

static uint32_t occurrences(const wfc_sample *sample, const uint32_t *window,
                            const uint32_t *pattern) {
    const uint32_t *size = sample->raster.size;
    uint32_t count = 0;
    uint32_t at[WFC_AXES] = {0};
    do {
        uint32_t values[3 * 3 * 3];
        bool inside = true;
        for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
            inside = inside && at[axis] + window[axis] <= size[axis];
        }
        wfc_box_read(&sample->raster, at, window, values);
        count += (inside || sample->wrap) &&
                 memcmp(values, pattern, wfc_box_volume(window) * sizeof *values) == 0;
    } while (wfc_box_next(size, at));
    return count;
}

static void a_weight_is_how_often_its_pattern_occurs(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 60; seed++) {
        wfc_random random = wfc_random_seeded(seed);
        const bool wrap = seed % 2;
        const bool cube = seed % 5 == 0;
        const uint32_t width = (wrap ? 1 : 3) + wfc_random_below(&random, 12);
        uint32_t values[14 * 4 * 3];
        for (size_t i = 0; i < WFC_COUNT_OF(values); i++) {
            values[i] = wfc_random_below(&random, 4) == 0;
        }
        const wfc_sample sample = {
            .raster = {.size = {width, cube ? 4 : 12, cube ? 3 : 1}, .values = values},
            .pattern = 1 + seed % 3,
            .symmetry = 1,
            .wrap = wrap};
        const wfc_ruleset ruleset = {.grid = cube ? WFC_GRID_CUBE : WFC_GRID_SQUARE,
                                     .sample = &sample};
        wfc_model *model = compile(&ruleset);
        for (uint32_t id = 0; id < model->entry_count; id++) {
            assert_int_equal((uint32_t)wfc_rules_tile(model->rules, (wfc_tile_id)id)->weight,
                             occurrences(&sample, model->window, model->entries[id].pattern));
        }
        wfc_model_destroy(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_come_in_mxgmns_order),
        cmocka_unit_test(patterns_touch_exactly_when_they_overlap),
        cmocka_unit_test(any_number_of_colours_up_to_the_limit_of_patterns),
        cmocka_unit_test(size_one_learns_the_pairs),
        cmocka_unit_test(patterns_with_no_neighbour_keep_to_their_border),
        cmocka_unit_test(the_ground_is_the_last_row_with_or_without_wrapping),
        cmocka_unit_test(pins_reach_the_far_edges),
        cmocka_unit_test(colours_pin_an_image),
        cmocka_unit_test(a_weight_is_how_often_its_pattern_occurs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
