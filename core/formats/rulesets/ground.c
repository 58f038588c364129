/* Finding a sample's ground. mxgmn takes the last pattern, which is right only for a sample that
 * was drawn to make it so. */
#include "formats/rulesets/samples.h"
#include "formats/syntax/color.h"
#include "rules/rules_internal.h"

#include <string.h>

/* Whether a row of a pattern occurs on row `y` of the sample, either way round. */
static bool occurs_on_row(const wfc_sample *sample, const uint32_t *values, uint32_t y) {
    const uint32_t width = sample->raster.size[0];
    const uint32_t *row = sample->raster.values + (size_t)y * width;
    for (uint32_t x = 0; x < width; x++) {
        bool forwards = true;
        bool backwards = true;
        for (uint32_t i = 0; (forwards || backwards) && i < sample->pattern; i++) {
            forwards = forwards && values[i] == row[(x + i) % width];
            backwards = backwards && values[sample->pattern - 1 - i] == row[(x + i) % width];
        }
        if (forwards || backwards) {
            return true;
        }
    }
    return false;
}

/* A ground fills a row, and shows the sample's bottom row on the output's. */
static bool can_be_ground(const wfc_model *model, uint32_t id) {
    const wfc_sample *sample = model->ruleset->sample;
    const uint32_t side = sample->pattern;
    const uint32_t height = sample->raster.size[1];
    const uint32_t top = sample->wrap ? height - 1 : height - side;
    bool sound = wfc_fits_itself(model->rules, id, WFC_FACE_POS_X);
    for (uint32_t y = 0; sound && y < side; y++) {
        sound = occurs_on_row(sample, model->entries[id].pattern + y * side, (top + y) % height);
    }
    return sound;
}

/* Counted from the end, or 0. Without wrapping a ground is N rows of the output, in which nothing
 * else could take root, so only the last pattern is taken for one. */
static int32_t choose_pattern(const wfc_model *model) {
    const uint32_t last = model->entry_count - 1;
    if (can_be_ground(model, last)) {
        return -1;
    }
    int32_t ground = 0;
    double heaviest = 0;
    for (uint32_t id = 0; model->ruleset->sample->wrap && id < last; id++) {
        const double weight = wfc_rules_tile(model->rules, (wfc_tile_id)id)->weight;
        if (weight > heaviest && can_be_ground(model, id)) {
            heaviest = weight;
            ground = (int32_t)id - (int32_t)model->entry_count;
        }
    }
    return ground;
}

/* A selector of all that the bottom row holds, or NULL if it is blank. */
static const char *name_bottom_row(wfc_reader *reader, const wfc_raster *raster) {
    const uint32_t *row = raster->values + (size_t)(raster->size[1] - 1) * raster->size[0];
    wfc_interner seen = {.pool = reader->pool};
    char *selector = NULL;
    size_t length = 0;
    size_t capacity = 0;
    for (uint32_t x = 0; x < raster->size[0]; x++) {
        char color[WFC_COLOR_TEXT_SIZE];
        wfc_color_format(row[x], color);
        const char *name = raster->names ? raster->names[row[x]] : color;
        const uint32_t known = seen.count;
        uint32_t number = 0;
        if (name[0] != '\0' && wfc_reader_intern(reader, &seen, name, strlen(name), &number) &&
            number == known &&
            wfc_reader_reserve(reader, &selector, &capacity, length + strlen(name) + 2, 1)) {
            length += (size_t)sprintf(selector + length, "%s%s", length > 0 ? "|" : "", name);
        }
    }
    return selector;
}

bool wfc_find_ground(wfc_reader *reader, wfc_document *document, wfc_sample *sample) {
    if (!document->art->options.find_ground) {
        return reader->status == WFC_OK;
    }
    wfc_model *model = NULL;
    sample->ground = -1;
    if (!wfc_reader_nested(reader,
                           wfc_model_create(&document->ruleset, NULL, &model, reader->error),
                           (wfc_origin){0})) {
        return false;
    }
    sample->ground = choose_pattern(model);
    wfc_model_destroy(model);
    if (sample->ground != 0) {
        return true;
    }
    document->side = (wfc_side_demand){.side = WFC_FACE_POS_Y,
                                       .tiles = name_bottom_row(reader, &sample->raster)};
    return document->side.tiles ? reader->status == WFC_OK
                                : WFC_FAIL(reader, 0, "the bottom row is blank, and no ground");
}
