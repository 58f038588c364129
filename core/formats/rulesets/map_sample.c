/* A painted Tiled map as a sample. Each cell is named by all that its layers hold. */
#include "formats/grids/orient_raster.h"
#include "formats/rulesets/map_cells.h"
#include "formats/rulesets/samples.h"
#include "formats/rulesets/wang.h"
#include "formats/tiled/stack.h"
#include "rules/box.h"
#include "rules/windows.h"

#include <string.h>

enum {
    TAGS_OF_A_TILE = 3, /* its id, its class and its terrain */
};

typedef struct painting {
    wfc_examples examples;
    const wfc_node *first;
    wfc_map_view *views; /* one for each file */
    size_t view_count;
    wfc_painted painted;
    uint32_t upright_names; /* how many names the maps have as they were painted */
    bool mixes;             /* a turned map has one of those names too */
} painting;

static bool check_further_map(wfc_reader *file, const wfc_map_view *view) {
    const wfc_map *map = &view->map;
    for (uint32_t layer = 0; layer < map->layer_count; layer++) {
        bool matched = false;
        for (uint32_t i = 0; i < view->translation.to->layer_count; i++) {
            matched = matched || view->layers[i] == layer;
        }
        for (size_t cell = 0; cell < (size_t)map->size[0] * map->size[1]; cell++) {
            const uint32_t held = map->layers[layer].cells[cell];
            if (held != 0 && (!matched || wfc_translate(&view->translation, held) == 0)) {
                return WFC_FAIL(file, map->layers[layer].element->line,
                                "the first sample lacks the %s \"%s\"; add it there",
                                matched ? "tileset" : "layer",
                                matched ? wfc_map_tileset(map, held)->name
                                        : map->layers[layer].name);
            }
        }
    }
    return true;
}

static bool read_map(wfc_examples *examples, wfc_reader *file, void *context) {
    painting *work = context;
    wfc_art *art = examples->document->art;
    wfc_map_view *view = &work->views[work->view_count++];
    if (work->view_count > 1) {
        if (!wfc_may_be_tiled(file->path)) {
            return WFC_FAIL(file, 0, "a further sample must be a Tiled map, as the first is");
        }
        return wfc_view_map(file, &art->folder, wfc_parse_tiled_tree(file), examples->document,
                            view) &&
               check_further_map(file, view);
    }
    art->map = &view->map;
    if (!wfc_parse_map(file, &art->folder, work->first, art->map)) {
        return false;
    }
    view->translation = wfc_translation_between(art->map, art->map);
    for (uint32_t layer = 0; layer < art->map->layer_count; layer++) {
        view->layers[layer] = layer;
    }
    return true;
}

/* Changes each name: turns its tiles, or moves it to a line that is shifted the other way. */
static bool rename_cells(painting *work, uint32_t orientation, bool other_line,
                         wfc_raster *raster) {
    wfc_reader *reader = work->examples.reader;
    const wfc_map *map = &work->views->map;
    const char **names = wfc_reader_array(reader, raster->name_count + 1, sizeof *names);
    for (uint32_t i = 0; names && i < raster->name_count; i++) {
        wfc_stack stack = wfc_stack_named(map, raster->names[i]);
        stack.shifted ^= other_line;
        for (uint32_t *cell = stack.cells; !other_line && cell < stack.cells + map->layer_count;
             cell++) {
            const uint32_t turned = wfc_orient_twice(wfc_orientation_of(*cell), orientation);
            *cell = *cell == 0 ? 0 : (*cell & WFC_ID_BITS) | wfc_flags_of(turned);
        }
        char name[WFC_STACK_NAME_SIZE];
        wfc_stack_name(map, &stack, name);
        names[i] = raster->names[i][0] == '\0' ? "" : wfc_reader_text(reader, name, strlen(name));
    }
    if (names) {
        names[raster->name_count++] = WFC_NAME_BLANK;
        raster->names = names;
    }
    return reader->status == WFC_OK;
}

