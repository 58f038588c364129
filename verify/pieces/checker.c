#include "pieces/checker.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *wfc_pooled_text(wfc_pool *pool, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = wfc_pool_array(pool, size, 1);
    if (text != NULL) {
        va_start(arguments, format);
        vsnprintf(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}

wfc_status wfc_blame_origin(wfc_origin origin, wfc_error *error) {
    if (error != NULL && origin.file != NULL) {
        const wfc_error cause = *error;
        if (origin.line > 0) {
            wfc_error_set(error, "%s:%u: %s", origin.file, origin.line, cause.message);
        } else {
            wfc_error_set(error, "%s: %s", origin.file, cause.message);
        }
    }
    return WFC_INVALID;
}

wfc_piece *wfc_add_piece(wfc_checker *checker, const char *name) {
    if (name == NULL ||
        !wfc_pool_reserve(&checker->pool, &checker->pieces, &checker->piece_capacity,
                          checker->piece_count + 1, sizeof *checker->pieces)) {
        return NULL;
    }
    wfc_piece *piece = &checker->pieces[checker->piece_count++];
    *piece = (wfc_piece){.name = name};
    for (wfc_face face = 0; face < WFC_MAX_FACES; face++) {
        piece->seams[face] = WFC_NO_PIECE;
    }
    return piece;
}

static wfc_status prepare(wfc_checker *checker, wfc_error *error) {
    const wfc_socket_key blank = {0};
    if (wfc_intern(&checker->sockets, &blank, sizeof blank) != WFC_BLANK_SOCKET) {
        return wfc_out_of_memory(error);
    }
    if (checker->ruleset->sample != NULL) {
        return wfc_add_sample_pieces(checker, error);
    }
    const wfc_status status = wfc_add_tile_pieces(checker, error);
    return status == WFC_OK ? wfc_add_listed_pairs(checker, error) : status;
}

wfc_status wfc_checker_create(const wfc_ruleset *ruleset, const wfc_allocator *allocator,
                              wfc_checker **checker, wfc_error *error) {
    *checker = NULL;
    if (ruleset->grid > WFC_GRID_GRAPH) {
        return WFC_REFUSE(error, "the ruleset is for an unknown kind of grid");
    }
    wfc_pool pool = wfc_pool_make(allocator);
    wfc_checker *made = wfc_pool_array(&pool, 1, sizeof *made);
    if (made == NULL) {
        return wfc_out_of_memory(error);
    }
    *made = (wfc_checker){
        .pool = pool,
        .ruleset = ruleset,
        .face_count = wfc_faces_of(ruleset->grid),
        .names.pool = &made->pool,
        .labels.pool = &made->pool,
        .sockets.pool = &made->pool,
        .patterns.pool = &made->pool,
        .window = {1, 1, 1},
        .ground = WFC_NO_KEY,
    };
    const wfc_status status = prepare(made, error);
    if (status != WFC_OK) {
        wfc_checker_destroy(made);
        return status;
    }
    *checker = made;
    return WFC_OK;
}

void wfc_checker_destroy(wfc_checker *checker) {
    if (checker != NULL) {
        wfc_pool_release(&checker->pool);
    }
}
