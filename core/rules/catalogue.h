/* The inside of a wfc_model, and the steps that compile one. */
#ifndef WFC_RULES_CATALOGUE_H
#define WFC_RULES_CATALOGUE_H

#include "rules/orient.h"
#include "support/intern.h"
#include "support/origin.h"

enum {
    WFC_NO_VARIANT = UINT8_MAX,
    WFC_EVERY_PART = INT32_MAX,
    WFC_COLOUR_NAME_SIZE = sizeof "#rrggbbaa",
};

/* The ids of one written tile: part p of its variant v is first + v * part_count + p. */
typedef struct wfc_family {
    uint32_t first;
    uint32_t part_count;
    uint32_t variant_count;
    uint8_t variants[WFC_MAX_ORIENTATIONS]; /* v by orientation, or WFC_NO_VARIANT */
} wfc_family;

/* What a name without a variant's number stands for. */
typedef struct wfc_stem {
    uint32_t tile;
    uint32_t part; /* or WFC_EVERY_PART */
} wfc_stem;

typedef struct wfc_catalogue {
    wfc_model model; /* first, so that a model's address is its catalogue's */
    wfc_pool pool;
    wfc_rules *rules;
    wfc_entry *entries;
    size_t entry_capacity;

    /* What an output's values stand for; NULL for an image. */
    const char **names;
    uint32_t name_count;
    uint32_t removed_value;
    uint32_t undecided_value;

    wfc_family *families; /* by written tile */
    wfc_interner stem_names;
    wfc_stem *stems;
    size_t stem_capacity;

    wfc_interner patterns; /* numbered by tile id */
} wfc_catalogue;

static inline const wfc_catalogue *wfc_catalogue_of(const wfc_model *model) {
    return (const wfc_catalogue *)model;
}

/* What lives only while a ruleset is compiled. */
typedef struct wfc_compiler {
    wfc_catalogue *catalogue;
    const wfc_ruleset *ruleset;
    wfc_error *error;
    wfc_pool scratch;
    wfc_interner labels;
    wfc_interner sockets;
    wfc_tile_rule *tiles; /* by tile id */
    size_t tile_capacity;
    uint32_t network_count;
    bool listed_only[WFC_AXES];
    struct wfc_pair_array {
        wfc_tile_pair *pairs;
        size_t count;
        size_t capacity;
    } allow[WFC_AXES], forbid[WFC_AXES];
    wfc_interner barred; /* a sample's forbidden pairs: an axis and two values */
} wfc_compiler;

/* model.c */
wfc_status wfc_compiler_add(wfc_compiler *compiler, const wfc_entry *entry,
                            const wfc_tile_rule *rule);
/* Adds to `lists` that `second` lies against `face` of `first`. */
wfc_status wfc_compiler_pair(wfc_compiler *compiler, struct wfc_pair_array lists[WFC_AXES],
                             uint32_t first, wfc_face face, uint32_t second);

/* tiles.c, pairs.c and sample.c */
wfc_status wfc_compile_tiles(wfc_compiler *compiler);
wfc_status wfc_compile_pairs(wfc_compiler *compiler);
wfc_status wfc_compile_barred_values(wfc_compiler *compiler);
wfc_status wfc_compile_sample(wfc_compiler *compiler);

/* pairs.c: whether a sample's value `second` is forbidden against `face` of `first`. */
bool wfc_values_barred(const wfc_compiler *compiler, uint32_t first, wfc_face face,
                       uint32_t second);

/* images.c: by tile id, the variant of the same tile that it turns into, or WFC_TILE_UNDECIDED.
 * NULL if memory ran out. */
wfc_tile_id *wfc_turn_tiles(const wfc_catalogue *catalogue, uint32_t orientation, wfc_pool *pool);
bool wfc_shape_same_faces(const wfc_part *a, const wfc_part *b);

/* shape.c: checks a written part, and gives it its pixel sockets and the links of its paths.
 * Its networks are added to the model's. */
wfc_status wfc_shape_prepare(wfc_compiler *compiler, const wfc_tile *tile, wfc_part *shape);
/* Failure shows in the pool. */
void wfc_shape_orient(wfc_pool *pool, wfc_grid_kind kind, const wfc_part *shape,
                      uint32_t orientation, wfc_part *oriented);
bool wfc_shape_same_links(const wfc_part *a, const wfc_part *b);
bool wfc_shape_same_paths(const wfc_part *a, const wfc_part *b);

/* seams.c: checks that the parts of the tile just added hang together, and joins them. */
wfc_status wfc_join_parts(wfc_compiler *compiler, const wfc_tile *tile, const wfc_family *family);

/* names.c */
typedef enum wfc_reading {
    WFC_READ_EVERY,   /* a bare name is every variant and part */
    WFC_READ_COUNTED, /* every variant, of part 0 */
    WFC_READ_ONE,     /* variant 0 */
} wfc_reading;

/* The ids that one name stands for. */
typedef struct wfc_match {
    uint32_t first;
    uint32_t count;
    uint32_t stride;
    uint32_t run; /* ids in a row, before each stride */
} wfc_match;

static inline wfc_tile_id wfc_match_at(wfc_match match, uint32_t i) {
    return (wfc_tile_id)(match.first + i / match.run * match.stride + i % match.run);
}

wfc_status wfc_name_tiles(wfc_compiler *compiler);
wfc_status wfc_match_name(const wfc_catalogue *catalogue, const char *name, size_t length,
                          wfc_reading reading, wfc_match *match, wfc_error *error);
/* A set of tiles that is read and cleared in the time that its range takes. */
typedef struct wfc_choice {
    bool *chosen; /* by tile id; false outside the range */
    uint32_t first;
    uint32_t end; /* 0 if the range is empty */
} wfc_choice;

static inline void wfc_choice_widen(wfc_choice *choice, uint32_t first, uint32_t end) {
    choice->first = choice->end == 0 || first < choice->first ? first : choice->first;
    choice->end = end > choice->end ? end : choice->end;
}

/* Adds a selector's tiles to `choice`. A pattern is chosen by its cell number `offset`. */
wfc_status wfc_select(const wfc_catalogue *catalogue, const char *selector, wfc_reading reading,
                      uint32_t offset, wfc_choice *choice, wfc_error *error);
/* The value that a name has in a sample. */
wfc_status wfc_find_value(const wfc_sample *sample, const char *name, size_t length,
                          uint32_t *value, wfc_error *error);
/* Adds the values of a sample that a selector names to `values`, whose pool shows any failure. */
wfc_status wfc_select_values(const wfc_sample *sample, const char *selector, wfc_interner *values,
                             wfc_error *error);
void wfc_colour_name(uint32_t colour, char name[WFC_COLOUR_NAME_SIZE]);

#endif
