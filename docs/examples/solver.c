/* A small solver that speaks wfckit's flat rules, and needs nothing from wfckit: a template for an
 * adapter round your own. It takes the cell with the fewest tiles left, and backtracks.
 *
 *     solver RULES SEED OUTPUT [TIME]
 */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    SOLVED = 0,
    BAD_INPUT = 2,
    UNSATISFIABLE = 3,
    GAVE_UP = 4,
    MOST_BACKTRACKS = 300,
};

typedef struct list {
    size_t count;
    size_t *items;
} list;

/* The cell `to` lies against `face` of some cell. */
typedef struct arc {
    size_t to;
    size_t face;
    struct arc *next;
} arc;

static struct {
    size_t size[3], periodic[3], cells, tiles, faces;
    double *weights;
    list *supports; /* by tile, then face */
    arc **arcs;     /* by cell */
    bool *removed;
    bool *possible; /* by cell, then tile */
    size_t *left;   /* how many tiles each cell has */
    list trail;     /* the bans, as places in `possible` */
    size_t spread;  /* how many of them have been propagated */
    bool *supported;
    bool wiped; /* whether a cell has no tile left */
    uint64_t random;
} it;

static void *zeroed(size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    if (block == NULL) {
        exit(BAD_INPUT);
    }
    return block;
}

static const char *read_word(FILE *file) {
    static char word[64];
    if (fscanf(file, "%63s", word) != 1) {
        fputs("solver: the rules end early\n", stderr);
        exit(BAD_INPUT);
    }
    return word;
}

static size_t read_number(FILE *file) {
    return strtoul(read_word(file), NULL, 10);
}

/* A section's name, and the numbers after it. */
static void read_section(FILE *file, size_t *numbers, size_t count) {
    read_word(file);
    for (size_t i = 0; i < count; i++) {
        numbers[i] = read_number(file);
    }
}

static list read_list(FILE *file) {
    list items = {read_number(file), NULL};
    items.items = zeroed(items.count, sizeof *items.items);
    for (size_t i = 0; i < items.count; i++) {
        items.items[i] = read_number(file);
    }
    return items;
}

static void ban(size_t cell, size_t tile) {
    if (it.possible[cell * it.tiles + tile]) {
        it.possible[cell * it.tiles + tile] = false;
        it.trail.items[it.trail.count++] = cell * it.tiles + tile;
        it.wiped |= --it.left[cell] == 0 && !it.removed[cell];
    }
}

static void join(size_t from, size_t to, size_t face) {
    for (size_t way = 0; way < 2 && !it.removed[from] && !it.removed[to]; way++) {
        arc *added = zeroed(1, sizeof *added);
        *added = (arc){way ? from : to, face ^ way, it.arcs[way ? to : from]};
        it.arcs[way ? to : from] = added;
    }
}

/* Joins a cell to the next along each axis. On a hex, odd rows lie half a cell to the right. */
static void join_onwards(size_t cell, bool hex) {
    const size_t from[3] = {cell % it.size[0], cell / it.size[0] % it.size[1],
                            cell / it.size[0] / it.size[1]};
    const long odd = (long)(from[1] % 2);
    const long steps[3][3] = {{1, 0, 0}, {hex ? odd : 0, 1, 0}, {hex ? odd - 1 : 0, hex, !hex}};
    for (size_t axis = 0; axis < it.faces / 2; axis++) {
        size_t to = 0;
        bool inside = true;
        for (size_t i = 3; i-- > 0;) {
            const long size = (long)it.size[i];
            const long at = (long)from[i] + steps[axis][i];
            inside &= it.periodic[i] || (at >= 0 && at < size);
            to = to * it.size[i] + (size_t)((at + size) % size);
        }
        if (inside) {
            join(cell, to, 2 * axis);
        }
    }
}

static void read_restriction(FILE *file) {
    const list cells = read_list(file);
    const list tiles = read_list(file);
    memset(it.supported, 0, it.tiles);
    for (size_t i = 0; i < tiles.count; i++) {
        it.supported[tiles.items[i]] = true;
    }
    for (size_t i = 0; i < cells.count * it.tiles; i++) {
        if (!it.supported[i % it.tiles]) {
            ban(cells.items[i / it.tiles], i % it.tiles);
        }
    }
    free(cells.items);
    free(tiles.items);
}

static void read_tiles(FILE *file) {
    read_section(file, &it.tiles, 1);
    read_section(file, &it.faces, 1);
    it.weights = zeroed(it.tiles, sizeof *it.weights);
    it.supports = zeroed(it.tiles * it.faces, sizeof *it.supports);
    it.supported = zeroed(it.tiles, sizeof *it.supported);
    read_word(file);
    for (size_t tile = 0; tile < it.tiles; tile++) {
        it.weights[tile] = strtod(read_word(file), NULL) / (double)it.tiles; /* no sum overflows */
    }
    read_word(file);
    for (size_t i = 0; i < it.tiles * it.faces; i++) {
        it.supports[i] = read_list(file);
    }
}

