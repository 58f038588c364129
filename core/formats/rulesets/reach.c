/* Choosing how to read a sample, by what its patterns can then do. A painted map is not made to
 * wrap, so its edges are joined only where nothing else would fill a large grid. */
#include "formats/rulesets/samples.h"
#include "rules/box.h"
#include "support/array.h"

enum {
    MAP_PATTERN = 2, /* a map has more names than pixel art has colours, so fewer windows repeat */
    MANY_WINDOWS = 400, /* in a smaller example, windows are rare for want of room */
};

typedef struct sample_reach {
    bool endless;  /* enough patterns can lie any distance from the edges of a grid */
    bool complete; /* every name is in a pattern */
    bool rigid;    /* so few repeat that they can hardly be put together in new ways */
} sample_reach;

static bool is_supported(const wfc_model *model, const bool *dropped, wfc_tile_id tile) {
    bool supported = true;
    for (wfc_face face = 0; supported && face < wfc_rules_face_count(model->rules); face++) {
        const wfc_tile_set supports = wfc_rules_supports(model->rules, tile, face);
        supported = false;
        for (uint32_t i = 0; !supported && i < supports.count; i++) {
            supported = !dropped[supports.tiles[i]];
        }
    }
    return supported;
}

/* Arc consistency on a grid with no edges, where every cell has the same domain. A pattern
 * that only ever leads to the sample's edge drops out. If two in three do, the rest flood the grid
 * with a terrain or two. */
static bool is_endless(const wfc_model *model, bool *dropped) {
    uint32_t left = model->entry_count;
    for (uint32_t before = left + 1; left < before;) {
        before = left;
        for (uint32_t tile = 0; tile < model->entry_count; tile++) {
            if (!dropped[tile] && !is_supported(model, dropped, (wfc_tile_id)tile)) {
                dropped[tile] = true;
                left--;
            }
        }
    }
    return 3 * left >= model->entry_count;
}

static bool is_complete(const wfc_model *model, bool *met) {
    const wfc_raster *raster = &model->ruleset->sample->raster;
    for (uint32_t tile = 0; tile < model->entry_count; tile++) {
        for (size_t i = 0; i < wfc_box_volume(model->window); i++) {
            met[model->entries[tile].pattern[i]] = true;
        }
    }
    bool complete = true;
    for (uint32_t name = 0; name < raster->name_count; name++) {
        complete = complete && (met[name] || raster->names[name][0] == '\0');
    }
    return complete;
}

/* Two in three windows occur nowhere else, as when a terrain brush picks among tiles at random. */
static bool is_rigid(const wfc_model *model) {
    double windows = 0;
    double lone = 0;
    for (wfc_tile_id tile = 0; tile < model->entry_count; tile++) {
        const double count = wfc_rules_tile(model->rules, tile)->weight;
        windows += count;
        lone += count == 1;
    }
    return model->window[0] > 1 && windows >= MANY_WINDOWS && 3 * lone >= 2 * windows;
}

/* Rules that cannot be compiled reach nowhere. */
static sample_reach reach_of(wfc_reader *reader, const wfc_document *document) {
    wfc_model *model = NULL;
    if (wfc_model_create(&document->ruleset, NULL, &model, NULL) == WFC_NO_MEMORY) {
        wfc_reader_out_of_memory(reader);
    }
    const size_t names = document->ruleset.sample->raster.name_count;
    bool *flags =
        model ? wfc_reader_array(reader, names + model->entry_count, sizeof *flags) : NULL;
    const sample_reach reach = {flags && is_endless(model, flags + names),
                                flags && is_complete(model, flags), flags && is_rigid(model)};
    wfc_model_destroy(model);
    return reach;
}

