/* Classes of tiles and their supports. Tiles are grouped by socket and pairs are sorted by tile, so
 * the work is that of writing each class's list once. */
#include "rules/rules_internal.h"

#include <string.h>

#include "support/bits.h"
#include "support/random.h"

static const uint32_t NONE = UINT32_MAX;

enum {
    FEW_EXCEPTIONS = 8, /* a class has a base if it forbids no more than one in this many of them */
};

/* Lists of tiles, each in rising order: list i is tiles[first[i]] up to tiles[first[i + 1]]. */
typedef struct tile_lists {
    uint32_t *first;
    wfc_tile_id *tiles;
} tile_lists;

/* A list's hash is the sum of its tiles' hashes, so a tile can be taken out of it. */
typedef struct hashed_set {
    wfc_tile_id *tiles;
    uint32_t count;
    uint64_t hash;
    uint32_t base; /* as in `base_of`; unless it is 0, the tiles are those left out */
} hashed_set;

typedef struct classifier {
    wfc_rules *rules;
    wfc_pool scratch;
    size_t support_capacity;
    size_t base_capacity;
    uint32_t slot_count;
    uint32_t *slots; /* a hash table, of an axis's sockets and then of each face's classes */

    /* For one axis. Faces that fit have the same socket number. */
    const wfc_axis_rule *axis;
    uint32_t socket_count;
    uint64_t *socket_keys;
    uint32_t *socket_of[2]; /* by face % 2, then tile */

    /* For one face. */
    uint32_t face;
    tile_lists fitting;        /* by socket: the tiles that show it on the opposite face */
    uint64_t *fitting_hashes;  /* by socket */
    uint32_t *class_of_socket; /* for tiles that no pair names */
    uint32_t *base_of_socket;  /* as in `base_of` */
    tile_lists allowed;        /* by tile; these two may repeat a tile */
    tile_lists forbidden;
} classifier;

static uint64_t tile_hash(uint32_t tile) {
    return wfc_mix(tile + UINT64_C(1));
}

static wfc_tile_set list_number(tile_lists lists, uint32_t i) {
    return (wfc_tile_set){lists.tiles + lists.first[i], lists.first[i + 1] - lists.first[i]};
}

/* A counting sort: sizes in first[] become ends, and filling each list backwards leaves starts. */
static void sizes_to_ends(uint32_t *first, uint32_t list_count) {
    for (uint32_t i = 0; i < list_count; i++) {
        first[i + 1] += first[i];
    }
}

static void number_sockets(classifier *self, uint32_t axis) {
    const wfc_rules *rules = self->rules;
    uint32_t *slots = memset(self->slots, 0xff, self->slot_count * sizeof *slots);
    const uint32_t mask = self->slot_count - 1;
    uint32_t count = 0;
    for (uint32_t tile = 0; tile < rules->tile_count; tile++) {
        const wfc_tile_rule *rule = &rules->tiles[tile];
        for (uint32_t face = 2 * axis; face < 2 * axis + 2; face++) {
            const uint64_t key = (uint64_t)wfc_opening(rule, face) << 32 | rule->sockets[face];
            uint32_t slot = (uint32_t)wfc_mix(key) & mask;
            while (slots[slot] != NONE && self->socket_keys[slots[slot]] != key) {
                slot = (slot + 1) & mask;
            }
            if (slots[slot] == NONE) {
                self->socket_keys[count] = key;
                slots[slot] = count++;
            }
            self->socket_of[face % 2][tile] = slots[slot];
        }
    }
    self->socket_count = count;
}

