#include "scenes.h"

#include <stdio.h>

#include "support/bits.h"
#include "support/random.h"

enum {
    EAST = 1 << WFC_FACE_POS_X,
    WEST = 1 << WFC_FACE_NEG_X,
    SOUTH = 1 << WFC_FACE_POS_Y,
    NORTH = 1 << WFC_FACE_NEG_Y,
    NAME_SIZE = 12,
};

static const wfc_tile pipes[] = {
    {"end", 1, WFC_VARIANTS_ROTATE, .body.links = {EAST}},
    {"tee", 1, WFC_VARIANTS_ROTATE, .body.links = {EAST | WEST | SOUTH}},
    {"cross", 1, .body.links = {EAST | WEST | SOUTH | NORTH}},
    {"empty", .weight = 1},
    {"straight", 1, WFC_VARIANTS_ROTATE, .body.links = {EAST | WEST}},
    {"corner", 1, WFC_VARIANTS_ROTATE, .body.links = {EAST | SOUTH}},
    {"bridge", 1, .body.links = {EAST | WEST, SOUTH | NORTH}},
};
const wfc_ruleset maze = {.tiles = pipes, .tile_count = 6};
const wfc_ruleset track = {.tiles = pipes + 3, .tile_count = 3};
const wfc_ruleset bridges = {.tiles = pipes + 3, .tile_count = 4};

static const wfc_tile heights[] = {{"deep", .weight = 1},
                                   {"shallow", .weight = 1},
                                   {"sand", .weight = 1},
                                   {"grass", .weight = 1},
                                   {"rock", .weight = 1}};
static const wfc_pair cliffs[] = {
    {"deep", .second = "sand"},     {"deep", .second = "grass"},   {"deep", .second = "rock"},
    {"shallow", .second = "grass"}, {"shallow", .second = "rock"}, {"sand", .second = "rock"},
    {"sand", .second = "deep"},     {"grass", .second = "deep"},   {"rock", .second = "deep"},
    {"grass", .second = "shallow"}, {"rock", .second = "shallow"}, {"rock", .second = "sand"}};
const wfc_ruleset shores = {TILES(heights), .forbid = {{true, cliffs, WFC_COUNT_OF(cliffs)},
                                                       {true, cliffs, WFC_COUNT_OF(cliffs)}}};

static const wfc_tile letters[] = {
    {"a", .weight = 1}, {"b", .weight = 2}, {"c", .weight = 5}, {"d", .weight = 0}};
const wfc_ruleset loose = {TILES(letters)};

static wfc_pool pool;

wfc_pool *scene_pool(void) {
    if (pool.allocator.resize == NULL) {
        pool = wfc_pool_make(NULL);
    }
    return &pool;
}

void release_scenes(void) {
    wfc_pool_release(scene_pool());
}

static wfc_tile numbered_tile(uint32_t number) {
    char *name = wfc_pool_array(scene_pool(), NAME_SIZE, 1);
    snprintf(name, NAME_SIZE, "t%u", number);
    return (wfc_tile){name, .weight = 1};
}

static const wfc_ruleset *keep(wfc_ruleset ruleset) {
    return wfc_pool_copy(scene_pool(), &ruleset, 1, sizeof ruleset);
}

const wfc_ruleset *patchwork(wfc_grid_kind kind, uint32_t count, uint32_t colours) {
    static const char *const labels[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    wfc_random random = wfc_random_seeded(count);
    wfc_tile *tiles = wfc_pool_array(scene_pool(), count, sizeof *tiles);
    for (uint32_t i = 0; i < count; i++) {
        tiles[i] = numbered_tile(i);
        tiles[i].weight += wfc_random_below(&random, 30) / 10.0;
        for (uint32_t face = 0; face < wfc_grid_face_count(kind); face++) {
            const uint32_t colour = i == 0 ? 0 : wfc_random_below(&random, colours);
            tiles[i].body.sockets[face] = (wfc_socket){&labels[colour], 1, 1};
        }
    }
    return keep((wfc_ruleset){kind, .tiles = tiles, .tile_count = count});
}

const wfc_ruleset *awkward(wfc_grid_kind kind) {
    const uint32_t tiles[GRID_KINDS] = {41, 15, 18, 78};
    const uint32_t colours[GRID_KINDS] = {6, 3, 3, 6};
    return patchwork(kind, tiles[kind], colours[kind]);
}

const wfc_ruleset *pipework(wfc_grid_kind kind, uint32_t most_ends) {
    const uint32_t masks = 1U << wfc_grid_face_count(kind);
    wfc_tile *tiles = wfc_pool_array(scene_pool(), masks, sizeof *tiles);
    uint32_t count = 0;
    for (uint32_t mask = 0; mask < masks; mask++) {
        if (wfc_bit_count(mask) <= most_ends) {
            tiles[count] = numbered_tile(mask);
            tiles[count++].body.links[0] = (uint8_t)mask;
        }
    }
    return keep((wfc_ruleset){kind, .tiles = tiles, .tile_count = count});
}

const wfc_ruleset *colouring(uint32_t count) {
    wfc_tile *tiles = wfc_pool_array(scene_pool(), count, sizeof *tiles);
    wfc_pair *pairs = wfc_pool_array(scene_pool(), count, sizeof *pairs);
    for (uint32_t i = 0; i < count; i++) {
        tiles[i] = numbered_tile(i);
        pairs[i] = (wfc_pair){tiles[i].name, .second = tiles[i].name};
    }
    const wfc_pair_list alike = {true, pairs, count};
    return keep((wfc_ruleset){.tiles = tiles, .tile_count = count, .forbid = {alike, alike}});
}

wfc_grid square(uint32_t width, uint32_t height) {
    return (wfc_grid){.size = {width, height, 1}};
}

wfc_grid torus(uint32_t width, uint32_t height) {
    return (wfc_grid){.size = {width, height, 1}, .periodic = {true, true}};
}

static wfc_grid graph(uint32_t side) {
    const wfc_face faces[] = {WFC_FACE_POS_X, WFC_FACE_NEG_Y};
    const wfc_grid lattice = square(side, side);
    const uint32_t nodes = side * side;
    wfc_edge *edges = wfc_pool_array(scene_pool(), 4 * (size_t)nodes, sizeof *edges);
    size_t count = 0;
    for (uint32_t node = 0; node < nodes; node++) {
        for (size_t i = 0; i < WFC_COUNT_OF(faces); i++) {
            edges[count] = (wfc_edge){node, wfc_grid_neighbour(&lattice, node, faces[i]), faces[i]};
            count += edges[count].to != WFC_NO_CELL;
        }
        for (uint32_t k = 0; node % 7 == 0 && k <= node % 2; k++) {
            edges[count++] = (wfc_edge){node, (node + nodes / 2 + k) % nodes, WFC_FACE_POS_Z};
        }
    }
    return (wfc_grid){WFC_GRID_GRAPH, {nodes, 1, 1}, .edges = edges, .edge_count = count};
}

wfc_grid grid_of_kind(wfc_grid_kind kind, uint32_t side) {
    if (kind == WFC_GRID_CUBE) {
        return (wfc_grid){kind, .size = {side / 2, side / 2, 4}};
    }
    return kind == WFC_GRID_GRAPH ? graph(side) : (wfc_grid){kind, .size = {side, side, 1}};
}
