/* The written lists of pairs: allow, forbid, and mxgmn's neighbours. */
#include "rules/catalogue.h"

#include <string.h>

static bool is_given(const wfc_pair_list *list) {
    return list->given || list->count > 0;
}

static wfc_status match_pair(const wfc_compiler *compiler, const wfc_pair *pair,
                             wfc_reading reading, wfc_match matches[2]) {
    const char *const names[2] = {pair->first, pair->second};
    for (uint32_t i = 0; i < 2; i++) {
        if (names[i] == NULL) {
            return WFC_REFUSE_AT(compiler->error, pair->origin, "a pair needs two names");
        }
        WFC_TRY(wfc_located(wfc_match_name(compiler->catalogue, names[i], strlen(names[i]), reading,
                                           &matches[i], compiler->error),
                            pair->origin, compiler->error));
    }
    return WFC_OK;
}

static wfc_status add_list(wfc_compiler *compiler, const wfc_pair_list *list, wfc_face face,
                           struct wfc_pair_array lists[WFC_AXES]) {
    if (list->count > 0 && face >= wfc_grid_face_count(compiler->ruleset->grid)) {
        return WFC_REFUSE_AT(compiler->error, list->pairs->origin, "a square has no z axis");
    }
    for (size_t p = 0; p < list->count; p++) {
        wfc_match matches[2];
        WFC_TRY(match_pair(compiler, &list->pairs[p], WFC_READ_EVERY, matches));
        for (uint32_t i = 0; i < matches[0].count; i++) {
            const wfc_tile_id first = wfc_match_at(matches[0], i);
            const bool seam = compiler->tiles[first].inner_faces >> face & 1;
            for (uint32_t j = 0; !seam && j < matches[1].count; j++) {
                WFC_TRY(
                    wfc_compiler_pair(compiler, lists, first, face, wfc_match_at(matches[1], j)));
            }
        }
    }
    return WFC_OK;
}

/* The variant that an mxgmn tile's variant becomes when it is turned further. */
static uint32_t turned(const wfc_compiler *compiler, uint32_t id, uint32_t orientation) {
    const wfc_entry *entry = &compiler->catalogue->entries[id];
    const wfc_family *family =
        &compiler->catalogue->families[entry->tile - compiler->ruleset->tiles];
    return family->first + family->variants[wfc_orient_twice(entry->orientation, orientation)];
}

static wfc_status add_neighbours(wfc_compiler *compiler, const wfc_pair *pair) {
    wfc_match matches[2];
    WFC_TRY(match_pair(compiler, pair, WFC_READ_ONE, matches));
    for (uint32_t i = 0; i < 2; i++) {
        const wfc_tile *tile = compiler->catalogue->entries[matches[i].first].tile;
        if (!tile->symmetry) {
            return WFC_REFUSE_AT(compiler->error, pair->origin,
                                 "tile \"%s\" needs a symmetry letter to be a neighbour",
                                 tile->name);
        }
    }
    for (uint32_t k = 0; k < WFC_SQUARE_ORIENTATIONS; k++) {
        WFC_TRY(wfc_compiler_pair(compiler, compiler->allow, turned(compiler, matches[0].first, k),
                                  wfc_orient_face(WFC_GRID_SQUARE, k, WFC_FACE_POS_X),
                                  turned(compiler, matches[1].first, k)));
    }
    return WFC_OK;
}

wfc_status wfc_compile_pairs(wfc_compiler *compiler) {
    const wfc_ruleset *ruleset = compiler->ruleset;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        compiler->listed_only[axis] =
            is_given(&ruleset->allow[axis]) || is_given(&ruleset->neighbours);
        WFC_TRY(add_list(compiler, &ruleset->allow[axis], 2 * axis, compiler->allow));
        WFC_TRY(add_list(compiler, &ruleset->forbid[axis], 2 * axis, compiler->forbid));
    }
    for (size_t p = 0; p < ruleset->neighbours.count; p++) {
        WFC_TRY(add_neighbours(compiler, &ruleset->neighbours.pairs[p]));
    }
    return WFC_OK;
}
