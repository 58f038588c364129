/* Fails each allocation of a case in turn. Each run must end in a clean error or the right answer,
 * no leak, and a solver that works again after a reset. */
#include "cli/tests/shell.h"

#include "cases/generate.h"
#include "oracles/examine.h"

static void fail_each_allocation(json_t *root, uint32_t allocations) {
    assert_true(allocations > 0);
    for (uint32_t failing = 1; failing <= allocations; failing++) {
        wfc_case_outcome outcome;
        wfc_put_number(root, "failing_allocation", failing);
        wfc_examine(root, &outcome);
        if (outcome.finding != WFC_FINDING_NONE) {
            fail_msg("%s\nin %s", outcome.detail.message, json_dumps(root, 0));
        }
        assert_true(failing > 1 || wfc_has_trait(&outcome, WFC_TRAIT_NO_MEMORY));
    }
}

/* The first quick case to show each trait, so that the choice follows the generator. */
static void every_allocation_may_fail(void **state) {
    (void)state;
    uint32_t wanted = 1U << WFC_TRAIT_SEARCHED | 1U << WFC_TRAIT_REPAIRED | 1U << WFC_TRAIT_MENDED |
                      1U << WFC_TRAIT_EDITED | 1U << WFC_TRAIT_RESTORED | 1U << WFC_TRAIT_SAMPLE |
                      1U << (WFC_TRAIT_GRID + WFC_GRID_GRAPH);
    const uint32_t slow = 1U << WFC_TRAIT_GAVE_UP | 1U << WFC_TRAIT_ROOMY | 1U << WFC_TRAIT_OVER_64;
    for (uint64_t seed = 0; wanted != 0 && seed < 2000; seed++) {
        json_t *root = wfc_generate_case(wfc_choices_seeded(seed), WFC_FOCUS_ALL);
        wfc_case_outcome outcome;
        json_object_del(root, "failing_allocation");
        wfc_examine(root, &outcome);
        if ((outcome.traits & wanted) != 0 && (outcome.traits & slow) == 0) {
            wanted &= ~outcome.traits;
            fail_each_allocation(root, outcome.allocations);
        }
        json_decref(root);
    }
    assert_int_equal(wanted, 0);
}

static void so_may_those_of_each_later_method(void **state) {
    (void)state;
    json_t *root =
        json_loads("{\"version\": 1, \"budget\": 20000, \"problem\": {\"size\": [3, 3]},"
                   " \"rules\": {\"grid\": \"square\", \"tiles\": [{\"name\": \"t0\"},"
                   " {\"name\": \"t1\", \"links\": [\"+x+y\"], \"variants\": \"rotate\"}]}}",
                   0, NULL);
    for (uint32_t i = 0; i < 10; i++) {
        wfc_case_outcome outcome;
        wfc_put(json_object_get(root, "problem"), "connected", json_boolean(i % 2));
        wfc_put_number(root, "stalls", i / 2);
        json_object_del(root, "failing_allocation");
        wfc_examine(root, &outcome);
        assert_true(wfc_has_trait(&outcome, WFC_TRAIT_SOLVED));
        fail_each_allocation(root, outcome.allocations);
    }
    json_decref(root);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_allocation_may_fail),
                                       cmocka_unit_test(so_may_those_of_each_later_method)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
