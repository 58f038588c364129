#include "rules/orient.h"
#include "rules/rules_internal.h"
#include "support/origin.h"
#include "support/text.h"

/* A quarter turn about one axis. */
typedef struct turn {
    const wfc_rules *rules;
    uint32_t orientation;
    const wfc_tile_id *images;
    wfc_tile_id *sources;         /* the inverse of `images` */
    uint32_t *class_images;       /* by class: one that is known to hold its image, plus 1 */
    const wfc_base **base_images; /* likewise */
    wfc_tile_id *room;
    wfc_turn_fault *fault;
} turn;

static wfc_face face_turned(const turn *self, wfc_face face) {
    return wfc_orient_face(WFC_GRID_GRAPH, self->orientation, face);
}

/* Four turns bring each tile back, and open faces go round with it. */
static bool tile_turns(const turn *self, uint32_t tile) {
    uint32_t image = tile;
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        image = self->images[image];
        if (image >= self->rules->tile_count) {
            return false;
        }
    }
    const wfc_tile_rule *tiles = self->rules->tiles;
    bool sound = image == tile;
    for (wfc_face face = 0; face < WFC_MAX_FACES; face++) {
        sound &= wfc_opening(&tiles[tile], face) ==
                 wfc_opening(&tiles[self->images[tile]], face_turned(self, face));
    }
    return sound;
}

static bool base_turns_into(const turn *self, const wfc_base *base, const wfc_base *image) {
    const wfc_base **known = &self->base_images[base - self->rules->bases];
    for (uint32_t i = 0; *known != image && i < base->tiles.count; i++) {
        if (!wfc_tile_set_has(image->tiles, self->images[base->tiles.tiles[i]])) {
            return false;
        }
    }
    *known = image;
    return true;
}

/* A support of one class whose image the other lacks, or WFC_TILE_UNDECIDED. Between classes with
 * bases, only the few exceptions need a look. */
static wfc_tile_id find_lost_support(const turn *self, uint32_t class_id, uint32_t image) {
    const wfc_rules *rules = self->rules;
    const wfc_base *bases[2] = {wfc_class_base(rules, class_id), wfc_class_base(rules, image)};
    const bool few = bases[0] && bases[1] && base_turns_into(self, bases[0], bases[1]);
    const wfc_tile_set tiles =
        few ? wfc_class_list(rules, image) : wfc_class_supports(rules, class_id, self->room);
    for (uint32_t i = 0; i < tiles.count; i++) {
        const wfc_tile_id tile = few ? self->sources[tiles.tiles[i]] : tiles.tiles[i];
        if (few ? wfc_class_allows(rules, class_id, tile)
                : !wfc_class_allows(rules, image, self->images[tile])) {
            return tile;
        }
    }
    return WFC_TILE_UNDECIDED;
}

/* A turn that loses no pair gains none, since four of them change nothing. */
static bool rules_turn(const turn *self) {
    const wfc_rules *rules = self->rules;
    for (uint32_t tile = 0; tile < rules->tile_count; tile++) {
        self->fault->tile = (wfc_tile_id)tile;
        if (!tile_turns(self, tile)) {
            return false;
        }
        self->sources[self->images[tile]] = (wfc_tile_id)tile;
    }
    for (uint32_t side = 0; side < rules->tile_count * WFC_MAX_FACES; side++) {
        const wfc_tile_id tile = (wfc_tile_id)(side / WFC_MAX_FACES);
        const wfc_face face = side % WFC_MAX_FACES;
        const uint32_t class_id = wfc_class_of(rules, tile, face);
        const uint32_t image = wfc_class_of(rules, self->images[tile], face_turned(self, face));
        if (self->class_images[class_id] != image + 1) {
            self->class_images[class_id] = image + 1;
            *self->fault = (wfc_turn_fault){tile, find_lost_support(self, class_id, image), face};
            if (self->fault->other != WFC_TILE_UNDECIDED) {
                return false;
            }
        }
    }
    return true;
}

static uint32_t axis_of_turn(wfc_face face, wfc_face to_face) {
    if (face / 2 != to_face / 2) {
        return WFC_AXES - face / 2 - to_face / 2;
    }
    return face < WFC_FACE_POS_Z ? 2 : 0;
}

