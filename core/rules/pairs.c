/* The written lists of pairs: allow, forbid, and mxgmn's neighbours. */
#include "rules/catalogue.h"

#include <string.h>

/* The tiles that one name of a pair stands for. */
typedef struct side {
    wfc_choice choice;
    wfc_tile_id *tiles;
    uint32_t count;
} side;

typedef struct pairing {
    wfc_compiler *compiler;
    const wfc_tile_id *images[WFC_MAX_ORIENTATIONS]; /* wfc_turn_tiles, once it is needed */
    side sides[2];
} pairing;

static bool is_given(const wfc_pair_list *list) {
    return list->given || list->count > 0;
}

static wfc_status check_names(const wfc_pair *pair, wfc_error *error) {
    return pair->first && pair->second ? WFC_OK : WFC_REFUSE(error, "a pair needs two names");
}

static wfc_status check_pair(const wfc_compiler *compiler, const wfc_pair *pair, wfc_face face) {
    const wfc_grid_kind kind = compiler->ruleset->grid;
    if (face >= wfc_grid_face_count(kind)) {
        return WFC_REFUSE(compiler->error, "a square has no z axis");
    }
    if (!wfc_variants_exist(kind, pair->variants)) {
        return WFC_REFUSE(compiler->error, "this kind of grid does not have the pair's variants");
    }
    return check_names(pair, compiler->error);
}

static wfc_status read_side(const wfc_compiler *compiler, const char *selector, side *named) {
    for (uint32_t i = 0; i < named->count; i++) {
        named->choice.chosen[named->tiles[i]] = false;
    }
    *named = (side){{.chosen = named->choice.chosen}, named->tiles, 0};
    WFC_TRY(wfc_select(compiler->catalogue, selector, WFC_READ_EVERY, 0, &named->choice,
                       compiler->error));
    for (uint32_t id = named->choice.first; id < named->choice.end; id++) {
        if (named->choice.chosen[id]) {
            named->tiles[named->count++] = (wfc_tile_id)id;
        }
    }
    return WFC_OK;
}

/* NULL if memory ran out. */
static const wfc_tile_id *images_in(pairing *self, uint32_t orientation) {
    if (self->images[orientation] == NULL) {
        self->images[orientation] =
            wfc_turn_tiles(self->compiler->catalogue, orientation, &self->compiler->scratch);
    }
    return self->images[orientation];
}

static bool turns_into_itself(const side *named, const wfc_tile_id *images) {
    bool same = true;
    for (uint32_t i = 0; same && i < named->count; i++) {
        const wfc_tile_id image = images[named->tiles[i]];
        same = image != WFC_TILE_UNDECIDED && named->choice.chosen[image];
    }
    return same;
}

static wfc_status add_images(const pairing *self, const wfc_tile_id *images, wfc_face face,
                             struct wfc_pair_array lists[WFC_AXES]) {
    wfc_compiler *compiler = self->compiler;
    for (uint32_t i = 0; i < self->sides[0].count; i++) {
        const wfc_tile_id first = images[self->sides[0].tiles[i]];
        if (first == WFC_TILE_UNDECIDED || (compiler->tiles[first].inner_faces >> face & 1) != 0) {
            continue;
        }
        for (uint32_t j = 0; j < self->sides[1].count; j++) {
            const wfc_tile_id second = images[self->sides[1].tiles[j]];
            if (second != WFC_TILE_UNDECIDED) {
                WFC_TRY(wfc_compiler_pair(compiler, lists, first, face, second));
            }
        }
    }
    return WFC_OK;
}

/* Whole tiles turn into themselves, so many orientations give the same pairs on a face. */
static wfc_status add_pair(pairing *self, const wfc_pair *pair, wfc_face face, bool allowed) {
    wfc_compiler *compiler = self->compiler;
    const wfc_grid_kind kind = compiler->ruleset->grid;
    WFC_TRY(check_pair(compiler, pair, face));
    WFC_TRY(read_side(compiler, pair->first, &self->sides[0]));
    WFC_TRY(read_side(compiler, pair->second, &self->sides[1]));
    const uint64_t orientations = wfc_orientations(kind, pair->variants);
    uint32_t done = 0; /* the faces that have the pairs as written */
    for (uint32_t k = 0; orientations >> k != 0; k++) {
        if ((orientations >> k & 1) == 0) {
            continue;
        }
        const wfc_tile_id *images = images_in(self, k);
        if (images == NULL) {
            return wfc_out_of_memory(compiler->error);
        }
        const wfc_face to = wfc_orient_face(kind, k, face);
        const bool as_written = turns_into_itself(&self->sides[0], images) &&
                                turns_into_itself(&self->sides[1], images);
        if (!as_written || (done >> to & 1) == 0) {
            WFC_TRY(add_images(self, images, to, allowed ? compiler->allow : compiler->forbid));
        }
        done |= (uint32_t)as_written << to;
        compiler->listed_only[to / 2] |= allowed;
    }
    return WFC_OK;
}

static wfc_status add_list(pairing *self, const wfc_pair_list *list, wfc_face face, bool allowed) {
    for (size_t p = 0; p < list->count; p++) {
        WFC_TRY(wfc_located(add_pair(self, &list->pairs[p], face, allowed), list->pairs[p].origin,
                            self->compiler->error));
    }
    return WFC_OK;
}

