/* Whether a sample's patterns can fill a large grid. A painted map is not made to wrap, so its
 * edges are joined only where nothing else would do. */
#include "formats/rulesets/samples.h"
#include "rules/box.h"

enum {
    MANY_WINDOWS = 400, /* in a smaller example, windows are rare for want of room */
};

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

/* Arc consistency on a grid with no edges, where every cell has the same domain. */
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
    return left > 0;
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

wfc_sample_reach wfc_sample_reach_of(wfc_reader *reader, const wfc_document *document) {
    wfc_model *model = NULL;
    if (wfc_model_create(&document->ruleset, NULL, &model, NULL) == WFC_NO_MEMORY) {
        wfc_reader_out_of_memory(reader);
    }
    const size_t names = document->ruleset.sample->raster.name_count;
    bool *flags =
        model ? wfc_reader_array(reader, names + model->entry_count, sizeof *flags) : NULL;
    const wfc_sample_reach reach = {flags && is_endless(model, flags + names),
                                    flags && is_complete(model, flags), flags && is_rigid(model)};
    wfc_model_destroy(model);
    return reach;
}

void wfc_warn_of_wrapping(wfc_reader *reader) {
    WFC_WARN(
        reader, 0,
        "its patterns cannot fill a large grid, so its opposite edges were joined; paint more, "
        "or choose with --wrap-input or --no-wrap-input");
}

void wfc_warn_of_rigidity(wfc_reader *reader) {
    WFC_WARN(reader, 0,
             "most of its windows occur only once, so an output can do little but copy pieces of "
             "it; try --pattern 1 --match-weights, or paint more");
}
