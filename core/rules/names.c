/* Giving tiles their names, and finding the tiles that a name or a selector means. */
#include "rules/box.h"
#include "rules/windows.h"
#include "support/suggest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SUFFIX_SIZE = sizeof ":4294967295 4294967295",
    QUOTED_SIZE = 200,
};

void wfc_colour_name(uint32_t colour, char name[WFC_COLOUR_NAME_SIZE]) {
    uint8_t bytes[sizeof colour];
    memcpy(bytes, &colour, sizeof colour);
    *name++ = '#';
    for (size_t i = 0; i < sizeof bytes; i++) {
        *name++ = "0123456789abcdef"[bytes[i] / 16];
        *name++ = "0123456789abcdef"[bytes[i] % 16];
    }
    *name = '\0';
}

static wfc_status add_stem(wfc_compiler *compiler, const char *name, size_t length, wfc_stem stem) {
    wfc_catalogue *catalogue = compiler->catalogue;
    const uint32_t next = catalogue->stem_names.count;
    const uint32_t number = wfc_intern(&catalogue->stem_names, name, length);
    if (number == WFC_NO_KEY ||
        !wfc_pool_reserve(&catalogue->pool, &catalogue->stems, &catalogue->stem_capacity, next + 1,
                          sizeof stem)) {
        return wfc_out_of_memory(compiler->error);
    }
    if (number != next) {
        return WFC_REFUSE_AT(compiler->error, compiler->ruleset->tiles[stem.tile].origin,
                             "two tiles are named \"%.*s\"", (int)length, name);
    }
    catalogue->stems[number] = stem;
    return WFC_OK;
}

static wfc_status name_entry(wfc_compiler *compiler, wfc_entry *entry) {
    const wfc_tile *tile = entry->tile;
    const uint32_t index = (uint32_t)(tile - compiler->ruleset->tiles);
    size_t length = strlen(tile->name);
    const size_t size = length + SUFFIX_SIZE;
    char *name = wfc_pool_array(&compiler->catalogue->pool, size, 1);
    if (name == NULL) {
        return wfc_out_of_memory(compiler->error);
    }
    entry->name = memcpy(name, tile->name, length + 1);
    if (entry->orientation == 0 && entry->part == 0) {
        WFC_TRY(add_stem(compiler, name, length, (wfc_stem){index, WFC_EVERY_PART}));
    }
    if (tile->part_count > 0) {
        length += (size_t)snprintf(name + length, size - length, ":%u", entry->part);
        if (entry->orientation == 0) {
            WFC_TRY(add_stem(compiler, name, length, (wfc_stem){index, entry->part}));
        }
    }
    if (entry->orientation > 0 ||
        ((tile->variants || tile->symmetry) && !compiler->ruleset->bare_first_variant)) {
        (void)snprintf(name + length, size - length, " %u", entry->orientation);
    }
    return WFC_OK;
}

wfc_status wfc_name_tiles(wfc_compiler *compiler) {
    wfc_catalogue *catalogue = compiler->catalogue;
    for (uint32_t id = 0; id < catalogue->model.entry_count; id++) {
        WFC_TRY(name_entry(compiler, &catalogue->entries[id]));
    }
    for (uint32_t id = 0; id < catalogue->model.entry_count; id++) {
        const wfc_entry *entry = &catalogue->entries[id];
        const uint32_t stem =
            wfc_intern_find(&catalogue->stem_names, entry->name, strlen(entry->name));
        const wfc_tile *owner = stem == WFC_NO_KEY
                                    ? entry->tile
                                    : &compiler->ruleset->tiles[catalogue->stems[stem].tile];
        if (owner != entry->tile) {
            return WFC_REFUSE_AT(compiler->error, owner->origin,
                                 "\"%s\" names both a tile and a variant of tile \"%s\"",
                                 entry->name, entry->tile->name);
        }
    }
    return WFC_OK;
}

static wfc_status refuse_unknown(const char *name, size_t length, const char *const *known,
                                 size_t count, wfc_error *error) {
    if (error == NULL) {
        return WFC_INVALID; /* a suggestion would cost a pass over every name */
    }
    char word[QUOTED_SIZE];
    (void)snprintf(word, sizeof word, "%.*s", (int)(length < sizeof word ? length : sizeof word),
                   name);
    const wfc_suggestion suggestion = wfc_suggest_among(word, known, count);
    return WFC_REFUSE(error, "unknown tile \"%s\"%s", word, suggestion.text);
}

static size_t trimmed_length(const char *text, size_t length) {
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    return length;
}

/* Takes " k" off the end of a name, if it is there. */
static bool split_number(const char *name, size_t *length, uint32_t *number) {
    size_t start = *length;
    while (start > 0 && name[start - 1] >= '0' && name[start - 1] <= '9') {
        start--;
    }
    if (start == *length || *length - start > 9 || start == 0 || name[start - 1] != ' ') {
        return false;
    }
    *number = 0;
    for (size_t i = start; i < *length; i++) {
        *number = *number * 10 + (uint32_t)(name[i] - '0');
    }
    *length = trimmed_length(name, start);
    return true;
}

