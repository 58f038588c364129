/* Written tiles to entries: every orientation, with identical ones merged. */
#include "rules/catalogue.h"

#include <math.h>
#include <string.h>

#include "rules/rules_internal.h"
#include "support/array.h"
#include "support/networks.h"

/* For an mxgmn symmetry letter, the variant that each orientation is; NULL for any other. */
static const char *variants_of_letter(char letter) {
    static const char *const rows[] = {"X00000000", "I01010101", "\\01011010",
                                       "T01230321", "L01231032", "F01234567"};
    for (size_t i = 0; i < WFC_COUNT_OF(rows); i++) {
        if (rows[i][0] == letter) {
            return rows[i] + 1;
        }
    }
    return NULL;
}

/* What is wrong with a tile as a whole, or NULL. */
static const char *fault_of(const wfc_tile *tile, wfc_grid_kind kind) {
    if (strchr(tile->name, '|') != NULL || strcmp(tile->name, WFC_NAME_REMOVED) == 0 ||
        strcmp(tile->name, WFC_NAME_UNDECIDED) == 0) {
        return "a name may not be \"#\" or \"?\", nor hold \"|\"";
    }
    if (tile->name[0] == ' ' || tile->name[strlen(tile->name) - 1] == ' ') {
        return "a name may not begin or end with a space";
    }
    if (!isfinite(tile->weight) || tile->weight < 0) {
        return "its weight must be a number that is not negative";
    }
    if (!wfc_variants_exist(kind, tile->variants)) {
        return "this kind of grid does not have those variants";
    }
    if (tile->symmetry && variants_of_letter(tile->symmetry) == NULL) {
        return "its symmetry is none of X, I, \\, T, L and F";
    }
    if (tile->symmetry && (kind != WFC_GRID_SQUARE || tile->part_count > 0)) {
        return "a symmetry letter is for a single square cell";
    }
    if (tile->part_count > 0 && kind == WFC_GRID_GRAPH) {
        return "on a graph, a tile cannot span several cells";
    }
    return NULL;
}

/* The same number for equal sockets; WFC_NO_KEY if memory ran out. */
static uint32_t socket_id(wfc_compiler *compiler, wfc_socket socket) {
    /* A chain of pairs, so that a socket of any length needs no buffer. */
    uint32_t key[3] = {socket.columns, 0, 0};
    uint32_t id = wfc_intern(&compiler->sockets, key, sizeof key[0]);
    for (size_t i = 0; i < (size_t)socket.columns * socket.rows; i++) {
        key[1] = id;
        key[2] = wfc_intern(&compiler->labels, socket.labels[i], strlen(socket.labels[i]));
        id = wfc_intern(&compiler->sockets, key, sizeof key);
    }
    return id;
}

/* Of a face of a shape that has been prepared. */
static uint8_t network_id(const wfc_compiler *compiler, const wfc_tile_rule *rule, wfc_face face,
                          const char *name) {
    uint8_t id = 0;
    while ((wfc_open_faces(rule) >> face & 1U) != 0 &&
           !wfc_same_network(compiler->catalogue->model.networks[id], name)) {
        id++;
    }
    return id;
}

typedef struct candidate {
    wfc_entry entry;
    wfc_tile_rule rule;
} candidate;

static wfc_status make_candidate(wfc_compiler *compiler, const wfc_tile *tile,
                                 const wfc_part *shape, uint32_t orientation, candidate *made) {
    *made = (candidate){{.tile = tile, .orientation = orientation}, {.weight = tile->weight}};
    wfc_pool *pool = &compiler->catalogue->pool;
    wfc_shape_orient(pool, compiler->ruleset->grid, shape, orientation, &made->entry.shape);
    if (pool->failed) {
        return wfc_out_of_memory(compiler->error);
    }
    memcpy(made->rule.links, made->entry.shape.links, sizeof made->rule.links);
    for (wfc_face face = 0; face < wfc_grid_face_count(compiler->ruleset->grid); face++) {
        made->rule.sockets[face] = socket_id(compiler, made->entry.shape.sockets[face]);
        made->rule.networks[face] =
            network_id(compiler, &made->rule, face, made->entry.shape.networks[face]);
    }
    return compiler->scratch.failed ? wfc_out_of_memory(compiler->error) : WFC_OK;
}

static bool same_faces(const wfc_tile_rule *a, const wfc_tile_rule *b) {
    return memcmp(a->sockets, b->sockets, sizeof a->sockets) == 0 &&
           memcmp(a->links, b->links, sizeof a->links) == 0 &&
           memcmp(a->networks, b->networks, sizeof a->networks) == 0;
}