static void read_rules(FILE *file) {
    size_t count = 0;
    read_section(file, &count, 1);
    read_word(file);
    const char kind = read_word(file)[0]; /* square, cube, hex or graph */
    read_section(file, it.size, 3);
    read_section(file, it.periodic, 3);
    read_tiles(file);
    it.cells = it.size[0] * it.size[1] * it.size[2];
    it.arcs = zeroed(it.cells, sizeof *it.arcs);
    it.removed = zeroed(it.cells, sizeof *it.removed);
    it.possible = memset(zeroed(it.cells, it.tiles), true, it.cells * it.tiles);
    it.trail.items = zeroed(it.cells * it.tiles, sizeof *it.trail.items);
    it.left = zeroed(it.cells, sizeof *it.left);
    for (size_t cell = 0; cell < it.cells; cell++) {
        it.left[cell] = it.tiles;
    }
    for (read_section(file, &count, 1); count > 0; count--) {
        read_restriction(file);
    }
    for (read_section(file, &count, 1); count > 0; count--) {
        it.removed[read_number(file)] = true;
    }
    for (read_section(file, &count, 1); count > 0; count--) {
        const size_t from = read_number(file);
        const size_t to = read_number(file);
        join(from, to, read_number(file));
    }
    for (size_t cell = 0; kind != 'g' && cell < it.cells; cell++) {
        join_onwards(cell, kind == 'h');
    }
}

/* Bans from the cell's neighbours whatever none of its tiles supports. */
static void revise_round(size_t cell) {
    for (const arc *side = it.arcs[cell]; side != NULL; side = side->next) {
        memset(it.supported, 0, it.tiles);
        for (size_t tile = 0; tile < it.tiles; tile++) {
            const list *supports = &it.supports[tile * it.faces + side->face];
            for (size_t i = 0; it.possible[cell * it.tiles + tile] && i < supports->count; i++) {
                it.supported[supports->items[i]] = true;
            }
        }
        for (size_t tile = 0; tile < it.tiles; tile++) {
            if (!it.supported[tile]) {
                ban(side->to, tile);
            }
        }
    }
}

static bool propagate(void) {
    while (it.spread < it.trail.count && !it.wiped) {
        const size_t cell = it.trail.items[it.spread++] / it.tiles;
        if (it.spread == it.trail.count || it.trail.items[it.spread] / it.tiles != cell) {
            revise_round(cell);
        }
    }
    return !it.wiped;
}

static void undo_to(size_t mark) {
    while (it.trail.count > mark) {
        const size_t place = it.trail.items[--it.trail.count];
        it.possible[place] = true;
        it.left[place / it.tiles]++;
    }
    it.spread = mark;
    it.wiped = false;
}

/* One of the cell's tiles, by weight. */
static size_t draw(size_t cell) {
    size_t drawn = it.tiles;
    double total = 0;
    for (size_t tile = 0; tile < it.tiles; tile++) {
        if (it.possible[cell * it.tiles + tile]) {
            it.random = it.random * 6364136223846793005U + 1442695040888963407U;
            total += it.weights[tile];
            const double roll = (double)(it.random >> 11) * 0x1p-53 * total;
            drawn = drawn == it.tiles || roll < it.weights[tile] ? tile : drawn;
        }
    }
    return drawn;
}

/* The undecided cell with the fewest tiles, or `it.cells` if there is none. */
static size_t next_cell(void) {
    size_t best = it.cells;
    for (size_t cell = 0; cell < it.cells; cell++) {
        if (!it.removed[cell] && it.left[cell] > 1 &&
            (best == it.cells || it.left[cell] < it.left[best])) {
            best = cell;
        }
    }
    return best;
}

/* `choices` has room for a cell, a tile and a mark on the trail for each cell. */
static int solve(size_t (*choices)[3]) {
    it.wiped = false;
    for (size_t cell = 0; cell < it.cells; cell++) {
        it.wiped |= it.left[cell] == 0 && !it.removed[cell];
        revise_round(cell);
    }
    for (size_t depth = 0, backtracks = 0; backtracks < MOST_BACKTRACKS;) {
        if (!propagate()) {
            if (depth == 0) {
                return UNSATISFIABLE;
            }
            const size_t *failed = choices[--depth];
            undo_to(failed[2]);
            ban(failed[0], failed[1]);
            backtracks++;
            continue;
        }
        const size_t cell = next_cell();
        if (cell == it.cells) {
            return SOLVED;
        }
        const size_t chosen = draw(cell);
        memcpy(choices[depth++], (size_t[]){cell, chosen, it.trail.count}, sizeof *choices);
        for (size_t tile = 0; tile < it.tiles; tile++) {
            if (tile != chosen) {
                ban(cell, tile);
            }
        }
    }
    return GAVE_UP;
}

static double seconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)(now.tv_sec % 1000000) + (double)now.tv_nsec * 1e-9;
}

int main(int argc, char **argv) {
    FILE *rules = argc == 4 || argc == 5 ? fopen(argv[1], "r") : NULL;
    FILE *output = rules ? fopen(argv[3], "w") : NULL;
    if (output == NULL) {
        fputs("usage: solver RULES SEED OUTPUT [TIME]\n", stderr);
        return BAD_INPUT;
    }
    read_rules(rules);
    fclose(rules);
    it.random = strtoull(argv[2], NULL, 10);
    const double start = seconds();
    size_t(*choices)[3] = zeroed(it.cells, sizeof *choices);
    const int status = solve(choices);
    free(choices);
    const double taken = seconds() - start;
    FILE *clock = argc == 5 ? fopen(argv[4], "w") : NULL;
    if (clock != NULL) {
        fprintf(clock, "%.9f\n", taken);
        fclose(clock);
    }
    for (size_t cell = 0; status == SOLVED && cell < it.cells; cell++) {
        fprintf(output, "%ld\n", it.removed[cell] ? -1 : (long)draw(cell));
    }
    return fclose(output) == 0 ? status : BAD_INPUT;
}