wfc_status wfc_match_name(const wfc_catalogue *catalogue, const char *name, size_t length,
                          wfc_reading reading, wfc_match *match, wfc_error *error) {
    const wfc_interner *stems = &catalogue->stem_names;
    uint32_t orientation = 0;
    uint32_t found = wfc_intern_find(stems, name, length);
    const bool numbered = found == WFC_NO_KEY && split_number(name, &length, &orientation);
    if (numbered) {
        found = wfc_intern_find(stems, name, length);
    }
    if (found == WFC_NO_KEY) {
        return refuse_unknown(name, length, stems->keys, stems->count, error);
    }
    const wfc_stem stem = catalogue->stems[found];
    const wfc_family *family = &catalogue->families[stem.tile];
    if (orientation >= WFC_MAX_ORIENTATIONS || family->variants[orientation] == WFC_NO_VARIANT) {
        return WFC_REFUSE(error, "tile \"%s\" has no variant %u", stems->keys[found], orientation);
    }
    const bool whole = stem.part == WFC_EVERY_PART;
    const uint32_t run = whole && reading != WFC_READ_COUNTED ? family->part_count : 1;
    *match = (wfc_match){
        .first = family->first + family->variants[orientation] * family->part_count +
                 (whole ? 0 : stem.part),
        .count = run * (numbered || reading == WFC_READ_ONE ? 1 : family->variant_count),
        .stride = family->part_count,
        .run = run};
    return WFC_OK;
}

static bool parse_colour(const char *name, size_t length, uint32_t *colour) {
    if ((length != 7 && length != 9) || name[0] != '#' ||
        strspn(name + 1, "0123456789abcdefABCDEF") < length - 1) {
        return false;
    }
    uint8_t bytes[sizeof *colour] = {0, 0, 0, UINT8_MAX};
    for (size_t i = 0; i < length / 2; i++) {
        const char digits[] = {name[1 + 2 * i], name[2 + 2 * i], '\0'};
        bytes[i] = (uint8_t)strtoul(digits, NULL, 16);
    }
    memcpy(colour, bytes, sizeof bytes);
    return true;
}

static bool is_named(const char *known, const char *name, size_t length) {
    return length > 0 && strncmp(known, name, length) == 0 && known[length] == '\0';
}

static bool has_colour(const wfc_sample *sample, uint32_t colour) {
    for (uint32_t number = 0; number <= sample->other_count; number++) {
        const wfc_raster *example = wfc_example(sample, number);
        for (size_t i = 0; i < wfc_box_volume(example->size); i++) {
            if (example->values[i] == colour) {
                return true;
            }
        }
    }
    return false;
}

wfc_status wfc_find_value(const wfc_sample *sample, const char *name, size_t length,
                          uint32_t *value, wfc_error *error) {
    const wfc_raster *raster = &sample->raster;
    if (raster->names != NULL) {
        for (*value = 0; *value < raster->name_count; ++*value) {
            if (is_named(raster->names[*value], name, length)) {
                return WFC_OK;
            }
        }
        return refuse_unknown(name, length, raster->names, raster->name_count, error);
    }
    if (!parse_colour(name, length, value)) {
        return WFC_REFUSE(error, "\"%.*s\" is not a colour such as #ff8000", (int)length, name);
    }
    if (has_colour(sample, *value)) {
        return WFC_OK;
    }
    /* A reader gives every clear pixel the colour 0. */
    *value = 0;
    const bool clear =
        length == WFC_COLOUR_NAME_SIZE - 1 && strncmp(name + length - 2, "00", 2) == 0;
    return clear && has_colour(sample, 0)
               ? WFC_OK
               : WFC_REFUSE(error, "the sample has no colour %.*s", (int)length, name);
}

/* How many lists of tags a sample has. */
static uint32_t count_tagged(const wfc_sample *sample) {
    const uint32_t count =
        sample->raster.names ? sample->raster.name_count : sample->tagged_colour_count;
    return sample->tags ? count : 0;
}

static bool has_tag(wfc_tag_list list, const char *name, size_t length) {
    bool found = false;
    for (uint32_t i = 0; !found && i < list.count; i++) {
        found = is_named(list.tags[i], name, length);
    }
    return found;
}

static bool value_has_tag(const wfc_sample *sample, uint32_t value, const char *name,
                          size_t length) {
    if (sample->raster.names != NULL) {
        return sample->tags != NULL && has_tag(sample->tags[value], name, length);
    }
    bool found = false;
    for (uint32_t i = 0; !found && i < count_tagged(sample); i++) {
        found = sample->tagged_colours[i] == value && has_tag(sample->tags[i], name, length);
    }
    return found;
}

