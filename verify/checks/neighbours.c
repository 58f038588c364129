#include "checks/neighbours.h"

typedef struct listing {
    const wfc_demands *demands;
    wfc_neighbour_lists lists; /* with no `cells` while they are being counted */
} listing;

static void note(const wfc_neighbour_lists *lists, uint32_t cell, wfc_face face, uint32_t other,
                 wfc_face back) {
    if (lists->cells == NULL) {
        lists->starts[cell]++;
    } else {
        const uint32_t entry = --lists->starts[cell];
        lists->cells[entry] = other;
        lists->faces[entry] = (uint8_t)face;
        lists->backs[entry] = (uint8_t)back;
    }
}

static void note_edges(void *context, const wfc_edge *edges, size_t count) {
    const listing *state = context;
    for (size_t i = 0; i < count; i++) {
        const wfc_edge edge = edges[i];
        if (!wfc_cell_removed(state->demands, edge.from) &&
            !wfc_cell_removed(state->demands, edge.to)) {
            const wfc_face back = wfc_far_face(&state->demands->request->grid, &edges[i]);
            note(&state->lists, edge.from, edge.face, edge.to, back);
            note(&state->lists, edge.to, back, edge.from, edge.face);
        }
    }
}

bool wfc_list_neighbours(const wfc_demands *demands, wfc_pool *pool, wfc_neighbour_lists *lists) {
    const uint32_t count = demands->cell_count;
    uint32_t *starts = wfc_pool_zeroed(pool, count + 1, sizeof *starts);
    if (starts == NULL) {
        return false;
    }
    listing state = {demands, {.starts = starts}};
    wfc_visit_edges(&demands->request->grid, note_edges, &state);
    /* Each start is first its list's end, and falls as the list is filled. */
    for (uint32_t cell = 0; cell < count; cell++) {
        starts[cell + 1] += starts[cell];
    }
    state.lists.cells = wfc_pool_array(pool, starts[count], sizeof(uint32_t));
    state.lists.faces = wfc_pool_array(pool, starts[count], 1);
    state.lists.backs = wfc_pool_array(pool, starts[count], 1);
    if (state.lists.cells == NULL || state.lists.faces == NULL || state.lists.backs == NULL) {
        return false;
    }
    wfc_visit_edges(&demands->request->grid, note_edges, &state);
    *lists = state.lists;
    return true;
}

uint32_t wfc_neighbour_at(const wfc_neighbour_lists *lists, uint32_t cell, wfc_face face) {
    for (uint32_t i = lists->starts[cell]; i < lists->starts[cell + 1]; i++) {
        if (lists->faces[i] == face) {
            return lists->cells[i];
        }
    }
    return WFC_NO_CELL;
}

bool wfc_piece_may_stand(const wfc_demands *demands, const wfc_neighbour_lists *lists,
                         uint32_t cell, uint32_t piece) {
    const wfc_piece *shape = &demands->checker->pieces[piece];
    uint32_t met = 0;
    uint32_t crowded = 0;
    for (uint32_t i = lists->starts[cell]; i < lists->starts[cell + 1]; i++) {
        crowded |= met & 1U << lists->faces[i];
        met |= 1U << lists->faces[i];
    }
    bool may =
        (wfc_faces_in_need(demands, piece) & ~met) == 0 && wfc_place_admits(demands, cell, piece);
    for (uint32_t i = 0; i < shape->link_count; i++) {
        const uint8_t link = shape->links[i];
        may &= !demands->networks[shape->networks[__builtin_ctz(link)]].rules.loops ||
               (__builtin_popcount(link) == 2 && (link & crowded) == 0);
    }
    return may;
}
