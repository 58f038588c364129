/* Neighbours fit, and tiles of several cells are whole. */
#include "checks/board.h"
#include "pieces/sockets.h"

#include <stdio.h>

static void report_misfit(const wfc_board *board, wfc_edge edge, wfc_face far_face) {
    if (!wfc_count_violation(board, WFC_CHECK_ADJACENCY,
                             wfc_site_at(edge.from, edge.face, edge.to))) {
        return;
    }
    const wfc_checker *checker = board->checker;
    const wfc_piece *here = &checker->pieces[board->pieces[edge.from]];
    const wfc_face back = wfc_facing(edge.face);
    const uint32_t other = board->pieces[edge.to];
    const wfc_piece *there =
        &checker->pieces[far_face == back ? other : checker->seen[edge.face][far_face][other]];
    char sockets[3 * WFC_SOCKET_TEXT_SIZE];
    const char *why = checker->ruleset->sample ? "the sample has no such pair, or it is forbidden"
                                               : "the rules do not allow the pair";
    if (wfc_has_face(here->seam_faces, edge.face) || wfc_has_face(there->seam_faces, back)) {
        why = "a tile of several cells is broken";
    } else if (wfc_has_face(here->open_faces, edge.face) != wfc_has_face(there->open_faces, back)) {
        why = "one face is open and the other is not";
    } else if (here->networks[edge.face] != there->networks[back]) {
        why = "their links are in different networks";
    } else if (here->sockets[edge.face] != there->sockets[back]) {
        char near[WFC_SOCKET_TEXT_SIZE];
        char far[WFC_SOCKET_TEXT_SIZE];
        wfc_socket_as_text(checker, here->sockets[edge.face], near);
        wfc_socket_as_text(checker, there->sockets[back], far);
        snprintf(sockets, sizeof sockets, "socket %s meets %s", near, far);
        why = sockets;
    }
    wfc_describe_violation(board, "\"%s\" has \"%s\" on its %s face, at %s: %s", here->name,
                           checker->pieces[other].name,
                           wfc_checked_face_name(board->grid->kind, edge.face),
                           wfc_place_of(board->demands->request, edge.to).text, why);
}

static void meet(const wfc_board *board, uint32_t cell, wfc_face face) {
    const uint8_t bit = (uint8_t)(1U << face);
    if (board->met[cell] & bit) {
        board->crowded[cell] |= bit;
    }
    board->met[cell] |= bit;
}

static void meet_edges(void *context, const wfc_edge *edges, size_t count) {
    const wfc_board board = *(const wfc_board *)context;
    for (size_t i = 0; i < count; i++) {
        const wfc_edge edge = edges[i];
        if (board.pieces[edge.from] != WFC_PIECE_REMOVED &&
            board.pieces[edge.to] != WFC_PIECE_REMOVED) {
            meet(&board, edge.from, edge.face);
            meet(&board, edge.to, wfc_far_face(board.grid, &edges[i]));
        }
    }
}

static void check_edges(void *context, const wfc_edge *edges, size_t count) {
    const wfc_board *board = context;
    const wfc_checker *checker = board->checker;
    const uint32_t *pieces = board->pieces;
    for (const wfc_edge *edge = edges; edge < edges + count; edge++) {
        const uint32_t here = pieces[edge->from];
        const uint32_t there = pieces[edge->to];
        if (here < WFC_PIECE_REMOVED && there < WFC_PIECE_REMOVED &&
            !wfc_pieces_fit(checker, here, edge->face, there)) {
            report_misfit(board, *edge, wfc_facing(edge->face));
        }
    }
}

static void check_turning_edges(void *context, const wfc_edge *edges, size_t count) {
    const wfc_board *board = context;
    for (const wfc_edge *edge = edges; edge < edges + count; edge++) {
        const uint32_t here = board->pieces[edge->from];
        const uint32_t there = board->pieces[edge->to];
        const wfc_face back = wfc_far_face(board->grid, edge);
        if (here < WFC_PIECE_REMOVED && there < WFC_PIECE_REMOVED &&
            !wfc_pieces_meet(board->checker, here, edge->face, there, back)) {
            report_misfit(board, *edge, back);
        }
    }
}

/* The faces beyond which a window's world goes on. */
static uint32_t endless_faces(const wfc_request *request) {
    uint32_t faces = request->is_window ? UINT8_MAX : 0;
    for (size_t i = 0; i < request->side_count; i++) {
        faces &= ~(3U << request->sides[i].side / 2 * 2);
    }
    return faces;
}

static void check_seams(const wfc_board *board) {
    const uint32_t endless = endless_faces(board->demands->request);
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        const wfc_piece *piece = wfc_piece_at(board, cell);
        for (uint32_t cut = piece ? piece->seam_faces & ~(board->met[cell] | endless) : 0; cut != 0;
             cut &= cut - 1) {
            const wfc_face face = (wfc_face)__builtin_ctz(cut);
            WFC_VIOLATION(board, WFC_CHECK_ADJACENCY, wfc_site_at(cell, face, WFC_NO_CELL),
                          "\"%s\" needs \"%s\" on its %s face, where there is no cell", piece->name,
                          board->checker->pieces[piece->seams[face]].name,
                          wfc_checked_face_name(board->grid->kind, face));
        }
    }
}

void wfc_check_adjacency(const wfc_board *board) {
    wfc_board context = *board;
    if (board->checker->window[0] == 1) {
        wfc_visit_edges(board->grid, wfc_may_turn(board->grid) ? check_turning_edges : check_edges,
                        &context);
    }
    if (board->met == NULL) {
        return;
    }
    wfc_visit_edges(board->grid, meet_edges, &context);
    if (board->checker->has_seams) {
        check_seams(board);
    }
}