/* False if nothing carries the tag. */
static bool select_tag(const wfc_catalogue *catalogue, const char *name, size_t length,
                       wfc_reading reading, uint32_t offset, wfc_choice *choice) {
    const wfc_sample *sample = catalogue->model.ruleset->sample;
    bool known = false;
    for (uint32_t id = 0; id < catalogue->model.entry_count; id++) {
        const wfc_entry *entry = &catalogue->entries[id];
        if (sample ? value_has_tag(sample, entry->pattern[offset], name, length)
                   : has_tag((wfc_tag_list){entry->tile->tags, entry->tile->tag_count}, name,
                             length) &&
                         (reading != WFC_READ_COUNTED || entry->part == 0)) {
            known = choice->chosen[id] = true;
            wfc_choice_widen(choice, id, id + 1);
        }
    }
    /* A sample's cell may carry it and yet lie in no pattern at this offset. */
    for (uint32_t i = 0; sample && !known && i < count_tagged(sample); i++) {
        known = has_tag(sample->tags[i], name, length);
    }
    return known;
}

static wfc_status select_name(const wfc_catalogue *catalogue, const char *name, size_t length,
                              wfc_reading reading, uint32_t offset, wfc_choice *choice,
                              wfc_error *error) {
    const wfc_sample *sample = catalogue->model.ruleset->sample;
    if (sample == NULL) {
        wfc_match match;
        WFC_TRY(wfc_match_name(catalogue, name, length, reading, &match, error));
        for (uint32_t i = 0; i < match.count; i++) {
            const wfc_tile_id tile = wfc_match_at(match, i);
            choice->chosen[tile] = true;
            wfc_choice_widen(choice, tile, tile + 1U);
        }
        return WFC_OK;
    }
    uint32_t value = 0;
    WFC_TRY(wfc_find_value(sample, name, length, &value, error));
    for (uint32_t id = 0; id < catalogue->model.entry_count; id++) {
        choice->chosen[id] |= catalogue->entries[id].pattern[offset] == value;
    }
    wfc_choice_widen(choice, 0, catalogue->model.entry_count);
    return WFC_OK;
}

/* Takes the next name off a selector, which is NULL after its last. */
static const char *next_name(const char **selector, size_t *length) {
    const char *name = *selector + strspn(*selector, " ");
    const size_t span = strcspn(name, "|");
    *length = trimmed_length(name, span);
    *selector = name[span] == '|' ? name + span + 1 : NULL;
    return name;
}

wfc_status wfc_select(const wfc_catalogue *catalogue, const char *selector, wfc_reading reading,
                      uint32_t offset, wfc_choice *choice, wfc_error *error) {
    if (selector == NULL) {
        return WFC_REFUSE(error, "a demand names no tiles");
    }
    while (selector != NULL) {
        size_t length = 0;
        const char *name = next_name(&selector, &length);
        if (select_name(catalogue, name, length, reading, offset, choice, NULL) != WFC_OK &&
            !select_tag(catalogue, name, length, reading, offset, choice)) {
            /* Again, for its message. */
            return select_name(catalogue, name, length, reading, offset, choice, error);
        }
    }
    return WFC_OK;
}

wfc_status wfc_select_values(const wfc_sample *sample, const char *selector, wfc_interner *values,
                             wfc_error *error) {
    while (selector != NULL) {
        size_t length = 0;
        const char *name = next_name(&selector, &length);
        uint32_t value = 0;
        if (wfc_find_value(sample, name, length, &value, NULL) == WFC_OK) {
            wfc_intern(values, &value, sizeof value);
            continue;
        }
        bool known = false;
        for (uint32_t i = 0; i < count_tagged(sample); i++) {
            if (has_tag(sample->tags[i], name, length)) {
                known = true;
                value = sample->raster.names ? i : sample->tagged_colours[i];
                wfc_intern(values, &value, sizeof value);
            }
        }
        if (!known) {
            return wfc_find_value(sample, name, length, &value, error);
        }
    }
    return WFC_OK;
}

wfc_status wfc_model_select(const wfc_model *model, const char *selector, bool *chosen,
                            wfc_error *error) {
    wfc_choice choice = {.chosen = memset(chosen, 0, model->entry_count * sizeof *chosen)};
    return wfc_select(wfc_catalogue_of(model), selector, WFC_READ_EVERY, 0, &choice, error);
}

wfc_status wfc_model_find(const wfc_model *model, const char *name, wfc_tile_id *tile,
                          wfc_error *error) {
    const wfc_sample *sample = model->ruleset->sample;
    if (sample == NULL) {
        wfc_match match;
        WFC_TRY(wfc_match_name(wfc_catalogue_of(model), name, strlen(name), WFC_READ_ONE, &match,
                               error));
        *tile = (wfc_tile_id)match.first;
        return match.count == 1
                   ? WFC_OK
                   : WFC_REFUSE(error, "\"%s\" spans several cells: name one, as \"%s\"", name,
                                model->entries[match.first].name);
    }
    uint32_t value = 0;
    WFC_TRY(wfc_find_value(sample, name, strlen(name), &value, error));
    for (*tile = 0; *tile < model->entry_count; ++*tile) {
        if (model->entries[*tile].pattern[0] == value) {
            return WFC_OK;
        }
    }
    return WFC_REFUSE(error, "no pattern starts with \"%s\"", name);
}