static void group_by_socket(classifier *self) {
    const uint32_t *socket_of = self->socket_of[(self->face + 1) % 2];
    const tile_lists lists = self->fitting;
    const uint32_t tile_count = self->rules->tile_count;
    memset(lists.first, 0, (self->socket_count + 1) * sizeof *lists.first);
    memset(self->fitting_hashes, 0, self->socket_count * sizeof *self->fitting_hashes);
    for (uint32_t tile = 0; tile < tile_count; tile++) {
        lists.first[socket_of[tile]]++;
        self->fitting_hashes[socket_of[tile]] += tile_hash(tile);
    }
    sizes_to_ends(lists.first, self->socket_count);
    for (uint32_t tile = tile_count; tile-- > 0;) {
        lists.tiles[--lists.first[socket_of[tile]]] = (wfc_tile_id)tile;
    }
}

static wfc_tile_id pair_end(wfc_tile_pair pair, uint32_t face) {
    return face % 2 == 0 ? pair.first : pair.second;
}

/* Empty lists with room for the pairs, by their end on `face`, ready to be filled backwards. */
static tile_lists lists_for_pairs(classifier *self, const wfc_tile_pair *pairs, size_t count,
                                  uint32_t face) {
    const uint32_t tile_count = self->rules->tile_count;
    const tile_lists lists = {wfc_pool_zeroed(&self->scratch, tile_count + 1, sizeof *lists.first),
                              wfc_pool_array(&self->scratch, count, sizeof *lists.tiles)};
    if (!self->scratch.failed) {
        for (size_t i = 0; i < count; i++) {
            lists.first[pair_end(pairs[i], face)]++;
        }
        sizes_to_ends(lists.first, tile_count);
    }
    return lists;
}

static void free_lists(classifier *self, tile_lists lists) {
    wfc_pool_free(&self->scratch, lists.first);
    wfc_pool_free(&self->scratch, lists.tiles);
}

/* For each tile, the others that the pairs put against its face. Going by way of the other end
 * sorts them. With no pairs, there are no lists. */
static tile_lists sort_pairs(classifier *self, const wfc_tile_pair *pairs, size_t count) {
    if (count == 0) {
        return (tile_lists){0};
    }
    const uint32_t face = self->face;
    const tile_lists by_other = lists_for_pairs(self, pairs, count, face ^ 1U);
    const tile_lists by_tile = lists_for_pairs(self, pairs, count, face);
    if (self->scratch.failed) {
        return (tile_lists){0};
    }
    for (size_t i = 0; i < count; i++) {
        by_other.tiles[--by_other.first[pair_end(pairs[i], face ^ 1U)]] = pair_end(pairs[i], face);
    }
    for (uint32_t other = self->rules->tile_count; other-- > 0;) {
        const wfc_tile_set tiles = list_number(by_other, other);
        for (uint32_t i = 0; i < tiles.count; i++) {
            by_tile.tiles[--by_tile.first[tiles.tiles[i]]] = (wfc_tile_id)other;
        }
    }
    free_lists(self, by_other);
    return by_tile;
}

static wfc_tile_set partners(tile_lists sorted_pairs, uint32_t tile) {
    return sorted_pairs.first ? list_number(sorted_pairs, tile) : (wfc_tile_set){0};
}

uint32_t wfc_rank_in(wfc_tile_set set, wfc_tile_id tile) {
    uint32_t low = 0;
    for (uint32_t high = set.count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (set.tiles[middle] < tile) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

wfc_tile_set wfc_tiles_except(wfc_tile_set set, wfc_tile_set except, wfc_tile_id *room) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < except.count; i++) {
        const uint32_t run = wfc_rank_in(set, except.tiles[i]);
        if (run < set.count && set.tiles[run] == except.tiles[i]) {
            memcpy(room + count, set.tiles, run * sizeof *room);
            count += run;
            set = (wfc_tile_set){set.tiles + run + 1, set.count - run - 1};
        }
    }
    memcpy(room + count, set.tiles, set.count * sizeof *room);
    return (wfc_tile_set){room, count + set.count};
}

