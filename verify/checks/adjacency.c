/* Neighbours fit, and tiles of several cells are whole. */
#include "checks/board.h"
#include "pieces/sockets.h"

#include <stdio.h>

static void report_misfit(const wfc_board *board, wfc_edge edge, wfc_fit fit) {
    if (!wfc_count_violation(board, WFC_CHECK_ADJACENCY,
                             wfc_site_at(edge.from, edge.face, edge.to))) {
        return;
    }
    const wfc_checker *checker = board->checker;
    const wfc_piece *here = &checker->pieces[board->pieces[edge.from]];
    const wfc_piece *there = &checker->pieces[board->pieces[edge.to]];
    char sockets[3 * WFC_SOCKET_TEXT_SIZE];
    const char *why = checker->ruleset->sample ? "the sample has no such pair"
                                               : "the rules do not allow the pair";
    if (fit == WFC_BREAKS_SEAM) {
        why = "a tile of several cells is broken";
    } else if (fit == WFC_OPEN_MEETS_SHUT) {
        why = "one face is open and the other is not";
    } else if (fit == WFC_SOCKETS_DIFFER) {
        char near[WFC_SOCKET_TEXT_SIZE];
        char far[WFC_SOCKET_TEXT_SIZE];
        wfc_socket_as_text(checker, here->sockets[edge.face], near);
        wfc_socket_as_text(checker, there->sockets[wfc_facing(edge.face)], far);
        snprintf(sockets, sizeof sockets, "socket %s meets %s", near, far);
        why = sockets;
    }
    wfc_describe_violation(board, "\"%s\" has \"%s\" on its %s face, at %s: %s", here->name,
                           there->name, wfc_checked_face_name(board->grid->kind, edge.face),
                           wfc_place_of(board->demands->request, edge.to).text, why);
}

static void meet(const wfc_board *board, uint32_t cell, wfc_face face) {
    const uint8_t bit = (uint8_t)(1U << face);
    if (board->met[cell] & bit) {
        board->crowded[cell] |= bit;
    }
    board->met[cell] |= bit;
}

static void check_edges(void *context, const wfc_edge *edges, size_t count) {
    const wfc_board board = *(const wfc_board *)context;
    for (size_t i = 0; i < count; i++) {
        const wfc_edge edge = edges[i];
        const uint32_t here = board.pieces[edge.from];
        const uint32_t there = board.pieces[edge.to];
        if (here == WFC_PIECE_REMOVED || there == WFC_PIECE_REMOVED) {
            continue;
        }
        meet(&board, edge.from, edge.face);
        meet(&board, edge.to, wfc_facing(edge.face));
        if (here != WFC_NO_PIECE && there != WFC_NO_PIECE) {
            const wfc_fit fit = wfc_pieces_fit(board.checker, here, edge.face, there);
            if (fit != WFC_FITS) {
                report_misfit(context, edge, fit);
            }
        }
    }
}

void wfc_check_adjacency(const wfc_board *board) {
    wfc_board context = *board;
    wfc_visit_edges(board->grid, check_edges, &context);
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        const wfc_piece *piece = wfc_piece_at(board, cell);
        for (uint32_t cut = piece ? piece->seam_faces & ~(uint32_t)board->met[cell] : 0; cut != 0;
             cut &= cut - 1) {
            const wfc_face face = (wfc_face)__builtin_ctz(cut);
            WFC_VIOLATION(board, WFC_CHECK_ADJACENCY, wfc_site_at(cell, face, WFC_NO_CELL),
                          "\"%s\" needs \"%s\" on its %s face, where there is no cell", piece->name,
                          board->checker->pieces[piece->seams[face]].name,
                          wfc_checked_face_name(board->grid->kind, face));
        }
    }
}