/* One, two and three quarters each serve the arcs whose face they bring opposite the back. */
static void list_turns(wfc_rules *rules, const turn *self, uint32_t axis) {
    wfc_face faces[WFC_MAX_FACES] = {0, 1, 2, 3, 4, 5};
    const wfc_tile_id *last = NULL;
    for (uint32_t quarters = 1; quarters < 4; quarters++) {
        wfc_tile_id *images = wfc_pool_array(&rules->pool, rules->tile_count, sizeof *images);
        for (uint32_t tile = 0; images != NULL && tile < rules->tile_count; tile++) {
            images[tile] = self->images[last ? last[tile] : tile];
        }
        for (wfc_face face = 0; face < WFC_MAX_FACES; face++) {
            faces[face] = face_turned(self, faces[face]);
            if (faces[face] != face && axis_of_turn(face, faces[face] ^ 1U) == axis) {
                rules->turns.across[face][faces[face] ^ 1U] = images;
            }
        }
        last = images;
    }
}

bool wfc_rules_add_turns(wfc_rules *rules, const wfc_rule_table *table) {
    for (uint32_t axis = 0; axis < WFC_AXES && !rules->pool.failed; axis++) {
        rules->turns.faults[axis] = (wfc_turn_fault){.other = WFC_TILE_UNDECIDED};
        if (table->turned[axis] == NULL || rules->face_count != WFC_MAX_FACES) {
            continue;
        }
        wfc_pool scratch = wfc_pool_make(&rules->pool.allocator);
        const turn self = {
            rules,
            WFC_QUARTER_TURNS[axis],
            table->turned[axis],
            wfc_pool_array(&scratch, rules->tile_count, sizeof *self.sources),
            wfc_pool_zeroed(&scratch, wfc_class_count(rules), sizeof *self.class_images),
            wfc_pool_zeroed(&scratch, rules->base_count, sizeof(const wfc_base *)),
            wfc_pool_array(&scratch, rules->tile_count, sizeof *self.room),
            &rules->turns.faults[axis]};
        rules->pool.failed = scratch.failed;
        if (!scratch.failed && rules_turn(&self)) {
            list_turns(rules, &self, axis);
        }
        wfc_pool_release(&scratch);
    }
    return !rules->pool.failed;
}

wfc_tile_id wfc_rules_across(const wfc_rules *rules, wfc_tile_id tile, wfc_face face,
                             wfc_face to_face) {
    const wfc_tile_id *names = rules->turns.across[face][to_face];
    if (to_face == (face ^ 1U)) {
        return tile;
    }
    return names ? names[tile] : WFC_TILE_UNDECIDED;
}

static void say_tile(wfc_error *words, const wfc_entry *entries, uint32_t tile) {
    if (entries != NULL) {
        wfc_say(words, "\"%s\"", entries[tile].name);
    } else {
        wfc_say(words, "tile %u", tile);
    }
}

static wfc_status refuse_edge(const wfc_rules *rules, wfc_face face, wfc_face to_face,
                              const wfc_entry *entries, wfc_error *error) {
    const char *const *faces = wfc_face_names(WFC_GRID_GRAPH);
    const uint32_t axis = axis_of_turn(face, to_face);
    const wfc_turn_fault fault = rules->turns.faults[axis];
    const char *moves = axis == 2 ? "rotate" : "cube";
    wfc_error words = {0};
    wfc_say(&words,
            "an edge joins face %s to %s, so the rules must be the same after a quarter turn about "
            "%c; but ",
            faces[face], faces[to_face], "xyz"[axis]);
    say_tile(&words, entries, fault.tile);
    if (fault.other == WFC_TILE_UNDECIDED) {
        wfc_say(&words, " does not turn");
    } else {
        wfc_say(&words, " takes ");
        say_tile(&words, entries, fault.other);
        wfc_say(&words, " on its %s face only before the turn", faces[fault.face]);
    }
    if (entries != NULL) {
        wfc_say(&words, ": give %s \"variants\": \"%s\"",
                fault.other == WFC_TILE_UNDECIDED ? "it" : "the pairs", moves);
    }
    const wfc_origin origin = entries ? entries[fault.tile].tile->origin : (wfc_origin){0};
    return WFC_REFUSE_AT(error, origin, "%s", words.message);
}

wfc_status wfc_rules_admit_edges(const wfc_rules *rules, const wfc_grid *grid,
                                 const wfc_entry *entries, wfc_error *error) {
    for (size_t i = 0; grid->kind == WFC_GRID_GRAPH && grid->to_faces && i < grid->edge_count;
         i++) {
        if (wfc_rules_across(rules, 0, grid->edges[i].face, grid->to_faces[i]) ==
            WFC_TILE_UNDECIDED) {
            return refuse_edge(rules, grid->edges[i].face, grid->to_faces[i], entries, error);
        }
    }
    return WFC_OK;
}
