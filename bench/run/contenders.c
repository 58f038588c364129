#include "cli/jobs.h"
#include "host/outsider.h"
#include "run/suite.h"
#include "support/origin.h"
#include "support/suggest.h"

enum {
    MAX_MATRIX = 512,
};

static const char THREADS[] = "threads=";

static bool is_entered(const wfc_contenders *contenders, const char *name) {
    for (size_t i = 0; i < contenders->count; i++) {
        if (wfc_same(contenders->items[i].name, name)) {
            return true;
        }
    }
    return false;
}

static void enter(wfc_pool *pool, wfc_contenders *contenders, wfc_contender contender) {
    if (!is_entered(contenders, contender.name)) {
        WFC_APPEND(pool, contenders->items, contenders->count, contenders->capacity, contender);
    }
}

static wfc_status apply_word(const char *word, wfc_contender *contender, wfc_error *error) {
    if (strncmp(word, THREADS, strlen(THREADS)) != 0) {
        return wfc_variant_parse(word, &contender->options, error);
    }
    uint64_t threads = 0;
    if (!wfc_parse_number(word + strlen(THREADS), &threads) || threads < 1 ||
        threads > WFC_MAX_THREADS) {
        return WFC_REFUSE(error, "\"%s\": threads are from 1 to %d", word, WFC_MAX_THREADS);
    }
    contender->threads = (uint32_t)threads;
    return WFC_OK;
}

static wfc_status enter_variant(wfc_pool *pool, const char *text, wfc_contender contender,
                                wfc_contenders *contenders, wfc_error *error) {
    const wfc_words words = wfc_split(pool, text, "/");
    for (size_t i = 0; i < words.count; i++) {
        if (apply_word(words.items[i], &contender, error) != WFC_OK) {
            return WFC_INVALID;
        }
    }
    if (contender.options.variant == WFC_VARIANT_TEXTBOOK) {
        /* The textbook solver ignores other settings, which would only give it a second name. */
        wfc_options plain = wfc_default_options();
        plain.variant = WFC_VARIANT_TEXTBOOK;
        plain.order = contender.options.order;
        plain.budget = contender.options.budget;
        contender.options = plain;
    }
    if (!wfc_simd_available(contender.options.simd)) {
        return WFC_REFUSE(error, "variant \"%s\": this machine cannot run that SIMD level", text);
    }
    char words_of_name[WFC_VARIANT_NAME_SIZE];
    wfc_variant_name(&contender.options, words_of_name);
    const char *name = wfc_plain_variant_name(pool, words_of_name);
    contender.name =
        contender.threads > 1 ? wfc_textf(pool, "%s/%s%u", name, THREADS, contender.threads) : name;
    enter(pool, contenders, contender);
    return WFC_OK;
}

/* Every value that this machine can run of the setting `name->word`. None if there is no such. */
static wfc_words all_values(wfc_pool *pool, wfc_suggestion *name) {
    wfc_options unused = wfc_default_options();
    const wfc_option *option = wfc_solver_group(&unused).options;
    for (; option->name != NULL; option++) {
        if (option->type != WFC_OPTION_SETTING) {
            continue;
        }
        if (wfc_same(option->name, name->word)) {
            break;
        }
        wfc_suggest(name, option->name);
    }
    wfc_words values = {0};
    for (uint32_t i = 0; option->name && wfc_setting_name(option->setting, i) != NULL; i++) {
        if (option->setting != WFC_SETTING_SIMD || wfc_simd_available(i)) {
            wfc_words_add(pool, &values, wfc_setting_name(option->setting, i));
        }
    }
    return values;
}

/* Multiplies the matrix by one axis. */
static wfc_status vary(wfc_pool *pool, const char *axis, wfc_words *matrix, wfc_error *error) {
    const char *equals = strchr(axis, '=');
    const char *setting = wfc_textf(pool, "%.*s", (int)strcspn(axis, "="), axis);
    wfc_suggestion near = {.word = setting};
    const wfc_words values = equals ? wfc_split(pool, equals + 1, ", ") : all_values(pool, &near);
    if (values.count == 0) {
        return WFC_REFUSE(error,
                          "cannot vary \"%s\": name a setting, such as order, or give values, as "
                          "in threads=1,2%s",
                          axis, near.text);
    }
    if (values.count * matrix->count > MAX_MATRIX) {
        return WFC_REFUSE(error, "the matrix has more than %d variants", MAX_MATRIX);
    }
    wfc_words product = {0};
    for (size_t i = 0; i < matrix->count * values.count; i++) {
        wfc_words_add(pool, &product,
                      wfc_textf(pool, "%s/%s=%s", matrix->items[i / values.count], setting,
                                values.items[i % values.count]));
    }
    *matrix = product;
    return WFC_OK;
}

static wfc_status enter_outsider(wfc_pool *pool, const char *text, wfc_contenders *contenders,
                                 wfc_error *error) {
    wfc_outsider solver;
    WFC_TRY(wfc_parse_outsider(pool, text, &solver, error));
    if (is_entered(contenders, solver.name)) {
        return WFC_REFUSE(error, "two solvers are called \"%s\"", solver.name);
    }
    enter(pool, contenders, (wfc_contender){solver.name, .threads = 1, .command = solver.command});
    return WFC_OK;
}

static wfc_status put_first(wfc_contenders *contenders, const char *name, wfc_error *error) {
    wfc_suggestion near = {.word = name};
    for (size_t i = 0; i < contenders->count; i++) {
        const wfc_contender found = contenders->items[i];
        if (wfc_same(found.name, name)) {
            memmove(contenders->items + 1, contenders->items, i * sizeof found);
            contenders->items[0] = found;
            return WFC_OK;
        }
        wfc_suggest(&near, found.name);
    }
    return WFC_REFUSE(error, "--baseline: no variant or solver is called \"%s\"%s", name,
                      near.text);
}

wfc_status wfc_make_contenders(wfc_pool *pool, wfc_words names, const wfc_options *base,
                               const wfc_suite_flags *flags, wfc_contenders *contenders,
                               wfc_error *error) {
    *contenders = (wfc_contenders){0};
    wfc_status status = WFC_OK;
    wfc_words matrix = {0};
    wfc_words_add(pool, &matrix, "");
    for (size_t i = 0; i < flags->vary.count && status == WFC_OK; i++) {
        status = vary(pool, flags->vary.items[i], &matrix, error);
    }
    wfc_words all = {0};
    wfc_words_extend(pool, &all, names);
    wfc_words_extend(pool, &all, flags->vary.count > 0 ? matrix : (wfc_words){0});
    const wfc_contender start = {.options = *base,
                                 .threads = flags->run.threads > 1 ? flags->run.threads : 1};
    for (size_t i = 0; i < all.count && status == WFC_OK; i++) {
        if (!wfc_same(all.items[i], "none")) {
            status = enter_variant(pool, all.items[i], start, contenders, error);
        }
    }
    for (size_t i = 0; i < flags->solvers.count && status == WFC_OK; i++) {
        status = enter_outsider(pool, flags->solvers.items[i], contenders, error);
    }
    WFC_TRY(status);
    if (contenders->count == 0) {
        return WFC_REFUSE(error, "--variants none needs --solver");
    }
    if (flags->baseline != NULL) {
        WFC_TRY(put_first(contenders, flags->baseline, error));
    }
    if (flags->control) {
        wfc_contender control = contenders->items[0];
        control.name = "control";
        enter(pool, contenders, control);
    }
    return WFC_OK;
}
