/* What a JSON ruleset imports: a tileset to add to, or a sample to tag. */
#include "formats/rulesets/samples.h"
#include "formats/rulesets/wang.h"
#include "rules/catalogue.h"

#include <string.h>

/* `keys` ends with NULL. */
static bool lacks_keys(wfc_reader *reader, const wfc_node *root, const char *const *keys,
                       const char *why) {
    for (; *keys; keys++) {
        const wfc_node *node = wfc_node_child(root, *keys);
        if (node) {
            return WFC_FAIL(reader, node->line, "\"%s\" is %s", *keys, why);
        }
    }
    return true;
}

/* Each key holds unless the caller gave that option. */
static bool read_settings(wfc_reader *reader, const wfc_node *root, wfc_read_options *options) {
    const wfc_node *subset = wfc_node_child(root, "subset");
    const wfc_node *pattern = wfc_node_child(root, "pattern");
    const wfc_node *symmetry = wfc_node_child(root, "symmetry");
    const wfc_node *wrap = wfc_node_child(root, "wrap");
    wfc_read_options own = *options;
    if (!wfc_node_expect(reader, subset, WFC_NODE_STRING) ||
        !wfc_node_whole(reader, pattern, 1, WFC_MAX_PATTERN, &own.pattern) ||
        !wfc_node_whole(reader, symmetry, 1, WFC_SQUARE_ORIENTATIONS, &own.symmetry) ||
        !wfc_node_flag(reader, wrap, &own.wrap)) {
        return false;
    }
    options->subset = options->subset || !subset ? options->subset : subset->text;
    if (pattern && !options->pattern_given) {
        options->pattern = own.pattern;
        options->pattern_given = true;
    }
    if (symmetry && !options->symmetry_given) {
        options->symmetry = own.symmetry;
        options->symmetry_given = true;
    }
    if (wrap && options->wrap && !options->wrap_given) {
        options->wrap = options->wrap_given = own.wrap;
    }
    return true;
}

static void parse_file(wfc_reader *file, wfc_document *document) {
    const char *subset = document->art->options.subset;
    if (wfc_may_be_tiled(file->path)) {
        wfc_parse_tiled(file, wfc_parse_tiled_tree(file), document);
    } else if (wfc_path_has_extension(file->path, ".xml")) {
        const wfc_node *tree = wfc_parse_xml(file);
        if (tree) {
            wfc_parse_mxgmn(file, tree, subset, document);
        }
    } else if (subset) {
        wfc_reader_report(file, 0, "a sample has no subsets");
    } else {
        wfc_parse_sample(file, document);
    }
}

static bool read_file(wfc_reader *reader, const wfc_node *import, wfc_document *document) {
    const bool sample = wfc_is_sample_path(import->text);
    if (!sample &&
        (document->ruleset.grid != WFC_GRID_SQUARE ||
         (!wfc_may_be_tiled(import->text) && !wfc_path_has_extension(import->text, ".xml")))) {
        return WFC_FAIL(
            reader, import->line,
            "import: expected an mxgmn .xml or a Tiled tileset, on a square grid; or a sample");
    }
    const char *path = wfc_reader_beside(reader, import->text);
    if (!path) {
        return false;
    }
    /* The ground is one of the patterns, so it must wait until the forbidden ones are known. */
    wfc_read_options *options = &document->art->options;
    const bool find_ground = options->find_ground;
    wfc_reader file;
    options->find_ground = false;
    if (wfc_reader_open_named(&file, &document->art->folder, path, reader->error)) {
        parse_file(&file, document);
    }
    options->find_ground = find_ground;
    return wfc_reader_nested(reader, wfc_reader_close(&file),
                             (wfc_origin){reader->path, import->line});
}

bool wfc_parse_import(wfc_reader *reader, const wfc_node *root, wfc_document *document) {
    static const char *const FOR_SAMPLES[] = {"pattern", "symmetry", "wrap", NULL};
    static const char *const FOR_TILES[] = {"allow", "pixel_sockets", "cell", "tolerance", NULL};
    const wfc_node *import = wfc_node_child(root, "import");
    const wfc_node *grid = wfc_node_child(root, "grid");
    const wfc_grid_kind stated = document->ruleset.grid;
    if (!wfc_node_expect(reader, import, WFC_NODE_STRING) ||
        !read_settings(reader, root, &document->art->options) ||
        (import && !read_file(reader, import, document))) {
        return false;
    }
    if (!import && document->art->options.subset) {
        const wfc_node *subset = wfc_node_child(root, "subset");
        return WFC_FAIL(reader, subset ? subset->line : 0,
                        "only a ruleset with an \"import\" has subsets");
    }
    if (!document->ruleset.sample) {
        return lacks_keys(reader, root, FOR_SAMPLES, "for a ruleset that imports a sample");
    }
    if (grid && stated != document->ruleset.grid) {
        return WFC_FAIL(reader, grid->line, "grid: the imported sample is for a %s",
                        document->ruleset.grid == WFC_GRID_CUBE ? "cube" : "square");
    }
    return lacks_keys(reader, root, FOR_TILES, "for tiles, and this ruleset imports a sample");
}