/* The same painting, half a cell along. With it, what one row teaches holds for the next too. */
static bool add_moved_copy(painting *work, const wfc_map *map, wfc_raster raster, bool wraps) {
    const wfc_raster source = raster;
    const uint32_t along = 1 - map->stagger_axis;
    raster.size[along] += !wraps;
    uint32_t *values =
        wfc_reader_array(work->examples.reader, wfc_box_volume(raster.size), sizeof *values);
    if (!values || !rename_cells(work, 0, true, &raster)) {
        return false;
    }
    uint32_t at[WFC_AXES] = {0};
    do {
        const bool shifted = (at[map->stagger_axis] % 2 == 1) != map->first_shifted;
        uint32_t from[WFC_AXES] = {at[0], at[1], 0};
        from[along] = (at[along] + raster.size[along] - shifted) % raster.size[along];
        values[wfc_box_index(raster.size, at)] =
            from[along] < source.size[along] ? source.values[wfc_box_index(source.size, from)]
                                             : raster.name_count - 1;
    } while (wfc_box_next(raster.size, at));
    raster.values = values;
    return wfc_examples_add(&work->examples, raster);
}

/* Shifted lines alternate across the join only if there is an even number of them. */
static bool drop_odd_line(wfc_reader *reader, uint32_t axis, wfc_raster *raster) {
    const wfc_raster whole = *raster;
    raster->size[axis] -= raster->size[axis] > 1 ? raster->size[axis] % 2 : 0;
    uint32_t *values = wfc_reader_array(reader, wfc_box_volume(raster->size), sizeof *values);
    if (values) {
        wfc_box_read(&whole, (uint32_t[WFC_AXES]){0}, raster->size, values);
        raster->values = values;
    }
    return values != NULL;
}

static bool add_map(painting *work, const wfc_map_view *view, wfc_map_reading way,
                    uint32_t orientation) {
    wfc_reader *reader = work->examples.reader;
    const wfc_interner *names = &work->examples.document->art->sample_names;
    wfc_raster raster;
    if (!wfc_name_map_cells(reader, view, true, way.keeps_empty ? NULL : WFC_NAME_BLANK, &raster)) {
        return false;
    }
    for (uint32_t i = 0; i < raster.name_count; i++) {
        work->painted.any_empty |= raster.names[i][0] == '\0';
    }
    if (wfc_map_is_staggered(&view->map)) {
        return (!way.wraps || drop_odd_line(reader, view->map.stagger_axis, &raster)) &&
               wfc_examples_add(&work->examples, raster) &&
               add_moved_copy(work, &view->map, raster, way.wraps);
    }
    if (orientation != 0) {
        /* An isometric map's axes run down the picture, to its left and right. So to mirror the
         * picture is to swap them. */
        const bool isometric = work->views->map.kind == WFC_MAP_ISOMETRIC;
        raster = wfc_orient_raster(reader->pool, &raster,
                                   isometric ? wfc_orientation_of(WFC_FLIP_DIAGONAL) : orientation);
        if (!raster.values || !rename_cells(work, orientation, false, &raster)) {
            wfc_reader_out_of_memory(reader);
            return false;
        }
        for (uint32_t i = 0; i < raster.name_count; i++) {
            const char *name = raster.names[i];
            work->mixes |=
                name[0] != '\0' && wfc_intern_find(names, name, strlen(name)) < work->upright_names;
        }
    }
    return wfc_examples_add(&work->examples, raster);
}

static uint32_t symmetry_of(const wfc_read_options *options) {
    return options->symmetry_given && options->symmetry > 1 ? options->symmetry : 1;
}

static wfc_sample *make_sample(void *context, wfc_map_reading way) {
    painting *work = context;
    wfc_art *art = work->examples.document->art;
    art->sample_names = (wfc_interner){.pool = art->sample_names.pool};
    work->examples.count = 0;
    work->mixes = false;
    for (uint32_t k = 0; k < symmetry_of(&art->options); k++) {
        for (size_t i = 0; i < work->view_count; i++) {
            if (!add_map(work, &work->views[i], way, wfc_sample_orientation(k))) {
                return NULL;
            }
        }
        work->upright_names = k == 0 ? art->sample_names.count : work->upright_names;
    }
    return wfc_examples_finish_as(&work->examples, way);
}