/* As in `base_of`; 0 if memory ran out. */
static uint32_t base_of_socket(classifier *self, uint32_t socket) {
    wfc_rules *rules = self->rules;
    const wfc_tile_set fitting = list_number(self->fitting, socket);
    if (rules->base_of == NULL) {
        rules->base_of = wfc_pool_zeroed(
            &rules->pool, (size_t)rules->tile_count * rules->face_count, sizeof *rules->base_of);
    }
    if (self->base_of_socket[socket] == 0) {
        const wfc_tile_id *tiles =
            wfc_pool_copy(&rules->pool, fitting.tiles, fitting.count, sizeof *tiles);
        if (!rules->pool.failed &&
            wfc_pool_reserve(&rules->pool, &rules->bases, &self->base_capacity,
                             rules->base_count + 1, sizeof *rules->bases)) {
            rules->bases[rules->base_count++] = (wfc_base){{tiles, fitting.count}};
            self->base_of_socket[socket] = rules->base_count;
        }
    }
    return self->base_of_socket[socket];
}

/* Adds the tiles that fit the socket and are not forbidden; or, beside a base, those that are. */
static void list_fitting(classifier *self, uint32_t socket, wfc_tile_set forbidden,
                         hashed_set *supports) {
    const uint32_t *socket_of = self->socket_of[(self->face + 1) % 2];
    const wfc_tile_set fitting = list_number(self->fitting, socket);
    supports->hash = self->fitting_hashes[socket];
    for (uint32_t i = 0; i < forbidden.count; i++) {
        const wfc_tile_id other = forbidden.tiles[i];
        if (socket_of[other] == socket && (i == 0 || forbidden.tiles[i - 1] != other)) {
            supports->tiles[supports->count++] = other;
            supports->hash -= tile_hash(other);
        }
    }
    if (fitting.count >= WFC_LEAST_BASE && supports->count > 0 &&
        supports->count <= fitting.count / FEW_EXCEPTIONS) {
        supports->base = base_of_socket(self, socket);
    } else {
        supports->count = wfc_tiles_except(fitting, forbidden, supports->tiles).count;
    }
}

/* Adds the allowed tiles that fit the socket and are not forbidden. */
static void list_allowed(const classifier *self, uint32_t socket, wfc_tile_set allowed,
                         wfc_tile_set forbidden, hashed_set *supports) {
    const uint32_t *socket_of = self->socket_of[(self->face + 1) % 2];
    for (uint32_t i = 0, next = 0; i < allowed.count; i++) {
        const wfc_tile_id other = allowed.tiles[i];
        while (next < forbidden.count && forbidden.tiles[next] < other) {
            next++;
        }
        if (socket_of[other] == socket && (i == 0 || allowed.tiles[i - 1] != other) &&
            (next == forbidden.count || forbidden.tiles[next] != other)) {
            supports->tiles[supports->count++] = other;
            supports->hash += tile_hash(other);
        }
    }
}

/* The class with these supports, which lie just past the last class's; a new one if need be. */
static uint32_t intern_class(const classifier *self, hashed_set supports) {
    wfc_rules *rules = self->rules;
    const uint32_t mask = self->slot_count - 1;
    uint32_t slot = (uint32_t)supports.hash & mask;
    for (; self->slots[slot] != NONE; slot = (slot + 1) & mask) {
        const wfc_tile_set known = wfc_class_list(rules, self->slots[slot]);
        if ((rules->base_count == 0 || rules->base_of[self->slots[slot]] == supports.base) &&
            known.count == supports.count &&
            memcmp(known.tiles, supports.tiles, known.count * sizeof *known.tiles) == 0) {
            return self->slots[slot];
        }
    }
    const uint32_t class_id = rules->first_class[self->face + 1]++;
    rules->first_support[class_id + 1] = rules->first_support[class_id] + supports.count;
    self->slots[slot] = class_id;
    if (supports.base > 0) {
        rules->base_of[class_id] = supports.base;
    }
    return class_id;
}

