#include "pieces/sockets.h"

#include <stdio.h>
#include <string.h>

wfc_patch wfc_patch_of(const wfc_tile *tile, const wfc_raster *image, uint32_t part) {
    uint64_t columns = 1;
    uint64_t rows = 1;
    for (uint32_t i = 0; i < tile->part_count; i++) {
        const uint32_t *at = tile->parts[i].at;
        columns = at[0] < columns ? columns : (uint64_t)at[0] + 1;
        rows = at[1] < rows ? rows : (uint64_t)at[1] + 1;
    }
    wfc_patch patch = {image->values, image->size[0], (uint32_t)(image->size[0] / columns),
                       (uint32_t)(image->size[1] / rows)};
    if (tile->part_count > 0) {
        const uint32_t *at = tile->parts[part].at;
        patch.pixels += (size_t)at[0] * patch.width + patch.stride * at[1] * patch.height;
    }
    return patch;
}

bool wfc_colour_is_clear(uint32_t colour) {
    uint8_t bytes[4];
    memcpy(bytes, &colour, sizeof bytes);
    return bytes[3] == 0;
}

void wfc_colour_as_text(uint32_t colour, char text[WFC_COLOUR_TEXT_SIZE]) {
    uint8_t bytes[4];
    memcpy(bytes, &colour, sizeof bytes);
    snprintf(text, WFC_COLOUR_TEXT_SIZE, "#%02x%02x%02x%02x", bytes[0], bytes[1], bytes[2],
             bytes[3]);
}

static const wfc_socket_key *key_of(const wfc_checker *checker, uint32_t socket) {
    return (const void *)checker->sockets.keys[socket];
}

static size_t key_size(uint32_t columns, uint32_t rows) {
    return sizeof(wfc_socket_key) + sizeof(uint32_t) * columns * rows;
}

static wfc_socket_key *start_key(wfc_checker *checker, uint32_t columns, uint32_t rows) {
    wfc_socket_key *key = wfc_pool_array(&checker->pool, 1, key_size(columns, rows));
    if (key != NULL) {
        *key = (wfc_socket_key){columns, rows};
    }
    return key;
}

static uint32_t finish_key(wfc_checker *checker, wfc_socket_key *key) {
    const uint32_t socket =
        key ? wfc_intern(&checker->sockets, key, key_size(key->columns, key->rows)) : WFC_NO_KEY;
    wfc_pool_free(&checker->pool, key);
    return socket == WFC_NO_KEY ? WFC_BLANK_SOCKET : socket;
}

static uint32_t label_number(wfc_checker *checker, const char *label) {
    return wfc_intern(&checker->labels, label, strlen(label));
}

static uint32_t socket_from_pixels(wfc_checker *checker, wfc_patch patch, wfc_face face) {
    if (patch.width == 0 || patch.height == 0) {
        return WFC_BLANK_SOCKET;
    }
    const bool upright = face / 2 == 0;
    const size_t step = upright ? patch.stride : 1;
    const size_t far_edge = upright ? patch.width - 1 : patch.stride * (patch.height - 1);
    const uint32_t *edge = patch.pixels + (face % 2 == 0 ? far_edge : 0);
    wfc_socket_key *key = start_key(checker, upright ? patch.height : patch.width, 1);
    for (uint32_t i = 0; key != NULL && i < key->columns; i++) {
        char label[WFC_COLOUR_TEXT_SIZE];
        wfc_colour_as_text(edge[i * step], label);
        key->labels[i] = label_number(checker, label);
    }
    return finish_key(checker, key);
}

