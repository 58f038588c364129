/* wfc_open's options, laid over those that were baked. */
#include "generator/state.h"
#include "support/array.h"
#include "support/origin.h"
#include "support/text.h"

#include <string.h>

/* Cuts the text into words in place, at white space outside quotes, and drops the quotes. */
static wfc_status split_words(char *text, const char **words, size_t *count, wfc_error *error) {
    char *end = text;
    char quote = '\0';
    bool within = false;
    for (; *text != '\0'; text++) {
        const bool parts = quote == '\0' && strchr(" \t\r\n", *text) != NULL;
        if (!parts && !within) {
            words[(*count)++] = end;
        }
        within = !parts;
        if (quote == '\0' && (*text == '"' || *text == '\'')) {
            quote = *text;
        } else if (*text == quote) {
            quote = '\0';
        } else if (parts) {
            *end++ = '\0';
        } else {
            *end++ = *text;
        }
    }
    *end = '\0';
    return quote == '\0' ? WFC_OK
                         : WFC_REFUSE(error, "the options have a %c that is never closed", quote);
}

static bool same_value(const char *a, const char *b) {
    return a == NULL || b == NULL ? a == b : strcmp(a, b) == 0;
}

static bool is_among(wfc_given wanted, bool any_value, const wfc_given *options, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(options[i].name, wanted.name) == 0 &&
            (any_value || same_value(options[i].value, wanted.value))) {
            return true;
        }
    }
    return false;
}

static wfc_status parse_settings(wfc_generator *generator, const char *options,
                                 wfc_problem_flags *flags) {
    wfc_pool *pool = &generator->pool;
    wfc_error *error = &generator->error;
    const wfc_baked *baked = &generator->baked;
    const wfc_option_group groups[2] = {wfc_problem_group(flags),
                                        wfc_solver_group(&generator->options)};
    char *text = wfc_textf(pool, "%s", options);
    const char **words = wfc_pool_array(pool, strlen(options), sizeof *words);
    if (text == NULL || words == NULL) {
        return wfc_out_of_memory(error);
    }
    size_t count = 0;
    wfc_given_list given = {0};
    wfc_text_list operands = {0};
    WFC_TRY(split_words(text, words, &count, error));
    WFC_TRY(wfc_parse_words(groups, WFC_COUNT_OF(groups), words, count, pool, &given, &operands,
                            error));
    if (operands.count > 0) {
        return WFC_REFUSE(error, "unexpected \"%s\" among the options", operands.items[0]);
    }
    for (size_t i = 0; i < given.count; i++) {
        const wfc_option *option = wfc_find_option(groups[0], given.items[i].name);
        if (option && option->shapes_rules &&
            !is_among(given.items[i], false, baked->options, baked->option_count)) {
            return WFC_REFUSE(
                error, "--%s takes effect as files are read; give it to wfc-solve with --bake",
                option->name);
        }
    }
    for (const wfc_given *option = baked->options;
         baked->option_count > 0 && option < baked->options + baked->option_count; option++) {
        if (!is_among(*option, true, given.items, given.count)) {
            const wfc_option_group group = groups[wfc_find_option(groups[0], option->name) == NULL];
            WFC_TRY(wfc_set_option(group, option->name, option->value, pool, error));
        }
    }
    return WFC_OK;
}

static wfc_status find_cells(void *context, const char *path, const wfc_request *request,
                             wfc_raster *cells, wfc_error *error) {
    const wfc_baked *baked = context;
    (void)request;
    if (baked->cells == NULL) {
        return WFC_REFUSE(error, "%s was not baked", path);
    }
    *cells = *baked->cells;
    return WFC_OK;
}

static wfc_status find_weights(void *context, const char *path, const wfc_request *request,
                               const float **factors, wfc_error *error) {
    const wfc_baked *baked = context;
    for (uint32_t i = 0; i < baked->weight_count; i++) {
        const wfc_baked_weights *weights = &baked->weights[i];
        if (strcmp(weights->path, path) == 0 &&
            memcmp(weights->size, request->grid.size, sizeof weights->size) == 0) {
            *factors = weights->factors;
            return WFC_OK;
        }
    }
    return WFC_REFUSE(error, "%s was not baked for a grid of this size", path);
}

wfc_status wfc_apply_settings(wfc_generator *generator, const char *options) {
    wfc_problem_flags flags = {0};
    wfc_sources sources = generator->baked.sources;
    sources.read_cells = find_cells;
    sources.read_weights = find_weights;
    sources.context = &generator->baked;
    generator->options = wfc_default_options();
    WFC_TRY(parse_settings(generator, options ? options : "", &flags));
    WFC_TRY(wfc_check_link_flags(sources.ruleset, &flags, &generator->error));
    return wfc_build_request(&sources, &flags, NULL, &generator->pool, &generator->request,
                             &generator->error);
}
