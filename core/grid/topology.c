#include "grid/topology.h"

static void record_offsets(wfc_topology *topology, const uint32_t at[WFC_AXES]) {
    const wfc_grid *grid = &topology->grid;
    const uint32_t cell = at[0] + grid->size[0] * (at[1] + grid->size[1] * at[2]);
    int32_t *offsets = topology->offsets[wfc_shape_at(grid, at)];
    for (uint32_t face = 0; face < topology->face_count; face++) {
        const uint32_t neighbour = wfc_grid_neighbour_at(grid, at, (wfc_face)face);
        offsets[face] =
            neighbour == WFC_NO_CELL ? WFC_MAX_CELLS : (int32_t)neighbour - (int32_t)cell;
    }
}

static void record_steps(wfc_topology *topology) {
    const int32_t width = (int32_t)topology->grid.size[0];
    const int32_t offsets[] = {1, -1, width, -width};
    for (uint32_t faces = 0; faces < 16; faces++) {
        for (uint32_t face = 0, count = 0; face < 4; face++) {
            topology->steps[faces][count] = offsets[face];
            count += faces >> face & 1;
        }
    }
}

/* Positions 0, 1, 2 and the last show every shape that an axis has. */
static uint32_t next_position(uint32_t position, uint32_t size) {
    return position == 2 && size > 3 ? size - 1 : position + 1;
}

static void init_lattice(wfc_topology *topology) {
    const uint32_t *size = topology->grid.size;
    uint32_t at[WFC_AXES];
    for (at[2] = 0; at[2] < size[2]; at[2] = next_position(at[2], size[2])) {
        for (at[1] = 0; at[1] < size[1]; at[1] = next_position(at[1], size[1])) {
            for (at[0] = 0; at[0] < size[0]; at[0] = next_position(at[0], size[0])) {
                record_offsets(topology, at);
            }
        }
    }
    record_steps(topology);
    topology->max_degree = topology->face_count;
}

static bool init_graph(wfc_topology *topology, const wfc_grid *grid, wfc_pool *pool) {
    uint32_t *first = wfc_pool_zeroed(pool, (size_t)topology->cell_count + 1, sizeof *first);
    wfc_arc *arcs = wfc_pool_array(pool, 2 * grid->edge_count, sizeof *arcs);
    if (first == NULL || arcs == NULL) {
        return false;
    }
    for (size_t i = 0; i < grid->edge_count; i++) {
        first[grid->edges[i].from]++;
        first[grid->edges[i].to]++;
    }
    uint32_t total = 0;
    for (uint32_t cell = 0; cell <= topology->cell_count; cell++) {
        if (first[cell] > topology->max_degree) {
            topology->max_degree = first[cell];
        }
        total += first[cell];
        first[cell] = total;
    }
    for (size_t i = grid->edge_count; i-- > 0;) {
        const wfc_edge edge = grid->edges[i];
        const wfc_arc arc = {edge.to, (uint16_t)edge.face, (uint16_t)wfc_to_face(grid, i)};
        topology->turned |= wfc_arc_is_turned(arc);
        arcs[--first[edge.from]] = arc;
        arcs[--first[edge.to]] = wfc_arc_reversed(edge.from, arc);
    }
    topology->first_arc = first;
    topology->arcs = arcs;
    return true;
}

bool wfc_topology_init(wfc_topology *topology, const wfc_grid *grid, wfc_pool *pool) {
    *topology = (wfc_topology){.grid = *grid,
                               .cell_count = wfc_grid_cell_count(grid),
                               .face_count = wfc_grid_face_count(grid->kind)};
    topology->grid.edges = NULL;
    topology->grid.edge_count = 0;
    topology->grid.to_faces = NULL;
    if (grid->kind == WFC_GRID_GRAPH) {
        return init_graph(topology, grid, pool);
    }
    init_lattice(topology);
    return true;
}

wfc_arc wfc_reverse_of(const wfc_topology *topology, uint32_t number) {
    uint32_t cell = 0;
    for (uint32_t after = topology->cell_count; after - cell > 1;) {
        const uint32_t middle = (cell + after) / 2;
        *(topology->first_arc[middle] <= number ? &cell : &after) = middle;
    }
    return wfc_arc_reversed(cell, topology->arcs[number]);
}
