/* A small map, typed as text, for tests that know the right answer. */
#ifndef WFC_MOVEMENT_TESTS_WORLD_H
#define WFC_MOVEMENT_TESTS_WORLD_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <string.h>
#include <wfckit/track_files.h>
#include <wfckit/verify_movement.h>

enum {
    MOST_CELLS = 64,
};

typedef struct world {
    wfc_store *store;
    wfc_request request;
    wfc_model *model;
    wfc_task *task;
    wfc_checker *checker;
    wfc_atlas *atlas;
    wfc_tile_id tiles[MOST_CELLS];
} world;

/* In `rules`, which is JSON, single quotes stand for double ones. */
void open_world(world *map, const char *rules, const char *csv);
void close_world(world *map);

#define assert_near(a, b) assert_true(fabs((a) - (b)) < 1e-9)
#define assert_point(point, x, y)                                                                  \
    assert_true(fabs((point).at[0] - (x)) + fabs((point).at[1] - (y)) < 1e-9)
#define assert_says(error, words) assert_non_null(strstr((error).message, (words)))

/* Fails once `context`, an int, has counted down to 0. CMocka reports any leak. */
void *failing_resize(void *context, void *block, size_t size);

#endif