static wfc_status add_neighbours(pairing *self, const wfc_pair *pair) {
    wfc_compiler *compiler = self->compiler;
    const char *const names[2] = {pair->first, pair->second};
    wfc_match matches[2];
    WFC_TRY(check_names(pair, compiler->error));
    for (uint32_t i = 0; i < 2; i++) {
        WFC_TRY(wfc_match_name(compiler->catalogue, names[i], strlen(names[i]), WFC_READ_ONE,
                               &matches[i], compiler->error));
        const wfc_tile *tile = compiler->catalogue->entries[matches[i].first].tile;
        if (!tile->symmetry) {
            return WFC_REFUSE(compiler->error,
                              "tile \"%s\" needs a symmetry letter to be a neighbour", tile->name);
        }
    }
    for (uint32_t k = 0; k < WFC_SQUARE_ORIENTATIONS; k++) {
        const wfc_tile_id *images = images_in(self, k);
        if (images == NULL) {
            return wfc_out_of_memory(compiler->error);
        }
        WFC_TRY(wfc_compiler_pair(compiler, compiler->allow, images[matches[0].first],
                                  wfc_orient_face(WFC_GRID_SQUARE, k, WFC_FACE_POS_X),
                                  images[matches[1].first]));
    }
    return WFC_OK;
}

wfc_status wfc_compile_pairs(wfc_compiler *compiler) {
    const wfc_ruleset *ruleset = compiler->ruleset;
    const uint32_t count = compiler->catalogue->model.entry_count;
    pairing self = {.compiler = compiler};
    for (uint32_t i = 0; i < 2; i++) {
        self.sides[i].choice.chosen = wfc_pool_zeroed(&compiler->scratch, count, sizeof(bool));
        self.sides[i].tiles = wfc_pool_array(&compiler->scratch, count, sizeof(wfc_tile_id));
    }
    if (compiler->scratch.failed) {
        return wfc_out_of_memory(compiler->error);
    }
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        compiler->listed_only[axis] |=
            is_given(&ruleset->allow[axis]) || is_given(&ruleset->neighbours);
        WFC_TRY(add_list(&self, &ruleset->allow[axis], 2 * axis, true));
        WFC_TRY(add_list(&self, &ruleset->forbid[axis], 2 * axis, false));
    }
    for (size_t p = 0; p < ruleset->neighbours.count; p++) {
        const wfc_pair *pair = &ruleset->neighbours.pairs[p];
        WFC_TRY(wfc_located(add_neighbours(&self, pair), pair->origin, compiler->error));
    }
    return WFC_OK;
}

typedef struct value_pair {
    uint32_t axis;
    uint32_t values[2];
} value_pair;

static value_pair pair_of_values(uint32_t first, wfc_face face, uint32_t second) {
    return face % 2 ? (value_pair){face / 2, {second, first}}
                    : (value_pair){face / 2, {first, second}};
}

static uint32_t value_at(const wfc_interner *values, uint32_t number) {
    return *(const uint32_t *)(const void *)values->keys[number];
}

static wfc_status bar_values(wfc_compiler *compiler, const wfc_pair *pair, wfc_face face,
                             wfc_pool *scratch) {
    const wfc_ruleset *ruleset = compiler->ruleset;
    wfc_interner firsts = {.pool = scratch};
    wfc_interner seconds = {.pool = scratch};
    WFC_TRY(check_pair(compiler, pair, face));
    WFC_TRY(wfc_select_values(ruleset->sample, pair->first, &firsts, compiler->error));
    WFC_TRY(wfc_select_values(ruleset->sample, pair->second, &seconds, compiler->error));
    const uint64_t orientations = wfc_orientations(ruleset->grid, pair->variants);
    uint32_t faces = 0;
    for (uint32_t k = 0; orientations >> k != 0; k++) {
        faces |= (uint32_t)(orientations >> k & 1) << wfc_orient_face(ruleset->grid, k, face);
    }
    for (wfc_face to = 0; to < WFC_MAX_FACES; to++) {
        for (uint32_t i = 0; (faces >> to & 1) != 0 && i < firsts.count; i++) {
            for (uint32_t j = 0; j < seconds.count && !compiler->scratch.failed; j++) {
                const value_pair key =
                    pair_of_values(value_at(&firsts, i), to, value_at(&seconds, j));
                wfc_intern(&compiler->barred, &key, sizeof key);
            }
        }
    }
    return scratch->failed || compiler->scratch.failed ? wfc_out_of_memory(compiler->error)
                                                       : WFC_OK;
}

wfc_status wfc_compile_barred_values(wfc_compiler *compiler) {
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        const wfc_pair_list *list = &compiler->ruleset->forbid[axis];
        for (size_t p = 0; p < list->count; p++) {
            wfc_pool scratch = wfc_pool_make(&compiler->scratch.allocator);
            const wfc_status status = bar_values(compiler, &list->pairs[p], 2 * axis, &scratch);
            wfc_pool_release(&scratch);
            WFC_TRY(wfc_located(status, list->pairs[p].origin, compiler->error));
        }
    }
    return WFC_OK;
}

bool wfc_values_barred(const wfc_compiler *compiler, uint32_t first, wfc_face face,
                       uint32_t second) {
    const value_pair key = pair_of_values(first, face, second);
    return wfc_intern_find(&compiler->barred, &key, sizeof key) != WFC_NO_KEY;
}
