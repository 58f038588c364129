/* Walks a player across an endless world, with the nine chunks round it in memory, and prints what
 * it sees at the end. usage: stream BAKED SEED */
#include <stdio.h>
#include <stdlib.h>
#include <wfckit/generator.h>

enum {
    CHUNK = 64, /* cells a side, as in wfc_open's options */
    RING = 3,   /* chunks a side */
    SIGHT = 12, /* cells */
    STEPS = 320,
};

typedef struct chunk {
    bool loaded;
    int64_t x, y; /* of its corner */
    uint16_t tiles[CHUNK * CHUNK];
} chunk;

static char baked[1 << 20];
static chunk ring[RING][RING];

/* Unlike %, it is never negative. */
static int64_t modulo(int64_t number, int64_t divisor) {
    return (number % divisor + divisor) % divisor;
}

/* A chunk that comes into range takes the place of the one that has just left it. */
static chunk *chunk_at(int64_t x, int64_t y) {
    return &ring[modulo(y, RING * CHUNK) / CHUNK][modulo(x, RING * CHUNK) / CHUNK];
}

static uint16_t tile_at(int64_t x, int64_t y) {
    return chunk_at(x, y)->tiles[modulo(x, CHUNK) + CHUNK * modulo(y, CHUNK)];
}

static int load_round(wfc_generator *generator, uint64_t seed, int64_t player_x, int64_t player_y) {
    int status = 0;
    for (int i = 0; status == 0 && i < RING * RING; i++) {
        const int64_t x = player_x - modulo(player_x, CHUNK) + (i % RING - RING / 2) * CHUNK;
        const int64_t y = player_y - modulo(player_y, CHUNK) + (i / RING - RING / 2) * CHUNK;
        chunk *slot = chunk_at(x, y);
        if (!slot->loaded || slot->x != x || slot->y != y) {
            status = wfc_chunk(generator, seed, x, y, 0, slot->tiles, CHUNK * CHUNK);
            slot->loaded = status == 0;
            slot->x = x;
            slot->y = y;
        }
    }
    return status;
}

int main(int argc, char **argv) {
    FILE *file = argc == 3 ? fopen(argv[1], "rb") : NULL;
    if (!file) {
        fputs("usage: stream BAKED SEED\n", stderr);
        return 2;
    }
    const size_t size = fread(baked, 1, sizeof baked, file);
    fclose(file);

    char error[256];
    wfc_generator *generator = wfc_open(baked, size, "--size 64x64x1", error, sizeof error);
    if (!generator) {
        fprintf(stderr, "%s\n", error);
        return 2;
    }
    int64_t x = 0;
    int64_t y = 0;
    int status = 0;
    for (int step = 0; status == 0 && step < STEPS; step++) {
        x += 3;
        y -= 1;
        status = load_round(generator, strtoull(argv[2], NULL, 10), x, y);
    }
    for (int64_t row = y - SIGHT; status == 0 && row <= y + SIGHT; row++) {
        for (int64_t column = x - SIGHT; column <= x + SIGHT; column++) {
            printf("%s%c", wfc_tile_name(generator, tile_at(column, row)),
                   column < x + SIGHT ? ',' : '\n');
        }
    }
    if (status != 0) {
        fprintf(stderr, "%s\n", wfc_message(generator));
    }
    wfc_close(generator);
    return status;
}