static wfc_tag_list tags_of(wfc_reader *reader, const wfc_map *map, const char *name) {
    const wfc_stack stack = wfc_stack_named(map, name);
    const char **tags =
        wfc_reader_array(reader, TAGS_OF_A_TILE * map->layer_count + 2, sizeof *tags);
    uint32_t count = 0;
    for (uint32_t layer = 0; tags && layer < map->layer_count; layer++) {
        const wfc_tileset *tileset = wfc_map_tileset(map, stack.cells[layer]);
        if (tileset) {
            const uint32_t id = stack.cells[layer] & WFC_ID_BITS;
            const wfc_node *element = wfc_tileset_element(tileset, id - tileset->first_id);
            const char *type = wfc_node_text(element, "type");
            const char *own[TAGS_OF_A_TILE] = {wfc_reader_print(reader, "%u", id),
                                               type ? type : wfc_node_text(element, "class"),
                                               wfc_terrain_of(tileset, id - tileset->first_id)};
            for (uint32_t i = 0; i < TAGS_OF_A_TILE; i++) {
                tags[count] = own[i];
                count += own[i] != NULL;
            }
        }
    }
    const char *line = strchr(name, '@');
    if (tags && line) {
        tags[count++] = line;
        tags[count] = wfc_reader_text(reader, name, (size_t)(line - name));
        count += tags[count] != NULL;
    }
    return (wfc_tag_list){tags, count};
}

static bool check_options(wfc_reader *reader, const wfc_art *art) {
    const wfc_read_options *options = &art->options;
    if (!wfc_map_is_staggered(art->map)) {
        const bool square =
            art->map->kind == WFC_MAP_ORTHOGONAL && art->map->cell[0] == art->map->cell[1];
        return square || symmetry_of(options) <= 2 ||
               WFC_FAIL(reader, 0,
                        "this map's cells are %s, so its tiles cannot take a quarter turn; give a "
                        "symmetry of 1 or 2",
                        art->map->kind == WFC_MAP_ISOMETRIC ? "isometric" : "not square");
    }
    if (options->pattern_given && options->pattern == 1) {
        return WFC_FAIL(
            reader, 0,
            "a staggered or hexagonal map needs a pattern size of 2 or more, to take in "
            "all of a cell's neighbours");
    }
    return (symmetry_of(options) == 1 && !options->find_ground) ||
           WFC_FAIL(reader, 0,
                    "a staggered or hexagonal map takes no symmetry, and finds no ground");
}

bool wfc_parse_map_sample(wfc_reader *reader, const wfc_node *root, wfc_document *document) {
    wfc_art *art = document->art;
    painting work = {
        .examples = {.reader = reader, .document = document},
        .first = root,
        .views = wfc_reader_array(reader, art->options.sample_count + 1, sizeof *work.views)};
    art->drawn_as_map = true;
    if (!work.views || !wfc_examples_read(&work.examples, read_map, &work) ||
        !check_options(reader, art)) {
        return false;
    }
    work.painted = (wfc_painted){make_sample, &work, .staggered = wfc_map_is_staggered(art->map)};
    wfc_sample *sample = wfc_learn_painted(reader, document, &work.painted);
    wfc_tag_list *tags =
        sample ? wfc_reader_array(reader, art->sample_names.count, sizeof *tags) : NULL;
    if (!tags) {
        return false;
    }
    if (art->sample_names.count > WFC_MAX_TILES) {
        return WFC_FAIL(reader, 0, "more than %d different cells", WFC_MAX_TILES);
    }
    bool painted = false;
    for (uint32_t i = 0; i < art->sample_names.count; i++) {
        const char *name = art->sample_names.keys[i];
        tags[i] = tags_of(reader, art->map, name);
        painted = painted || strcspn(name, "123456789") < strcspn(name, "@");
    }
    if (symmetry_of(&art->options) > 1 && !work.mixes) {
        WFC_WARN(
            reader, 0,
            "a flipped tile is a tile of its own, and no cell is painted in two orientations, so "
            "each output is all in one; paint some of the ground flipped, or give a symmetry of 1");
    }
    sample->tags = tags;
    sample->ground = art->options.ground;
    if (wfc_map_is_staggered(art->map)) {
        /* The output's first row or column is shifted as the map's own line 0 is. */
        const bool shifted =
            art->map->first_shifted != (art->map->origin[art->map->stagger_axis] % 2 != 0);
        document->side = (wfc_side_demand){.side = 2 * art->map->stagger_axis + 1,
                                           .tiles = shifted ? "@1" : "@0"};
    }
    return painted ? wfc_find_ground(reader, document, sample)
                   : WFC_FAIL(reader, 0, "no tile is painted on the map, so it teaches nothing");
}
