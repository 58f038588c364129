/* Suite files. Their keys are the names of command-line options, and go through the same tables. */
#include "formats/syntax/node.h"
#include "run/suite.h"
#include "support/array.h"
#include "support/origin.h"
#include "support/suggest.h"

enum {
    FORMAT_VERSION = 1,
};

/* A value, or a list of them, as written. */
static wfc_words values_of(wfc_pool *pool, const wfc_node *node) {
    wfc_words words = {0};
    if (node != NULL && node->kind != WFC_NODE_ARRAY) {
        wfc_words_add(pool, &words, node->text);
        return words;
    }
    WFC_EACH_CHILD(item, node) {
        wfc_words_add(pool, &words, item->text);
    }
    return words;
}

static bool set_option(wfc_reader *in, wfc_option_group group, const char *name,
                       const wfc_node *node) {
    const wfc_words values = values_of(in->pool, node);
    const bool flag = node->kind == WFC_NODE_BOOLEAN;
    for (size_t i = 0; i < values.count && !(flag && wfc_same(node->text, "false")); i++) {
        wfc_error why;
        if (wfc_set_option(group, name, flag ? NULL : values.items[i], in->pool, &why) != WFC_OK) {
            return WFC_FAIL(in, node->line, "%s", why.message);
        }
    }
    return true;
}

/* Sets the options that `object` names. Its other keys must be among `own`. */
static bool read_options(wfc_reader *in, const wfc_node *object, wfc_words own,
                         const wfc_option_group *groups, size_t group_count) {
    wfc_words keys = {0};
    wfc_words_extend(in->pool, &keys, own);
    for (size_t i = 0; i < group_count; i++) {
        for (const wfc_option *option = groups[i].options; option->name != NULL; option++) {
            const wfc_node *node = wfc_node_child(object, option->name);
            if (node != NULL && !set_option(in, groups[i], option->name, node)) {
                return false;
            }
            wfc_words_add(in->pool, &keys, option->name);
        }
    }
    wfc_words_add(in->pool, &keys, NULL);
    return wfc_node_keys(in, object, keys.items);
}

static bool read_budgets(wfc_reader *in, const wfc_node *parent, double *budgets) {
    const wfc_node *object = wfc_node_child(parent, "budgets");
    const char *keys[WFC_BUDGETS + 1] = {0};
    memcpy(keys, wfc_budget_names, sizeof wfc_budget_names);
    bool good = wfc_node_keys(in, object, keys);
    for (size_t i = 0; i < WFC_BUDGETS && good; i++) {
        good = wfc_node_weight(in, wfc_node_child(object, keys[i]), &budgets[i]);
    }
    return good;
}

/* The files that a suite names are relative to it. */
static void anchor_paths(wfc_reader *in, wfc_problem_flags *flags) {
    flags->cells = wfc_reader_beside(in, flags->cells);
    flags->graph = wfc_reader_beside(in, flags->graph);
    for (size_t i = 0; i < flags->samples.count; i++) {
        flags->samples.items[i] = wfc_reader_beside(in, flags->samples.items[i]);
    }
    for (size_t i = 0; i < flags->weights.count; i++) {
        const char *text = flags->weights.items[i];
        const char *equals = strchr(text, '=');
        if (equals != NULL) {
            flags->weights.items[i] = wfc_textf(in->pool, "%.*s=%s", (int)(equals - text), text,
                                                wfc_reader_beside(in, equals + 1));
        }
    }
}

static wfc_words read_list(wfc_pool *pool, const wfc_node *object, const char *key) {
    const wfc_words words = values_of(pool, wfc_node_child(object, key));
    return wfc_list_words(pool, (wfc_text_list){words.items, words.count, 0});
}

static bool read_workload(wfc_reader *in, const wfc_node *root, const wfc_node *object,
                          wfc_suite *suite) {
    const wfc_node *rules = wfc_node_require(in, object, "rules");
    if (rules == NULL || !wfc_node_expect(in, rules, WFC_NODE_STRING)) {
        return false;
    }
    const char *name = wfc_node_text(object, "name");
    name = name ? name : rules->text;
    if (wfc_suite_find(suite, name) != NULL) {
        return WFC_FAIL(in, object->line, "two workloads are called \"%s\": set \"name\"", name);
    }
    wfc_workload *workload =
        wfc_suite_add(in->pool, suite, name, wfc_reader_beside(in, rules->text));
    workload->sizes = read_list(in->pool, object, "sizes");
    workload->variants = read_list(in->pool, object, "variants");
    const wfc_option_group groups[] = {wfc_problem_group(&workload->flags),
                                       wfc_drill_group(&workload->drill)};
    const wfc_words own = WFC_WORDS("name", "rules", "sizes", "variants", "counted", "budgets");
    if (!read_options(in, object, own, groups, 2) ||
        !wfc_node_whole(in, wfc_node_child(object, "counted"), 1, UINT32_MAX, &workload->counted)) {
        return false;
    }
    anchor_paths(in, &workload->flags);
    return read_budgets(in, root, workload->budgets) && read_budgets(in, object, workload->budgets);
}

