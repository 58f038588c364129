#include "fixtures.h"

#include "support/intern.h"

#define PIPE(label, ...)                                                                           \
    {                                                                                              \
        .name = (label), .weight = 1, .body.links = { __VA_ARGS__ }                                \
    }

static const wfc_tile pipe_tiles[] = {
    PIPE(".", 0),
    PIPE("r", EAST | SOUTH),
    PIPE("7", WEST | SOUTH),
    PIPE("L", EAST | NORTH),
    PIPE("J", WEST | NORTH),
    PIPE("-", EAST | WEST),
    PIPE("I", NORTH | SOUTH),
    PIPE("+", EAST | WEST | NORTH | SOUTH),
    PIPE("%", NORTH | SOUTH, EAST | WEST),
    PIPE("e", EAST),
    PIPE("w", WEST),
    PIPE("s", SOUTH),
    PIPE("n", NORTH),
};
const wfc_ruleset pipes = {RULES(pipe_tiles)};

static wfc_pool pool;
static wfc_verdict *latest;
static wfc_error error;

wfc_pool *fixture_pool(void) {
    if (pool.allocator.resize == NULL) {
        pool = wfc_pool_make(NULL);
    }
    return &pool;
}

int release_fixtures(void **state) {
    (void)state;
    wfc_verdict_destroy(latest);
    wfc_pool_release(&pool);
    return 0;
}

const wfc_raster *grid_of(const char *text) {
    wfc_interner names = {.pool = fixture_pool()};
    wfc_raster *raster = wfc_pool_zeroed(&pool, 1, sizeof *raster);
    uint32_t *values = wfc_pool_array(&pool, strlen(text) + 1, sizeof *values);
    const bool words = strchr(text, ',') != NULL;
    uint32_t cells = 0;
    uint32_t rows = 1;
    uint32_t layers = 1;
    for (bool more = true; more;) {
        const size_t length = words ? strcspn(text, ",/;") : 1;
        values[cells++] = wfc_intern(&names, text, *text == '_' ? 0 : length);
        text += length;
        more = *text != '\0';
        rows += *text == '/' || *text == ';';
        layers += *text == ';';
        text += more && strchr(",/;", *text) != NULL;
    }
    assert_int_equal(cells % rows, 0);
    *raster = (wfc_raster){.size = {cells / rows, rows / layers, layers},
                           .values = values,
                           .names = names.keys,
                           .name_count = names.count};
    return raster;
}

static wfc_status attempt(const wfc_ruleset *ruleset, wfc_request request, const char *text) {
    const wfc_raster *output = grid_of(text);
    request.grid.kind = ruleset->grid;
    memcpy(request.grid.size, output->size, sizeof output->size);
    wfc_verdict_destroy(latest);
    latest = NULL;
    error.message[0] = '\0';
    wfc_checker *checker = NULL;
    wfc_status status = wfc_checker_create(ruleset, NULL, &checker, &error);
    if (status == WFC_OK) {
        status = wfc_check_output(checker, &request, output, 10, &latest, &error);
    }
    wfc_checker_destroy(checker);
    return status;
}

const wfc_verdict *verdict_on(const wfc_ruleset *ruleset, wfc_request request, const char *text) {
    if (attempt(ruleset, request, text) != WFC_OK) {
        fail_msg("%s", error.message);
    }
    return latest;
}

const char *refusal(const wfc_ruleset *ruleset, wfc_request request, const char *text) {
    assert_int_equal(attempt(ruleset, request, text), WFC_INVALID);
    return error.message;
}

const char *first_message(const wfc_verdict *verdict) {
    return verdict->violation_count > 0 ? verdict->listed[0].message : "";
}

uint64_t only_failures(const wfc_verdict *verdict, wfc_check check) {
    return verdict->violation_count == verdict->failures[check] ? verdict->violation_count
                                                                : UINT64_MAX;
}
