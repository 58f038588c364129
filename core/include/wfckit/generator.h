/* The shortest way to a grid, for a first program and for other languages: no structs and no
 * callbacks. It loads rules that `wfc-solve RULES --bake FILE` wrote, and gives the grids that
 * wfc-solve gives. One generator serves one thread at a time. */
#ifndef WFCKIT_GENERATOR_H
#define WFCKIT_GENERATOR_H

#include <wfckit/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wfc_generator wfc_generator;

/* What the calls that return an int give: wfc-solve's exit statuses. wfc_message tells more. */
enum {
    WFC_GENERATOR_DONE = 0,
    WFC_GENERATOR_UNFINISHED = 1, /* only from wfc_advance */
    WFC_GENERATOR_BAD_INPUT = 2,  /* or memory ran out */
    WFC_GENERATOR_UNSATISFIABLE = 3,
    WFC_GENERATOR_GAVE_UP = 4,
};

/* `options`, which may be NULL, holds problem and solver options as a shell would take them, such
 * as "--size 64x48 --side 'all=deep sea'". Each replaces what was given for it with --bake.
 * `baked` is checked as untrusted input, and no pointer is kept. A failure returns NULL, and writes
 * its cause to `error` unless that is NULL. */
WFC_API wfc_generator *wfc_open(const void *baked, size_t size, const char *options, char *error,
                                size_t error_size);
WFC_API void wfc_close(wfc_generator *generator); /* accepts NULL */

/* Solves, and on success writes cell (x, y, z) to tiles[x + width * (y + height * z)]. `count` is
 * the room in `tiles`. It is wfc_start, wfc_advance to the end, and wfc_get_tiles. */
WFC_API int wfc_generate(wfc_generator *generator, uint64_t seed, uint16_t *tiles, size_t count);

/* A tile's name as a .csv has it, valid until wfc_close; or NULL past the last. Among them are "#"
 * for a removed cell and "?" for an undecided one. An image's tiles are colours, and "#00000000"
 * stands for both. The numbers follow from the baked rules alone. */
WFC_API const char *wfc_tile_name(const wfc_generator *generator, uint16_t tile);

/* The width, height or depth, for axis 0, 1 or 2; and otherwise 0. A graph's width is its nodes. */
WFC_API uint32_t wfc_size(const wfc_generator *generator, uint32_t axis);

/* Why the last call that returned an int failed, or "". Valid until the next such call. */
WFC_API const char *wfc_message(const wfc_generator *generator);

/* Pins a cell in all later grids, and drops the present one. `names` is as in a --cells file: a
 * name, "A|B", "#" to remove the cell, or "" or NULL to free it. The next grid builds the solver
 * anew, so set all pins together. */
WFC_API int wfc_pin(wfc_generator *generator, uint32_t x, uint32_t y, uint32_t z,
                    const char *names);

/* Solving over several frames. After wfc_start, each wfc_advance takes steps until `work` is spent,
 * of which a unit takes some nanoseconds. The grid does not depend on how the work is divided. */
WFC_API int wfc_start(wfc_generator *generator, uint64_t seed);
WFC_API int wfc_advance(wfc_generator *generator, uint64_t work);

/* The grid as it stands, finished or not. */
WFC_API int wfc_get_tiles(wfc_generator *generator, uint16_t *tiles, size_t count);

/* Takes a saved grid as the finished one, if it solves the problem. `seed` serves its edits. */
WFC_API int wfc_set_tiles(wfc_generator *generator, uint64_t seed, const uint16_t *tiles,
                          size_t count);

/* As --place: puts one of `names` in a finished grid, and changes as few other cells as it can
 * within `radius` steps. On failure the grid is as it was. */
WFC_API int wfc_place(wfc_generator *generator, uint32_t x, uint32_t y, uint32_t z,
                      const char *names, uint32_t radius);

/* As --world: writes, as wfc_generate does, the window with this corner on the seed's endless
 * world. The corner is in cells, and z is 0 for a flat world. Chunks agree and fit together in any
 * order, and the generator's own grid stays as it is. */
WFC_API int wfc_chunk(wfc_generator *generator, uint64_t seed, int64_t x, int64_t y, int64_t z,
                      uint16_t *tiles, size_t count);

#ifdef __cplusplus
}
#endif

#endif
