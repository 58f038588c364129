#include "fixtures.h"

#include <stdlib.h>
#include <wfckit/look.h>
#include <wfckit/oracle.h>

typedef struct ration {
    size_t until_failure; /* one allocation fails, and those after it succeed */
    size_t live;
} ration;

static void *rationed(void *context, void *block, size_t size) {
    ration *left = context;
    if (size == 0) {
        left->live--;
        free(block);
        return NULL;
    }
    if (left->until_failure-- == 0) {
        return NULL;
    }
    left->live += block == NULL;
    return realloc(block, size);
}

static wfc_status use_everything(const wfc_ruleset *ruleset, const wfc_request *request,
                                 const wfc_allocator *allocator) {
    const wfc_raster picture = {.size = {2, 2, 1}, .values = (const uint32_t[]){0, 0, 0, 0}};
    uint32_t values[4];
    wfc_raster output;
    wfc_checker *checker = NULL;
    wfc_gallery *gallery = NULL;
    wfc_verdict *verdict = NULL;
    wfc_status status = wfc_checker_create(ruleset, allocator, &checker, NULL);
    if (status == WFC_OK && ruleset->sample == NULL) {
        status = wfc_gallery_create(checker, &gallery, NULL);
        status =
            status ? status : wfc_gallery_read(gallery, request, &picture, values, &output, NULL);
        status = status == WFC_GAVE_UP ? WFC_OK : status;
    }
    status =
        status ? status : wfc_check_output(checker, request, grid_of("a,b/a,z"), 5, &verdict, NULL);
    status = status ? status : wfc_oracle_solve(checker, request, 1000, values, &output, NULL);
    wfc_look *look = NULL;
    wfc_look_figures figures;
    status = status ? status : wfc_look_create(checker, &look, NULL);
    status = status ? status : wfc_look_add(look, request, grid_of("ab/ba"), NULL);
    status = status ? status : wfc_look_measure(look, NULL, &figures, NULL);
    wfc_look_destroy(look);
    wfc_verdict_destroy(verdict);
    wfc_gallery_destroy(gallery);
    wfc_checker_destroy(checker);
    return status;
}

static void fail_each_allocation(const wfc_ruleset *ruleset, const wfc_request *request) {
    for (size_t turn = 0;; turn++) {
        ration left = {turn, 0};
        const wfc_status status =
            use_everything(ruleset, request, &(wfc_allocator){rationed, &left});
        assert_int_equal(left.live, 0);
        if (left.until_failure <= turn) {
            assert_int_equal(status, WFC_OK);
            assert_true(turn > 0);
            return;
        }
        assert_int_equal(status, WFC_NO_MEMORY);
    }
}

static void tiles_survive_each_failed_allocation(void **state) {
    (void)state;
    const wfc_raster art = {.size = {1, 1, 1}, .values = (const uint32_t[]){0}};
    const wfc_tile tiles[] = {{.name = "a",
                               .variants = WFC_VARIANTS_ROTATE,
                               .body.links = {EAST | SOUTH},
                               .images = &art,
                               .image_count = 1},
                              {.name = "b",
                               .variants = WFC_VARIANTS_FLIP,
                               .body.sockets = {WFC_SOCKET("x", "y")},
                               .images = &art,
                               .image_count = 1}};
    const wfc_pair pair = {"b", "b", .origin = {0}};
    const wfc_count_demand count = {"a", 1, 4, 0};
    const wfc_spacing_demand spacing = {"b", 2};
    const wfc_side_demand side = {WFC_FACE_NEG_X, .tiles = "a"};
    const wfc_request request = {.grid.size = {2, 2, 1},
                                 .cells = grid_of("a_/__"),
                                 .sides = &side,
                                 .side_count = 1,
                                 .links.single_loop = true,
                                 .counts = &count,
                                 .count_count = 1,
                                 .spacings = &spacing,
                                 .spacing_count = 1};
    fail_each_allocation(&(wfc_ruleset){RULES(tiles), .forbid[0] = {true, &pair, 1}}, &request);
}

static void samples_survive_each_failed_allocation(void **state) {
    (void)state;
    for (uint32_t pattern = 1; pattern <= 2; pattern++) {
        const wfc_sample sample = {*grid_of("ab/ba"), .pattern = pattern, .symmetry = 8};
        fail_each_allocation(&(wfc_ruleset){.sample = &sample},
                             &(wfc_request){.grid.size = {2, 2, 1}});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_survive_each_failed_allocation),
        cmocka_unit_test(samples_survive_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, release_fixtures);
}
