/* mxgmn's job lists. Their defaults changed in August 2021, and their folders in July 2022. */
#include "formats/syntax/letter_case.h"
#include "formats/syntax/node.h"
#include "support/array.h"
#include "support/suggest.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

typedef struct layout {
    bool old_folders;
    bool old_defaults;
} layout;

enum {
    SAMPLE_SIZE = 48,
    TILED_SIZE = 24,
    OLD_TILED_SIZE = 10,
    OLD_PATTERN = 2,
    SCREENSHOTS = 2,
};

static bool is_tiled(const wfc_node *element) {
    return strcasecmp(element->name, "simpletiled") == 0;
}

static bool is_job(const wfc_node *node) {
    return node->kind == WFC_NODE_OBJECT &&
           (is_tiled(node) || strcasecmp(node->name, "overlapping") == 0);
}

static bool is_integer(const char *text) {
    return text[0] != '\0' && text[strspn(text, "-0123456789")] == '\0';
}

static const char *tileset_path(wfc_reader *reader, bool old_folders, const char *name) {
    return wfc_reader_beside(reader, old_folders
                                         ? wfc_reader_print(reader, "samples/%s/data.xml", name)
                                         : wfc_reader_print(reader, "tilesets/%s.xml", name));
}

static bool has_tileset(wfc_reader *reader, bool old_folders, const wfc_node *job) {
    const char *name = wfc_node_text(job, "name");
    const char *path = name && reader->loaded ? tileset_path(reader, old_folders, name) : NULL;
    return path && access(wfc_path_in_any_case(reader->pool, path), F_OK) == 0;
}

static bool takes_a_changed_default(const wfc_node *job) {
    return is_tiled(job) ? !wfc_node_child(job, "width") || !wfc_node_child(job, "height")
                         : !wfc_node_child(job, "N");
}

/* The folders are seen on the disk, and the defaults by attributes that only one age has. */
static layout find_layout(wfc_reader *reader, const wfc_node *root) {
    bool new_folders = false;
    bool old_folders = false;
    bool newer = false;
    bool older = false;
    bool numbered_ground = false; /* until May 2022 */
    const wfc_node *affected = NULL;
    WFC_EACH_CHILD(job, root) {
        if (!is_job(job)) {
            continue;
        }
        if (is_tiled(job) && !new_folders && !old_folders) {
            new_folders = has_tileset(reader, false, job);
            old_folders = !new_folders && has_tileset(reader, true, job);
        }
        const char *ground = wfc_node_text(job, "ground");
        numbered_ground |= ground && is_integer(ground);
        newer |= (ground && !is_integer(ground)) || wfc_node_child(job, "size") ||
                 wfc_node_child(job, "heuristic") || wfc_node_child(job, "blackBackground");
        older |= wfc_node_child(job, "black") != NULL;
        affected = !affected && takes_a_changed_default(job) ? job : affected;
    }
    old_folders |= !new_folders && (numbered_ground || older);
    if (old_folders && !newer && !older && affected) {
        WFC_WARN(reader, affected->line,
                 "this list was read with mxgmn's defaults from before August 2021, N=2 and "
                 "10x10 tiles; for N=3 and 24x24, give any job a \"size\"");
    }
    return (layout){old_folders, old_folders && !newer};
}

/* A pattern's number, or a flag that stands for the last pattern. */
static bool read_ground(wfc_reader *reader, const wfc_node *node, int32_t *ground) {
    double number = 0;
    bool last = false;
    if (!node || !is_integer(node->text)) {
        const bool read = wfc_node_flag(reader, node, &last);
        *ground = last ? -1 : 0;
        return read;
    }
    if (!wfc_node_number(reader, node, &number) || number < -WFC_MAX_TILES ||
        number > WFC_MAX_TILES) {
        return WFC_FAIL(reader, node->line, "ground: %s is not a pattern's number", node->text);
    }
    *ground = (int32_t)number;
    return true;
}

/* mxgmn takes a negative number for none. */
static bool read_optional(wfc_reader *reader, const wfc_node *node, bool *given, uint32_t *number) {
    *given = node && !(is_integer(node->text) && node->text[0] == '-');
    return !*given || wfc_node_whole(reader, node, 0, INT32_MAX, number);
}

static bool read_grid(wfc_reader *reader, const wfc_node *element, uint32_t size, wfc_grid *grid) {
    bool periodic = false;
    if (!wfc_node_whole(reader, wfc_node_child(element, "size"), 1, WFC_MAX_CELLS, &size) ||
        !wfc_node_flag(reader, wfc_node_child(element, "periodic"), &periodic)) {
        return false;
    }
    *grid = (wfc_grid){.size = {size, size, 1}, .periodic = {periodic, periodic}};
    return wfc_node_whole(reader, wfc_node_child(element, "width"), 1, WFC_MAX_CELLS,
                          &grid->size[0]) &&
           wfc_node_whole(reader, wfc_node_child(element, "height"), 1, WFC_MAX_CELLS,
                          &grid->size[1]);
}