static bool read_suite(wfc_reader *in, const wfc_node *root, wfc_suite *suite) {
    const wfc_node *workloads = wfc_node_require(in, root, "workloads");
    const wfc_node *version = wfc_node_require(in, root, "version");
    const wfc_option_group groups[] = {wfc_suite_group(&suite->flags),
                                       wfc_run_group(&suite->flags.run)};
    const wfc_words own = WFC_WORDS("version", "description", "workloads", "budgets");
    uint32_t number = 0;
    if (workloads == NULL || version == NULL ||
        !wfc_node_whole(in, version, FORMAT_VERSION, FORMAT_VERSION, &number) ||
        !wfc_node_expect(in, workloads, WFC_NODE_ARRAY) ||
        !read_options(in, root, own, groups, 2)) {
        return false;
    }
    WFC_EACH_CHILD(object, workloads) {
        if (!read_workload(in, root, object, suite)) {
            return false;
        }
    }
    return suite->count > 0 || WFC_FAIL(in, workloads->line, "the suite has no workloads");
}

static void add_job(wfc_pool *pool, wfc_suite *suite, const wfc_job *job) {
    const char *subset = job->options.subset;
    const char *name =
        wfc_textf(pool, "%s%s%s", job->name, subset ? " " : "", subset ? subset : "");
    if (wfc_suite_find(suite, name) != NULL) {
        name = wfc_textf(pool, "%s (job %zu)", name, suite->count + 1);
    }
    wfc_problem_flags *flags =
        &wfc_suite_add(pool, suite, name, wfc_textf(pool, "%s", job->rules))->flags;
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

static wfc_status read_job_list(wfc_pool *pool, const char *path, wfc_suite *suite,
                                wfc_error *error) {
    wfc_store *store = wfc_store_create();
    if (store == NULL) {
        return wfc_out_of_memory(error);
    }
    const wfc_job *jobs = NULL;
    size_t count = 0;
    wfc_status status = wfc_read_jobs(store, (wfc_input){.path = path}, &jobs, &count, error);
    for (size_t i = 0; status == WFC_OK && jobs != NULL && i < count; i++) {
        if (!jobs[i].limited) {
            add_job(pool, suite, &jobs[i]);
        }
    }
    wfc_store_destroy(store);
    if (status == WFC_OK && suite->count == 0) {
        status = WFC_REFUSE(error, "%s: not a job list with a job to time", path);
    }
    return status;
}

static wfc_status admit_built_in(const char *name, wfc_error *error) {
    static const char *const names[] = {"growth",   "gate",   "look",    "outside",
                                        "variants", "stages", "movement"};
    const size_t count = WFC_COUNT_OF(names);
    for (size_t i = 0; i < count; i++) {
        if (wfc_same(name, names[i])) {
            return WFC_OK;
        }
    }
    return WFC_REFUSE(error, "--suite: \"%s\" is not " WFC_BUILT_IN_SUITES " or a file%s", name,
                      wfc_suggest_among(name, names, count).text);
}

wfc_status wfc_suite_read(const wfc_scratch *scratch, const char *name, wfc_suite *suite,
                          wfc_error *error) {
    const char *path = name;
    if (wfc_path_has_extension(name, ".xml")) {
        return read_job_list(scratch->pool, path, suite, error);
    }
    if (strpbrk(name, "./") == NULL) {
        WFC_TRY(admit_built_in(name, error));
        path = wfc_scratch_path(scratch, wfc_textf(scratch->pool, "%s.json", name));
    }
    wfc_reader in;
    const wfc_node *root = wfc_reader_open(&in, scratch->pool, (wfc_input){.path = path}, error)
                               ? wfc_parse_json(&in)
                               : NULL;
    if (root != NULL) {
        read_suite(&in, root, suite);
    }
    return wfc_reader_close(&in);
}
