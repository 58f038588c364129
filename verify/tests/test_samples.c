#include "fixtures.h"

static wfc_ruleset learnt_from(const char *text, wfc_sample options) {
    options.raster = *grid_of(text);
    return (wfc_ruleset){.grid = options.raster.size[2] > 1 ? WFC_GRID_CUBE : WFC_GRID_SQUARE,
                         .sample = wfc_pool_copy(fixture_pool(), &options, 1, sizeof options)};
}

static void one_wrong_pixel_spoils_each_window_over_it(void **state) {
    (void)state;
    const wfc_ruleset rules =
        learnt_from("ab/ba", (wfc_sample){.pattern = 2, .symmetry = 1, .wrap = true});
    assert_passes(verdict_on(&rules, PLAIN, "aba/bab/aba"));
    assert_fails(verdict_on(&rules, PLAIN, "aba/baa/aba"), WFC_CHECK_ADJACENCY, 2);
    assert_fails(verdict_on(&rules, PLAIN, "aba/bab/abb"), WFC_CHECK_ADJACENCY, 1);
    assert_fails(verdict_on(&rules, WRAPPED, "aba/bab"), WFC_CHECK_ADJACENCY, 2);
    assert_fails(verdict_on(&rules, PLAIN, "aba/baz"), WFC_CHECK_DECIDED, 1);
    assert_passes(verdict_on(&rules, (wfc_request){.cells = grid_of("_#_/___")}, "a#b/bab"));
    assert_mentions(refusal(&rules, PLAIN, "ab"), "smaller than a pattern");
}

static void symmetries_come_in_mxgmns_order(void **state) {
    (void)state;
    const char *const windows[] = {"ab/cd", "ba/dc", "bd/ac", "db/ca",
                                   "dc/ba", "cd/ab", "ca/db", "ac/bd"};
    for (uint32_t symmetry = 1; symmetry <= 8; symmetry++) {
        const wfc_ruleset rules =
            learnt_from(windows[0], (wfc_sample){.pattern = 2, .symmetry = symmetry});
        for (uint32_t k = 0; k < 8; k++) {
            assert_fails(verdict_on(&rules, PLAIN, windows[k]), WFC_CHECK_ADJACENCY, k >= symmetry);
        }
    }
}

static void a_pattern_of_one_keeps_the_examples_pairs(void **state) {
    (void)state;
    const wfc_ruleset rules = learnt_from("abc;cab", (wfc_sample){.pattern = 1, .symmetry = 1});
    const wfc_ruleset mirrored = learnt_from("abc", (wfc_sample){.pattern = 1, .symmetry = 2});
    assert_passes(verdict_on(&rules, PLAIN, "bca;abc"));
    assert_fails(verdict_on(&rules, PLAIN, "a;b"), WFC_CHECK_ADJACENCY, 1);
    assert_fails(verdict_on(&rules, PLAIN, "ba"), WFC_CHECK_ADJACENCY, 1);
    assert_passes(verdict_on(&mirrored, PLAIN, "cbab"));
}

static void windows_of_a_cube_span_layers(void **state) {
    (void)state;
    const wfc_ruleset rules = learnt_from("aa/aa;bb/bb", (wfc_sample){.pattern = 2, .symmetry = 8});
    assert_passes(verdict_on(&rules, PLAIN, "aaa/aaa;bbb/bbb"));
    assert_fails(verdict_on(&rules, PLAIN, "bb/bb;aa/aa"), WFC_CHECK_ADJACENCY, 1);
}

static void the_ground_is_on_the_last_row_and_no_other(void **state) {
    (void)state;
    const wfc_ruleset wraps = learnt_from(
        "ss/ss/gg", (wfc_sample){.pattern = 2, .symmetry = 1, .wrap = true, .ground = -1});
    assert_passes(verdict_on(&wraps, WRAPPED, "ss/ss/ss/gg"));
    assert_passes(verdict_on(&wraps, PLAIN, "ss/ss/ss/gg"));
    assert_fails(verdict_on(&wraps, PLAIN, "ss/ss/ss/ss"), WFC_CHECK_GROUND, 1);
    assert_fails(verdict_on(&wraps, WRAPPED, "ss/gg/ss/gg"), WFC_CHECK_GROUND, 2);
    const wfc_ruleset flat =
        learnt_from("ss/ss/gg", (wfc_sample){.pattern = 2, .symmetry = 1, .ground = -1});
    assert_passes(verdict_on(&flat, PLAIN, "ss/ss/ss/gg"));
    assert_fails(verdict_on(&flat, PLAIN, "ss/ss/ss/ss"), WFC_CHECK_GROUND, 1);
}

static void windows_that_hang_below_must_be_patterns(void **state) {
    (void)state;
    /* The ground is g, t, s. Only an h may have g and then t below it. */
    const wfc_ruleset rules = learnt_from(
        "t/s/s/g/s/h/g", (wfc_sample){.pattern = 3, .symmetry = 1, .wrap = true, .ground = -1});
    assert_passes(verdict_on(&rules, PLAIN, "sss/hhh/ggg"));
    assert_fails(verdict_on(&rules, PLAIN, "sss/sss/ggg"), WFC_CHECK_GROUND, 1);
}

static void the_ground_must_overlap_itself_below_the_output(void **state) {
    (void)state;
    const wfc_ruleset rules =
        learnt_from("ab/gg", (wfc_sample){.pattern = 2, .symmetry = 1, .wrap = true, .ground = -1});
    assert_passes(verdict_on(&rules, PLAIN, "gg"));
    assert_fails(verdict_on(&rules, PLAIN, "ggg"), WFC_CHECK_GROUND, 1);
}

static void an_image_is_compared_and_pinned_by_colour(void **state) {
    (void)state;
    uint32_t colours[2];
    memcpy(colours, (uint8_t[]){0xff, 0x80, 0, 0xff, 0, 0, 0x10, 0x7f}, sizeof colours);
    const wfc_sample sample = {{.size = {2, 1, 1}, .values = colours}, .pattern = 1, .symmetry = 1};
    const wfc_ruleset rules = {.sample = &sample};
    const wfc_raster pins = {.size = {2, 1, 1}, .values = (uint32_t[]){0, colours[0]}};
    assert_passes(verdict_on(&rules, PLAIN, "#FF8000,#0000107f"));
    assert_fails(verdict_on(&rules, PLAIN, "#ff8000,#000010"), WFC_CHECK_DECIDED, 1);
    assert_fails(verdict_on(&rules, (wfc_request){.cells = &pins}, "#ff8000,#0000107f"),
                 WFC_CHECK_CELLS, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_wrong_pixel_spoils_each_window_over_it),
        cmocka_unit_test(symmetries_come_in_mxgmns_order),
        cmocka_unit_test(a_pattern_of_one_keeps_the_examples_pairs),
        cmocka_unit_test(windows_of_a_cube_span_layers),
        cmocka_unit_test(the_ground_is_on_the_last_row_and_no_other),
        cmocka_unit_test(windows_that_hang_below_must_be_patterns),
        cmocka_unit_test(the_ground_must_overlap_itself_below_the_output),
        cmocka_unit_test(an_image_is_compared_and_pinned_by_colour),
    };
    return cmocka_run_group_tests(tests, NULL, release_fixtures);
}
