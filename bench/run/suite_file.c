/* Suite files. Their keys are the names of command-line options, and go through the same tables. */
#include "run/suite.h"
#include "support/error.h"
#include "support/suggest.h"

#include <wfckit/formats.h>

enum {
    FORMAT_VERSION = 1,
};

typedef struct suite_reader {
    wfc_pool *pool;
    const char *path;
    wfc_suite *suite;
    wfc_error *error;
} suite_reader;

/* A value, or a list of them, as text. Anything but a string is taken as JSON spells it. */
static wfc_words values_of(wfc_pool *pool, const json_t *value) {
    wfc_words words = {0};
    const size_t count = json_is_array(value) ? json_array_size(value) : 1;
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_is_array(value) ? json_array_get(value, i) : value;
        const size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(15);
        const size_t size = json_dumpb(item, NULL, 0, flags);
        char *spelt = wfc_pool_zeroed(pool, size + 1, 1);
        json_dumpb(item, spelt, size, flags);
        wfc_words_add(pool, &words,
                      json_is_string(item) ? wfc_textf(pool, "%s", json_string_value(item))
                                           : spelt);
    }
    return words;
}

static const wfc_option_group *group_with(const wfc_option_group *groups, size_t count,
                                          wfc_suggestion *key) {
    for (size_t i = 0; i < count; i++) {
        for (const wfc_option *option = groups[i].options; option->name != NULL; option++) {
            if (wfc_same(option->name, key->word)) {
                return &groups[i];
            }
            wfc_suggest(key, option->name);
        }
    }
    return NULL;
}

/* Sets an option from each key of `object` that is not among `own`, which the caller reads. */
static wfc_status read_options(const suite_reader *in, json_t *object, wfc_words own,
                               const wfc_option_group *groups, size_t group_count) {
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach(object, key, value) {
        wfc_suggestion near = wfc_suggest_among(key, own.items, own.count);
        if (near.best != NULL && wfc_same(near.best, key)) {
            continue;
        }
        const wfc_option_group *group = group_with(groups, group_count, &near);
        if (group == NULL) {
            return WFC_REFUSE(in->error, "unknown key \"%s\"%s", key, near.text);
        }
        const wfc_words values = values_of(in->pool, value);
        for (size_t i = 0; i < values.count && !json_is_false(value); i++) {
            const char *text = json_is_true(value) ? NULL : values.items[i];
            if (wfc_set_option(*group, key, text, in->pool, in->error) != WFC_OK) {
                return WFC_INVALID;
            }
        }
    }
    return WFC_OK;
}

static wfc_status read_budgets(const suite_reader *in, json_t *object, double *budgets) {
    if (object != NULL && !json_is_object(object)) {
        return WFC_REFUSE(in->error, "\"budgets\" must be an object");
    }
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach(object, key, value) {
        size_t budget = 0;
        while (budget < WFC_BUDGETS && !wfc_same(key, wfc_budget_names[budget])) {
            budget++;
        }
        if (budget == WFC_BUDGETS) {
            const wfc_suggestion near = wfc_suggest_among(key, wfc_budget_names, WFC_BUDGETS);
            return WFC_REFUSE(in->error, "unknown budget \"%s\"%s", key, near.text);
        }
        if (!json_is_number(value) || json_number_value(value) < 0) {
            return WFC_REFUSE(in->error, "budget \"%s\" must be a number, 0 or more", key);
        }
        budgets[budget] = json_number_value(value);
    }
    return WFC_OK;
}

/* The files that a suite names are relative to it. */
static void anchor_paths(const suite_reader *in, wfc_problem_flags *flags) {
    flags->cells = flags->cells ? wfc_path_beside(in->pool, in->path, flags->cells) : NULL;
    flags->graph = flags->graph ? wfc_path_beside(in->pool, in->path, flags->graph) : NULL;
    for (size_t i = 0; i < flags->weights.count; i++) {
        const char *text = flags->weights.items[i];
        const char *equals = strchr(text, '=');
        if (equals != NULL) {
            flags->weights.items[i] = wfc_textf(in->pool, "%.*s=%s", (int)(equals - text), text,
                                                wfc_path_beside(in->pool, in->path, equals + 1));
        }
    }
}

static wfc_words read_list(const suite_reader *in, const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    const wfc_words words = value ? values_of(in->pool, value) : (wfc_words){0};
    return wfc_list_words(in->pool, (wfc_text_list){words.items, words.count, 0});
}