static bool read_sample_options(wfc_reader *reader, const wfc_node *element,
                                wfc_read_options *options) {
    return wfc_node_whole(reader, wfc_node_child(element, "N"), 1, WFC_MAX_PATTERN,
                          &options->pattern) &&
           wfc_node_whole(reader, wfc_node_child(element, "symmetry"), 1, 8, &options->symmetry) &&
           wfc_node_flag(reader, wfc_node_child(element, "periodicInput"), &options->wrap) &&
           read_ground(reader, wfc_node_child(element, "ground"), &options->ground);
}

static bool read_run(wfc_reader *reader, const wfc_node *element, wfc_job *job) {
    static const char *const HEURISTICS[] = {"Entropy", "MRV", "Scanline", NULL};
    static const wfc_order ORDERS[] = {WFC_ORDER_ENTROPY, WFC_ORDER_MRV, WFC_ORDER_SCANLINE};
    uint32_t heuristic = 0;
    const bool read =
        wfc_node_choice(reader, wfc_node_child(element, "heuristic"), HEURISTICS, &heuristic) &&
        wfc_node_whole(reader, wfc_node_child(element, "screenshots"), 0, INT32_MAX,
                       &job->screenshots) &&
        read_optional(reader, wfc_node_child(element, "seed"), &job->seeded, &job->seed) &&
        read_optional(reader, wfc_node_child(element, "limit"), &job->limited, &job->limit) &&
        wfc_node_flag(reader, wfc_node_child(element, "textOutput"), &job->text_output) &&
        wfc_node_flag(reader, wfc_node_child(element, "black"), &job->black_background) &&
        wfc_node_flag(reader, wfc_node_child(element, "blackBackground"), &job->black_background);
    job->order = ORDERS[heuristic];
    return read;
}

static bool read_job(wfc_reader *reader, layout in, const wfc_node *element, wfc_job *job) {
    const wfc_node *name = wfc_node_require(reader, element, "name");
    if (!name) {
        return false;
    }
    const bool tiled = is_tiled(element);
    *job = (wfc_job){.name = name->text,
                     .options = wfc_default_read_options(),
                     .screenshots = SCREENSHOTS,
                     .origin = {reader->path, element->line}};
    job->options.pattern = in.old_defaults ? OLD_PATTERN : job->options.pattern;
    const uint32_t tiled_size = in.old_defaults ? OLD_TILED_SIZE : TILED_SIZE;
    job->options.subset = tiled ? wfc_node_text(element, "subset") : NULL;
    job->rules =
        tiled ? tileset_path(reader, in.old_folders, job->name)
              : wfc_reader_beside(reader, wfc_reader_print(reader, "samples/%s.png", job->name));
    if (job->rules && reader->loaded) {
        job->rules = wfc_path_in_any_case(reader->pool, job->rules);
    }
    const bool read = job->rules &&
                      read_grid(reader, element, tiled ? tiled_size : SAMPLE_SIZE, &job->grid) &&
                      (tiled || read_sample_options(reader, element, &job->options)) &&
                      read_run(reader, element, job);
    /* With the old defaults, a limit of 0 is none. */
    job->limited = job->limited && (!in.old_defaults || job->limit > 0);
    return read;
}

/* mxgmn ignores what it does not know, and forks add names, so only a near miss draws a warning. */
static void warn_of_misspelling(wfc_reader *reader, const wfc_node *node) {
    static const char *const NAMES[] = {
        "overlapping", "simpletiled",   "name",     "size",       "width",     "height",
        "periodic",    "periodicInput", "symmetry", "ground",     "heuristic", "screenshots",
        "seed",        "limit",         "subset",   "textOutput", "black",     "blackBackground"};
    for (size_t i = 0; i < WFC_COUNT_OF(NAMES); i++) {
        if (wfc_same_word(node->name, NAMES[i])) {
            return;
        }
    }
    const wfc_suggestion near = wfc_suggest_among(node->name, NAMES, WFC_COUNT_OF(NAMES));
    if (near.best) {
        WFC_WARN(reader, node->line, "\"%.200s\" was ignored%s", node->name, near.text);
    }
}

static const wfc_job *read_list(wfc_reader *reader, const wfc_node *root, size_t *count) {
    const layout in = find_layout(reader, root);
    wfc_job *jobs = wfc_reader_array(reader, root->count, sizeof *jobs);
    WFC_EACH_CHILD(node, jobs ? root : NULL) {
        warn_of_misspelling(reader, node);
        WFC_EACH_CHILD(attribute, node) {
            warn_of_misspelling(reader, attribute);
        }
        if (is_job(node) && !read_job(reader, in, node, &jobs[(*count)++])) {
            return NULL;
        }
    }
    if (*count == 0) {
        wfc_reader_report(reader, root->line, "the list has no <overlapping> or <simpletiled> job");
    }
    return reader->status == WFC_OK ? jobs : NULL;
}

wfc_status wfc_read_jobs(wfc_store *store, wfc_input input, const wfc_job **jobs, size_t *count,
                         wfc_error *error) {
    wfc_reader reader;
    const wfc_node *root =
        wfc_reader_open(&reader, &store->pool, input, error) ? wfc_parse_xml(&reader) : NULL;
    reader.store = store;
    const bool is_list =
        root && (strcasecmp(root->name, "samples") == 0 || wfc_node_element(root, "overlapping") ||
                 wfc_node_element(root, "simpletiled"));
    *count = 0;
    *jobs = is_list ? read_list(&reader, root, count) : NULL;
    return wfc_reader_close(&reader);
}