uint32_t wfc_socket_as_written(wfc_checker *checker, const wfc_tile *tile, uint32_t part,
                               wfc_face face) {
    const wfc_socket socket = wfc_part_of(tile, part)->sockets[face];
    if (socket.columns == 0) {
        return checker->ruleset->pixel_sockets
                   ? socket_from_pixels(checker, wfc_patch_of(tile, tile->images, part), face)
                   : WFC_BLANK_SOCKET;
    }
    wfc_socket_key *key = start_key(checker, socket.columns, socket.rows ? socket.rows : 1);
    for (uint32_t i = 0; key != NULL && i < key->columns * key->rows; i++) {
        key->labels[i] = label_number(checker, socket.labels[i]);
    }
    return finish_key(checker, key);
}

static uint32_t label_moved(const wfc_socket_key *key, wfc_face_move move, uint32_t i) {
    const uint32_t columns = key->columns;
    const uint32_t column = move.columns_reversed ? columns - 1 - i % columns : i % columns;
    const uint32_t row = move.rows_reversed ? key->rows - 1 - i / columns : i / columns;
    return move.transposed ? row + key->rows * column : column + columns * row;
}

bool wfc_socket_moves_to(const wfc_checker *checker, uint32_t socket, wfc_face_move move,
                         uint32_t moved) {
    const wfc_socket_key *from = key_of(checker, socket);
    const wfc_socket_key *to = key_of(checker, moved);
    bool same = to->columns == (move.transposed ? from->rows : from->columns) &&
                to->rows == (move.transposed ? from->columns : from->rows);
    for (uint32_t i = 0; same && i < from->columns * from->rows; i++) {
        same = to->labels[label_moved(from, move, i)] == from->labels[i];
    }
    return same;
}

uint32_t wfc_socket_moved(wfc_checker *checker, uint32_t socket, wfc_face_move move) {
    const wfc_socket_key *from = key_of(checker, socket);
    const uint32_t columns = from->columns;
    const uint32_t rows = from->rows;
    if (columns * rows <= 1) {
        return socket;
    }
    wfc_socket_key *to =
        move.transposed ? start_key(checker, rows, columns) : start_key(checker, columns, rows);
    for (uint32_t i = 0; to != NULL && i < columns * rows; i++) {
        to->labels[label_moved(from, move, i)] = from->labels[i];
    }
    return finish_key(checker, to);
}

bool wfc_socket_satisfies(const wfc_checker *checker, uint32_t socket, wfc_socket wanted) {
    const wfc_socket_key *key = key_of(checker, socket);
    const uint32_t wanted_rows = wanted.rows ? wanted.rows : 1;
    const bool single = wanted.columns == 1 && wanted_rows == 1;
    bool same =
        single ? key->columns > 0 : key->columns == wanted.columns && key->rows == wanted_rows;
    for (uint32_t i = 0; same && i < key->columns * key->rows; i++) {
        same = strcmp(checker->labels.keys[key->labels[i]], wanted.labels[single ? 0 : i]) == 0;
    }
    return same;
}

void wfc_socket_as_text(const wfc_checker *checker, uint32_t socket,
                        char text[WFC_SOCKET_TEXT_SIZE]) {
    const wfc_socket_key *key = key_of(checker, socket);
    const uint32_t count = key->columns * key->rows;
    if (count <= 1) {
        snprintf(text, WFC_SOCKET_TEXT_SIZE, "%s",
                 count ? checker->labels.keys[key->labels[0]] : "blank");
        return;
    }
    const size_t room = WFC_SOCKET_TEXT_SIZE - sizeof "...]";
    size_t length = 0;
    for (uint32_t i = 0; i < count; i++) {
        const char *label = checker->labels.keys[key->labels[i]];
        const char *gap = i % key->columns == 0 ? " / " : " ";
        gap = i == 0 ? "[" : gap;
        if (length + strlen(gap) + strlen(label) > room) {
            snprintf(text + length, WFC_SOCKET_TEXT_SIZE - length, "...]");
            return;
        }
        length += (size_t)snprintf(text + length, room + 1 - length, "%s%s", gap, label);
    }
    snprintf(text + length, WFC_SOCKET_TEXT_SIZE - length, "]");
}
