/* Sockets as numbers: read from a tile, moved with it, and put into words. */
#ifndef WFC_VERIFY_SOCKETS_H
#define WFC_VERIFY_SOCKETS_H

#include "pieces/checker.h"

/* The pixels that one part of a tile takes up in an image of the whole. */
typedef struct wfc_patch {
    const uint32_t *pixels; /* at its top left */
    size_t stride;
    uint32_t width;
    uint32_t height;
} wfc_patch;

wfc_patch wfc_patch_of(const wfc_tile *tile, const wfc_raster *image, uint32_t part);

enum {
    WFC_COLOUR_TEXT_SIZE = sizeof "#rrggbbaa",
    WFC_SOCKET_TEXT_SIZE = 120,
};

bool wfc_colour_is_clear(uint32_t colour);
void wfc_colour_as_text(uint32_t colour, char text[WFC_COLOUR_TEXT_SIZE]);

/* These two return a number in `checker->sockets`. If memory runs out the pool says so, and the
 * number is valid but means nothing. */
uint32_t wfc_socket_as_written(wfc_checker *checker, const wfc_tile *tile, uint32_t part,
                               wfc_face face);
uint32_t wfc_socket_moved(wfc_checker *checker, uint32_t socket, wfc_face_move move);

/* Whether wfc_socket_moved would give `moved`. */
bool wfc_socket_moves_to(const wfc_checker *checker, uint32_t socket, wfc_face_move move,
                         uint32_t moved);

/* As a side demand means it: equal, or all over the one label that is wanted. */
bool wfc_socket_satisfies(const wfc_checker *checker, uint32_t socket, wfc_socket wanted);

/* As "blank", "grass" or "[grass water]", cut short if it is long. */
void wfc_socket_as_text(const wfc_checker *checker, uint32_t socket,
                        char text[WFC_SOCKET_TEXT_SIZE]);

#endif