/* NONE if memory ran out. */
static uint32_t class_of_tile(classifier *self, uint32_t tile) {
    wfc_rules *rules = self->rules;
    const uint32_t socket = self->socket_of[self->face % 2][tile];
    const wfc_tile_set forbidden = partners(self->forbidden, tile);
    const bool plain = !self->axis->listed_only && forbidden.count == 0;
    if (plain && self->class_of_socket[socket] != NONE) {
        return self->class_of_socket[socket];
    }
    const size_t used = rules->first_support[rules->first_class[self->face + 1]];
    if (!wfc_pool_reserve(&rules->pool, &rules->supports, &self->support_capacity,
                          used + rules->tile_count, sizeof *rules->supports)) {
        return NONE;
    }
    hashed_set supports = {.tiles = rules->supports + used};
    if (self->axis->listed_only) {
        list_allowed(self, socket, partners(self->allowed, tile), forbidden, &supports);
    } else {
        list_fitting(self, socket, forbidden, &supports);
    }
    const uint32_t class_id = intern_class(self, supports);
    if (plain) {
        self->class_of_socket[socket] = class_id;
    }
    return rules->pool.failed ? NONE : class_id;
}

static bool classify_face(classifier *self) {
    wfc_rules *rules = self->rules;
    const wfc_axis_rule *axis = self->axis;
    group_by_socket(self);
    self->allowed = sort_pairs(self, axis->allow, axis->listed_only ? axis->allow_count : 0);
    self->forbidden = sort_pairs(self, axis->forbid, axis->forbid_count);
    memset(self->slots, 0xff, self->slot_count * sizeof *self->slots);
    memset(self->class_of_socket, 0xff, self->socket_count * sizeof *self->class_of_socket);
    memset(self->base_of_socket, 0, self->socket_count * sizeof *self->base_of_socket);
    rules->first_class[self->face + 1] = rules->first_class[self->face];
    bool done = !self->scratch.failed;
    for (uint32_t tile = 0; done && tile < rules->tile_count; tile++) {
        const uint32_t class_id = class_of_tile(self, tile);
        rules->class_of[tile * rules->face_count + self->face] = class_id;
        done = class_id != NONE;
    }
    free_lists(self, self->allowed);
    free_lists(self, self->forbidden);
    return done;
}

bool wfc_rules_classify(wfc_rules *rules, const wfc_axis_rule *axes) {
    const size_t tiles = rules->tile_count;
    const size_t most_sockets = 2 * tiles;
    classifier self = {.rules = rules,
                       .scratch = wfc_pool_make(&rules->pool.allocator),
                       .slot_count = 4U << wfc_highest_bit(tiles + tiles / 2)};
    wfc_pool *scratch = &self.scratch;
    self.slots = wfc_pool_array(scratch, self.slot_count, sizeof *self.slots);
    self.socket_keys = wfc_pool_array(scratch, most_sockets, sizeof *self.socket_keys);
    self.socket_of[0] = wfc_pool_array(scratch, tiles, sizeof(uint32_t));
    self.socket_of[1] = wfc_pool_array(scratch, tiles, sizeof(uint32_t));
    self.fitting.first = wfc_pool_array(scratch, most_sockets + 1, sizeof *self.fitting.first);
    self.fitting.tiles = wfc_pool_array(scratch, tiles, sizeof *self.fitting.tiles);
    self.fitting_hashes = wfc_pool_array(scratch, most_sockets, sizeof *self.fitting_hashes);
    self.class_of_socket = wfc_pool_array(scratch, most_sockets, sizeof *self.class_of_socket);
    self.base_of_socket = wfc_pool_array(scratch, most_sockets, sizeof *self.base_of_socket);
    bool done = !scratch->failed;
    for (; done && self.face < rules->face_count; self.face++) {
        if (self.face % 2 == 0) {
            self.axis = &axes[self.face / 2];
            number_sockets(&self, self.face / 2);
        }
        done = classify_face(&self);
    }
    wfc_pool_release(scratch);
    return done;
}