typedef struct tagger {
    wfc_reader *reader;
    wfc_sample *sample;
    const wfc_interner *names;
    const wfc_tag_list *imported; /* the tags that the sample came with, or NULL */
    wfc_tag_list *tags;
    uint32_t *colours; /* for an image */
} tagger;

static bool add_tags(wfc_reader *reader, wfc_tag_list more, wfc_tag_list *list) {
    const char **tags = wfc_reader_array(reader, (size_t)list->count + more.count, sizeof *tags);
    for (uint32_t i = 0; tags && i < list->count + more.count; i++) {
        tags[i] = i < list->count ? list->tags[i] : more.tags[i - list->count];
    }
    *list = (wfc_tag_list){tags, tags ? list->count + more.count : 0};
    return tags != NULL;
}

/* A cell of a map goes by its tiles' ids, classes and terrains too. */
static bool tag_name(const tagger *self, const wfc_node *name, wfc_tag_list tags) {
    const uint32_t own = wfc_intern_find(self->names, name->text, strlen(name->text));
    if (own != WFC_NO_KEY && name->text[0] != '\0') {
        return add_tags(self->reader, tags, &self->tags[own]);
    }
    bool known = false;
    for (uint32_t value = 0; self->imported && value < self->names->count; value++) {
        bool meant = false;
        for (uint32_t i = 0; i < self->imported[value].count; i++) {
            meant |= strcmp(self->imported[value].tags[i], name->text) == 0;
        }
        known |= meant && add_tags(self->reader, tags, &self->tags[value]);
    }
    if (!known && self->reader->status == WFC_OK) {
        wfc_reader_unknown(self->reader, name->line, "imported tile", name->text, self->names->keys,
                           self->names->count);
    }
    return self->reader->status == WFC_OK;
}

static bool tag_colour(const tagger *self, const wfc_node *name, wfc_tag_list tags) {
    const uint32_t number = self->sample->tagged_colour_count++;
    wfc_error why;
    self->tags[number] = tags;
    return wfc_find_value(self->sample, name->text, strlen(name->text), &self->colours[number],
                          &why) == WFC_OK ||
           WFC_FAIL(self->reader, name->line, "%s", why.message);
}

static bool read_item(const tagger *self, const wfc_node *item) {
    static const char *const KEYS[] = {"name", "tags", "description", NULL};
    wfc_reader *reader = self->reader;
    const wfc_node *name =
        wfc_node_keys(reader, item, KEYS) ? wfc_node_require(reader, item, "name") : NULL;
    const wfc_node *list = name ? wfc_node_require(reader, item, "tags") : NULL;
    wfc_tile tagged = {0};
    return list && wfc_node_expect(reader, name, WFC_NODE_STRING) &&
           wfc_parse_tags(reader, list, &tagged) &&
           (self->colours ? tag_colour : tag_name)(self, name,
                                                   (wfc_tag_list){tagged.tags, tagged.tag_count});
}

static bool read_items(tagger *self, const wfc_node *items) {
    wfc_sample *sample = self->sample;
    const bool image = sample->raster.names == NULL;
    sample->tags = self->tags = wfc_reader_array(
        self->reader, image ? items->count : self->names->count, sizeof *self->tags);
    sample->tagged_colours = self->colours =
        image ? wfc_reader_array(self->reader, items->count, sizeof *self->colours) : NULL;
    if (self->reader->status != WFC_OK || !wfc_node_expect(self->reader, items, WFC_NODE_ARRAY)) {
        return false;
    }
    if (self->imported) {
        memcpy(self->tags, self->imported, self->names->count * sizeof *self->tags);
    }
    WFC_EACH_CHILD(item, items) {
        if (!read_item(self, item)) {
            return false;
        }
    }
    return true;
}

bool wfc_amend_sample(wfc_reader *reader, const wfc_node *root, wfc_document *document) {
    const wfc_node *items = wfc_node_child(root, "tiles");
    wfc_sample *sample = wfc_reader_array(reader, 1, sizeof *sample);
    if (!sample) {
        return false;
    }
    *sample = *document->ruleset.sample;
    document->ruleset.sample = sample;
    tagger self = {reader, sample, &document->art->sample_names, .imported = sample->tags};
    if (document->art->options.find_ground && document->side.tiles) {
        return WFC_FAIL(reader, 0, "a staggered or hexagonal map finds no ground");
    }
    return (!items || read_items(&self, items)) && wfc_find_ground(reader, document, sample);
}