/* The variant that a candidate is: one that the family has, or the next. */
static uint32_t variant_of(const wfc_compiler *compiler, const wfc_family *family,
                           const candidate *made) {
    const wfc_tile *tile = made->entry.tile;
    if (tile->symmetry) {
        return (uint32_t)(variants_of_letter(tile->symmetry)[made->entry.orientation] - '0');
    }
    for (uint32_t v = 0; tile->part_count == 0 && v < family->variant_count; v++) {
        const uint32_t id = family->first + v;
        if (same_faces(&compiler->tiles[id], &made->rule) &&
            wfc_shape_same_paths(&compiler->catalogue->entries[id].shape, &made->entry.shape)) {
            return v;
        }
    }
    return family->variant_count;
}

static wfc_status add_orientation(wfc_compiler *compiler, const wfc_tile *tile,
                                  const wfc_part *shapes, uint32_t orientation,
                                  wfc_family *family) {
    for (uint32_t part = 0; part < family->part_count; part++) {
        candidate made;
        WFC_TRY(make_candidate(compiler, tile, &shapes[part], orientation, &made));
        made.entry.part = part;
        const uint32_t variant = variant_of(compiler, family, &made);
        family->variants[orientation] = (uint8_t)variant;
        if (variant < family->variant_count) {
            return same_faces(&compiler->tiles[family->first + variant], &made.rule)
                       ? WFC_OK
                       : WFC_REFUSE_AT(compiler->error, tile->origin,
                                       "tile \"%s\": its links or sockets do not have symmetry %c, "
                                       "by which orientations %u and %u are the same",
                                       tile->name, tile->symmetry, variant, orientation);
        }
        WFC_TRY(wfc_compiler_add(compiler, &made.entry, &made.rule));
    }
    family->variant_count++;
    return WFC_OK;
}

static wfc_status add_family(wfc_compiler *compiler, const wfc_tile *tile, wfc_family *family) {
    const wfc_grid_kind kind = compiler->ruleset->grid;
    if (tile->name == NULL || tile->name[0] == '\0') {
        return WFC_REFUSE_AT(compiler->error, tile->origin, "a tile has no name");
    }
    const char *fault = fault_of(tile, kind);
    if (fault != NULL) {
        return WFC_REFUSE_AT(compiler->error, tile->origin, "tile \"%s\": %s", tile->name, fault);
    }
    *family = (wfc_family){.first = compiler->catalogue->model.entry_count,
                           .part_count = tile->part_count ? tile->part_count : 1};
    memset(family->variants, WFC_NO_VARIANT, sizeof family->variants);
    wfc_part *shapes =
        wfc_pool_copy(&compiler->scratch, tile->part_count ? tile->parts : &tile->body,
                      family->part_count, sizeof *shapes);
    if (shapes == NULL) {
        return wfc_out_of_memory(compiler->error);
    }
    if (tile->part_count == 0) {
        memset(shapes->at, 0, sizeof shapes->at);
    }
    for (uint32_t part = 0; part < family->part_count; part++) {
        WFC_TRY(wfc_shape_prepare(compiler, tile, &shapes[part]));
    }
    const uint64_t orientations =
        wfc_orientations(kind, tile->symmetry ? WFC_VARIANTS_ALL : tile->variants);
    for (uint32_t k = 0; orientations >> k != 0; k++) {
        if (orientations >> k & 1) {
            WFC_TRY(add_orientation(compiler, tile, shapes, k, family));
        }
    }
    wfc_pool_free(&compiler->scratch, shapes);
    return tile->part_count > 0 ? wfc_join_parts(compiler, tile, family) : WFC_OK;
}

wfc_status wfc_compile_tiles(wfc_compiler *compiler) {
    const wfc_ruleset *ruleset = compiler->ruleset;
    const wfc_origin file = {.file = ruleset->file};
    if (ruleset->tile_count == 0) {
        return WFC_REFUSE_AT(compiler->error, file, "there are no tiles");
    }
    if (ruleset->pixel_sockets && ruleset->grid != WFC_GRID_SQUARE) {
        return WFC_REFUSE_AT(compiler->error, file, "only squares can take sockets from pixels");
    }
    wfc_catalogue *catalogue = compiler->catalogue;
    catalogue->families = wfc_pool_array(&catalogue->pool, ruleset->tile_count, sizeof(wfc_family));
    if (catalogue->families == NULL) {
        return wfc_out_of_memory(compiler->error);
    }
    for (uint32_t i = 0; i < ruleset->tile_count; i++) {
        WFC_TRY(add_family(compiler, &ruleset->tiles[i], &catalogue->families[i]));
    }
    return WFC_OK;
}
