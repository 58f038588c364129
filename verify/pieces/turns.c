/* Pieces across the turned edges of a graph. The definition is in grid.h. */
#include "pieces/layout.h"
#include "pieces/mirror.h"
#include "support/array.h"

void wfc_add_turned_pieces(wfc_checker *checker) {
    /* About z, then x, then y. The first that brings the two faces opposite is the edge's. */
    static const uint32_t turns[] = {1, 2, 3, 8, 16, 24, 32, 40};
    for (size_t i = 0; i < WFC_COUNT_OF(turns); i++) {
        const wfc_reflection turn = wfc_images_in(checker, turns[i], &checker->pool);
        for (wfc_face back = 0; back < WFC_MAX_FACES; back++) {
            const uint32_t **seen = &checker->seen[wfc_facing(turn.moves[back].to)][back];
            *seen = *seen != NULL || turn.moves[back].to == back ? *seen : turn.images;
        }
    }
}

static wfc_status admit_turn(const wfc_checker *checker, wfc_face face, wfc_face back,
                             wfc_error *error) {
    for (uint32_t piece = 0; piece < checker->piece_count; piece++) {
        if (checker->seen[face][back][piece] == WFC_NO_PIECE ||
            checker->seen[back][face][piece] == WFC_NO_PIECE) {
            return WFC_REFUSE_AT(error, checker->ruleset->tiles[checker->pieces[piece].tile].origin,
                                 "an edge joins face %s to %s, but \"%s\" does not turn that way",
                                 wfc_checked_face_name(WFC_GRID_GRAPH, face),
                                 wfc_checked_face_name(WFC_GRID_GRAPH, back),
                                 checker->pieces[piece].name);
        }
    }
    return WFC_OK;
}

wfc_status wfc_admit_turns(const wfc_checker *checker, const wfc_grid *grid, wfc_error *error) {
    bool admitted[WFC_MAX_FACES][WFC_MAX_FACES] = {{false}};
    for (size_t i = 0; wfc_may_turn(grid) && i < grid->edge_count; i++) {
        const wfc_face face = grid->edges[i].face;
        const wfc_face back = grid->to_faces[i];
        if (back != wfc_facing(face) && !admitted[face][back]) {
            WFC_TRY(admit_turn(checker, face, back, error));
            admitted[face][back] = true;
        }
    }
    return WFC_OK;
}