static wfc_status read_workload(const suite_reader *in, json_t *object, json_t *shared_budgets) {
    const char *rules = json_string_value(json_object_get(object, "rules"));
    if (rules == NULL) {
        return WFC_REFUSE(in->error, "\"rules\" must give the path of a ruleset");
    }
    const char *name = json_string_value(json_object_get(object, "name"));
    name = wfc_textf(in->pool, "%s", name ? name : rules);
    if (wfc_suite_find(in->suite, name) != NULL) {
        return WFC_REFUSE(in->error, "\"%s\" is in the suite already: give this one a \"name\"",
                          name);
    }
    wfc_workload *workload =
        wfc_suite_add(in->pool, in->suite, name, wfc_path_beside(in->pool, in->path, rules));
    workload->sizes = read_list(in, object, "sizes");
    workload->variants = read_list(in, object, "variants");
    const wfc_option_group problem = wfc_problem_group(&workload->flags);
    const wfc_words own = WFC_WORDS("name", "rules", "sizes", "variants", "budgets");
    if (read_options(in, object, own, &problem, 1) != WFC_OK ||
        read_budgets(in, shared_budgets, workload->budgets) != WFC_OK) {
        return WFC_INVALID;
    }
    anchor_paths(in, &workload->flags);
    return read_budgets(in, json_object_get(object, "budgets"), workload->budgets);
}

/* Says where the fault that is already in the error lies. */
static wfc_status locate(const suite_reader *in, const char *place) {
    const wfc_error cause = *in->error;
    return WFC_REFUSE(in->error, "%s: %s%s", in->path, place, cause.message);
}

static wfc_status read_suite(const suite_reader *in, json_t *root) {
    const json_t *workloads = json_object_get(root, "workloads");
    if (json_integer_value(json_object_get(root, "version")) != FORMAT_VERSION ||
        json_array_size(workloads) == 0) {
        return WFC_REFUSE(in->error,
                          "%s: a suite needs \"version\": %d and a list of \"workloads\"", in->path,
                          FORMAT_VERSION);
    }
    const wfc_option_group groups[] = {wfc_suite_group(&in->suite->flags),
                                       wfc_run_group(&in->suite->flags.run)};
    const wfc_words own = WFC_WORDS("version", "description", "workloads", "budgets");
    if (read_options(in, root, own, groups, 2) != WFC_OK) {
        return locate(in, "");
    }
    for (size_t i = 0; i < json_array_size(workloads); i++) {
        if (read_workload(in, json_array_get(workloads, i), json_object_get(root, "budgets")) !=
            WFC_OK) {
            return locate(in, wfc_textf(in->pool, "workload %zu: ", i + 1));
        }
    }
    return WFC_OK;
}

static void add_job(const suite_reader *in, const wfc_job *job) {
    wfc_pool *pool = in->pool;
    const char *subset = job->options.subset;
    const char *name =
        wfc_textf(pool, "%s%s%s", job->name, subset ? " " : "", subset ? subset : "");
    if (wfc_suite_find(in->suite, name) != NULL) {
        name = wfc_textf(pool, "%s (job %zu)", name, in->suite->count + 1);
    }
    wfc_problem_flags *flags =
        &wfc_suite_add(pool, in->suite, name, wfc_textf(pool, "%s", job->rules))->flags;
    flags->size = wfc_textf(pool, "%ux%u", job->grid.size[0], job->grid.size[1]);
    flags->periodic = job->grid.periodic[0] ? "xy" : NULL;
    flags->subset = subset ? wfc_textf(pool, "%s", subset) : NULL;
    if (wfc_path_has_extension(job->rules, ".png")) {
        flags->pattern = job->options.pattern;
        flags->symmetry = job->options.symmetry;
        flags->no_wrap_input = !job->options.wrap;
        flags->ground = job->options.ground ? wfc_textf(pool, "%d", job->options.ground) : NULL;
    }
}

static wfc_status read_job_list(const suite_reader *in) {
    wfc_store *store = wfc_store_create();
    if (store == NULL) {
        return wfc_out_of_memory(in->error);
    }
    const wfc_job *jobs = NULL;
    size_t count = 0;
    wfc_status status =
        wfc_read_jobs(store, (wfc_input){.path = in->path}, &jobs, &count, in->error);
    for (size_t i = 0; status == WFC_OK && jobs != NULL && i < count; i++) {
        if (!jobs[i].limited) {
            add_job(in, &jobs[i]);
        }
    }
    wfc_store_destroy(store);
    if (status == WFC_OK && in->suite->count == 0) {
        status = WFC_REFUSE(in->error, "%s: not a job list with a job to time", in->path);
    }
    return status;
}

wfc_status wfc_suite_read(const wfc_scratch *scratch, const char *name, wfc_suite *suite,
                          wfc_error *error) {
    suite_reader in = {scratch->pool, name, suite, error};
    if (wfc_path_has_extension(name, ".xml")) {
        return read_job_list(&in);
    }
    if (wfc_same(name, "growth") || wfc_same(name, "gate") || wfc_same(name, "variants")) {
        in.path = wfc_scratch_path(scratch, wfc_textf(scratch->pool, "%s.json", name));
    } else if (strpbrk(name, "./") == NULL) {
        return WFC_REFUSE(error, "no suite \"%s\": give growth, gate, variants or a file", name);
    }
    json_t *root = wfc_load_json(in.path, error);
    const wfc_status status = root ? read_suite(&in, root) : WFC_INVALID;
    json_decref(root);
    return status;
}
