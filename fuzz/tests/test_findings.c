/* What happens to a finding: it is caught, shrunk and saved. */
#include "cli/tests/shell.h"

#include "cases/generate.h"
#include "cases/shrink.h"
#include "oracles/finding.h"
#include "oracles/isolate.h"

#include <signal.h>
#include <unistd.h>

static bool is_searched(void *context, json_t *root) {
    (void)context;
    wfc_case_outcome outcome;
    wfc_examine(root, &outcome);
    return wfc_has_trait(&outcome, WFC_TRAIT_SEARCHED);
}

/* A trait stands in for a finding. An odd ring of two tiles that must alternate is the least case
 * that takes a search to refute. */
static void shrinking_keeps_the_kind_and_drops_the_rest(void **state) {
    (void)state;
    put("case.json",
        "{'version': 1, 'seed': 77, 'budget': 5000, 'options': {'recovery': 'backtrack', 'order': "
        "'mrv'},"
        "'rules': {'tiles': [{'name': 'a', 'weight': 3}, {'name': 'b'}, {'name': 'c'}],"
        "'allow': {'+x': [['a', 'b'], ['c', 'a'], ['b', 'a']]}},"
        "'problem': {'size': [5, 3], 'periodic': ['x', 'y']},"
        "'calls': [{'call': 'snapshot'}, {'call': 'run'}]}");
    json_t *root = json_load_file("case.json", 0, NULL);
    assert_true(is_searched(NULL, root));
    wfc_shrink(root, is_searched, NULL, 1000);
    assert_true(is_searched(NULL, root));
    const json_t *rules = json_object_get(root, "rules");
    assert_int_equal(json_array_size(json_object_get(rules, "tiles")), 2);
    assert_int_equal(json_object_size(root), 5);
    assert_int_equal(json_object_size(json_object_get(root, "options")), 1);
    assert_null(json_object_get(root, "calls"));
    json_decref(root);
}

static void a_saved_case_reads_back_the_same(void **state) {
    (void)state;
    const wfc_case_outcome outcome = {.finding = WFC_FINDING_EDIT, .detail = {"a \"detail\""}};
    for (uint64_t seed = 0; seed < 40; seed++) {
        json_t *root = wfc_generate_case(wfc_choices_seeded(seed), WFC_FOCUS_ALL);
        assert_int_equal(wfc_save_finding("case.json", root, &outcome, NULL), WFC_OK);
        json_t *read = json_load_file("case.json", 0, NULL);
        assert_true(json_equal(root, read));
        json_decref(read);
        json_decref(root);
    }
    assert_contains("case.json", "\"finding\": \"edit: a \\\"detail\\\"\"");
}

/* SIGKILL, so that Valgrind does not go on to list the dying child's memory. */
static json_t *die_at_the_second(void *context, size_t index) {
    (void)context;
    if (index == 1) {
        raise(SIGKILL);
    }
    return json_pack("{si si s{s[{ss}]}}", "version", 1, "budget", 99, "rules", "tiles", "name",
                     "a");
}

static void a_crash_is_a_finding_and_the_rest_go_on(void **state) {
    (void)state;
    wfc_case_outcome outcomes[3];
    const wfc_case_batch batch = {die_at_the_second, NULL, 3, false, WFC_HANG_MILLISECONDS, NULL};
    assert_int_equal(wfc_examine_apart(&batch, outcomes, NULL), WFC_OK);
    assert_true(wfc_has_trait(&outcomes[0], WFC_TRAIT_SOLVED));
    assert_int_equal(outcomes[1].finding, WFC_FINDING_CRASH);
    assert_true(wfc_has_trait(&outcomes[2], WFC_TRAIT_SOLVED));
}

/* The first waits for ever, as in a deadlock, and the second spins. */
static json_t *never_end(void *context, size_t index) {
    for (const volatile bool *stuck = context; *stuck;) {
        if (index == 0) {
            pause();
        }
    }
    return NULL;
}

static void a_case_hangs_whether_it_waits_or_spins(void **state) {
    (void)state;
    bool stuck = true;
    wfc_case_outcome outcomes[2];
    const wfc_case_batch batch = {never_end, &stuck, 2, false, 100, NULL};
    assert_int_equal(wfc_examine_apart(&batch, outcomes, NULL), WFC_OK);
    assert_int_equal(outcomes[0].finding, WFC_FINDING_HANG);
    assert_int_equal(outcomes[1].finding, WFC_FINDING_HANG);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(shrinking_keeps_the_kind_and_drops_the_rest),
        SCRATCH_TEST(a_saved_case_reads_back_the_same),
        cmocka_unit_test(a_crash_is_a_finding_and_the_rest_go_on),
        cmocka_unit_test(a_case_hangs_whether_it_waits_or_spins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