void wfc_fit_pattern_to_blanks(wfc_reader *reader, const wfc_document *document,
                               wfc_sample *sample) {
    const wfc_art *art = document->art;
    if (art->options.pattern_given || sample->ground != 0 ||
        wfc_intern_find(&art->sample_names, WFC_NAME_BLANK, 0) == WFC_NO_KEY) {
        return;
    }
    while (sample->pattern > 1 && !reach_of(reader, document).complete) {
        sample->pattern--;
    }
    if (sample->pattern < art->options.pattern) {
        WFC_WARN(reader, 0,
                 "blank cells leave some tiles in no window of size %u, so the pattern size is %u; "
                 "fill in more cells, or choose with --pattern",
                 art->options.pattern, sample->pattern);
    }
}

wfc_sample *wfc_examples_finish_as(wfc_examples *examples, wfc_map_reading way) {
    wfc_sample *sample = wfc_examples_finish(examples);
    if (sample) {
        sample->pattern = way.pattern;
        sample->symmetry = 1;
        sample->wrap = way.wraps;
        sample->ground = 0;
    }
    return sample;
}

static bool allows(const wfc_read_options *options, const wfc_painted *painted,
                   wfc_map_reading way) {
    const bool must_wrap = options->wrap && options->wrap_given;
    return (way.wraps ? options->wrap : !must_wrap) &&
           (way.pattern > 1 || !(options->pattern_given || painted->staggered)) &&
           (options->empty_cells == WFC_EMPTY_AUTO ||
            way.keeps_empty == (options->empty_cells == WFC_EMPTY_TILES));
}

static void warn_of_reading(wfc_reader *reader, const wfc_read_options *options,
                            wfc_map_reading way, bool any_empty) {
    if (way.keeps_empty && any_empty && options->empty_cells == WFC_EMPTY_AUTO) {
        WFC_WARN(reader, 0,
                 "empty cells were learnt as a tile, since the painted ones alone would lose tiles "
                 "or not fill a grid; choose with --empty tile or --empty blank");
    }
    if (way.pattern == 1 && !options->pattern_given) {
        WFC_WARN(reader, 0,
                 "most of its 2x2 windows lead only to its edges, so pairs of neighbours were "
                 "learnt instead; choose with --pattern 1 or --pattern 2");
    }
    if (way.wraps && !options->wrap_given) {
        WFC_WARN(reader, 0,
                 "most of its patterns lead only to its edges, so opposite edges were joined; "
                 "paint more, or choose with --wrap-input or --no-wrap-input");
    }
}

wfc_sample *wfc_learn_painted(wfc_reader *reader, const wfc_document *document,
                              const wfc_painted *painted) {
    static const wfc_map_reading WAYS[] = {{MAP_PATTERN, false, false}, {MAP_PATTERN, true, false},
                                           {1, false, false},           {1, true, false},
                                           {MAP_PATTERN, false, true},  {MAP_PATTERN, true, true}};
    const wfc_read_options *options = &document->art->options;
    wfc_map_reading chosen = WAYS[0];
    wfc_sample *sample = NULL;
    sample_reach reach = {0};
    for (size_t i = 0; i < WFC_COUNT_OF(WAYS) && !sample; i++) {
        if (!allows(options, painted, WAYS[i])) {
            continue;
        }
        wfc_map_reading way = WAYS[i];
        way.pattern = options->pattern_given ? options->pattern : way.pattern;
        sample = painted->learn(painted->context, way);
        if (!sample) {
            return NULL;
        }
        reach = reach_of(reader, document);
        const bool fills = reach.endless && (reach.complete || way.keeps_empty ||
                                             options->empty_cells != WFC_EMPTY_AUTO);
        /* If no way fills a grid, the last one with windows is kept. */
        chosen = fills || WAYS[i].pattern > 1 ? way : chosen;
        sample = fills ? sample : NULL;
    }
    warn_of_reading(reader, options, chosen, painted->any_empty);
    if (reach.rigid && !painted->staggered) {
        WFC_WARN(reader, 0,
                 "most of its windows occur only once, so an output can do little but copy pieces "
                 "of it; try --pattern 1 --match-weights, or paint more");
    }
    return sample ? sample : painted->learn(painted->context, chosen);
}
