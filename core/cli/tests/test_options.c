#include "cli/input.h"
#include "shell.h"
#include "support/array.h"

#include <string.h>

typedef struct parsed {
    wfc_problem_flags problem;
    wfc_options options;
    wfc_run_flags run;
    wfc_arguments arguments;
    wfc_error error;
    wfc_pool pool;
    char line[256];
} parsed;

static wfc_status parse(parsed *result, const char *line) {
    wfc_pool_release(&result->pool);
    *result = (parsed){.options = wfc_default_options(), .pool = wfc_pool_make(NULL)};
    snprintf(result->line, sizeof result->line, "program %s", line);
    char *argv[32] = {0};
    int argc = 0;
    for (char *word = strtok(result->line, " "); word != NULL; word = strtok(NULL, " ")) {
        argv[argc++] = word;
    }
    const wfc_option_group groups[] = {wfc_problem_group(&result->problem),
                                       wfc_solver_group(&result->options),
                                       wfc_run_group(&result->run)};
    const wfc_command command = {"program", "", "", groups, 3};
    return wfc_parse_arguments(&command, argc, argv, &result->pool, &result->arguments,
                               &result->error);
}

static void options_and_operands_come_in_any_order(void **state) {
    (void)state;
    parsed got = {0};
    assert_int_equal(parse(&got, "--seed 18446744073709551615 a --periodic --side -x=wall --json "
                                 "--order=mrv b --coverage .5 --side +x=sea --ground=-4 -- --c"),
                     WFC_RUNNING);
    assert_true(got.run.seed == UINT64_MAX);
    assert_int_equal(got.arguments.operands.count, 3);
    assert_string_equal(got.arguments.operands.items[1], "b");
    assert_string_equal(got.arguments.operands.items[2], "--c");
    assert_string_equal(got.problem.periodic, "all");
    assert_string_equal(got.problem.ground, "-4");
    assert_int_equal(got.problem.sides.count, 2);
    assert_string_equal(got.problem.sides.items[0], "-x=wall");
    assert_int_equal(got.options.order, WFC_ORDER_MRV);
    assert_true(got.arguments.json && got.problem.links.coverage == 0.5);
    wfc_pool_release(&got.pool);
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"--perodic", "did you mean --periodic?"},
        {"--single", "did you mean --single-loop?"},
        {"-seed 3", "did you mean --seed?"},
        {"--order entorpy", "did you mean \"entropy\"?"},
        {"--seed", "--seed needs a value"},
        {"--wrap-input=no", "--wrap-input takes no value"},
        {"--seed -1", "not a whole number"},
        {"--seed 18446744073709551616", "not a whole number"},
        {"--runs 0", "from 1 to"},
        {"--symmetry 9", "from 1 to 8"},
        {"--coverage 1.5", "from 0 to 1"},
        {"--coverage 0,5", "not a number"},
        {"--timeout nan", "not a number"},
    };
    parsed got = {0};
    for (size_t i = 0; i < WFC_COUNT_OF(cases); i++) {
        assert_int_equal(parse(&got, cases[i][0]), WFC_INVALID);
        if (strstr(got.error.message, cases[i][1]) == NULL) {
            fail_msg("%s: %s", cases[i][0], got.error.message);
        }
    }
    wfc_pool_release(&got.pool);
}

static void variant_names_read_back(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"auto", "auto"},
                                           {"mrv/bitset", "bitset/mrv"},
                                           {"order=scanline/textbook", "textbook/scanline"},
                                           {"entropy/repair/off/full", "full/repair/off"}};
    for (size_t i = 0; i < WFC_COUNT_OF(cases); i++) {
        wfc_options options = wfc_default_options();
        char name[WFC_VARIANT_NAME_SIZE];
        assert_int_equal(wfc_variant_parse(cases[i][0], &options, NULL), WFC_OK);
        wfc_variant_name(&options, name);
        assert_string_equal(name, cases[i][1]);
    }
    wfc_options options = wfc_default_options();
    wfc_error error;
    assert_int_equal(wfc_variant_parse("mrv/bitste", &options, &error), WFC_INVALID);
    assert_non_null(strstr(error.message, "did you mean \"bitset\"?"));
}

static void sizes_suit_the_grid(void **state) {
    (void)state;
    uint32_t size[WFC_AXES];
    assert_int_equal(wfc_parse_size("7", WFC_GRID_CUBE, size, NULL), WFC_OK);
    assert_memory_equal(size, ((uint32_t[]){7, 7, 7}), sizeof size);
    assert_int_equal(wfc_parse_size("3X2", WFC_GRID_HEX, size, NULL), WFC_OK);
    assert_memory_equal(size, ((uint32_t[]){3, 2, 1}), sizeof size);
    static const char *const bad[] = {"",     "4x",    "x4",      "0x4",         "4x-4",
                                      "4by4", "4x4x4", "1x1x1x1", "4294967297x1"};
    for (size_t i = 0; i < WFC_COUNT_OF(bad); i++) {
        assert_int_equal(wfc_parse_size(bad[i], WFC_GRID_SQUARE, size, NULL), WFC_INVALID);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_and_operands_come_in_any_order),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(variant_names_read_back),
        cmocka_unit_test(sizes_suit_the_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
