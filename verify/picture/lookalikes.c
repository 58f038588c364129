#include "picture/lookalikes.h"

#include "checks/board.h"
#include "checks/neighbours.h"

#include <string.h>

enum {
    MAX_RETREATS = 100000,
};

typedef struct option {
    uint32_t cell;
    uint32_t piece;
    bool banned;
} option;

/* A choice in the search: the option taken for group[depth], and the trail's length before it. */
typedef struct choice {
    uint32_t depth;
    size_t taken;
    size_t mark;
} choice;

typedef struct reading {
    const wfc_demands *demands;
    wfc_neighbour_lists lists;
    size_t *starts; /* by cell, into `options` */
    option *options;
    uint32_t *left; /* by cell: its options that are not banned */
    size_t *trail;  /* the banned options, in order */
    size_t banned;
    uint32_t *group; /* touching cells that are all in doubt */
    bool *grouped;
    choice *choices;
    uint32_t retreats;
} reading;

static void ban(reading *state, size_t index) {
    state->options[index].banned = true;
    state->left[state->options[index].cell]--;
    state->trail[state->banned++] = index;
}

static void undo(reading *state, size_t mark) {
    while (state->banned > mark) {
        option *freed = &state->options[state->trail[--state->banned]];
        freed->banned = false;
        state->left[freed->cell]++;
    }
}

static bool supported(const reading *state, uint32_t cell, wfc_face face, uint32_t other) {
    for (size_t i = state->starts[cell]; i < state->starts[cell + 1]; i++) {
        if (!state->options[i].banned &&
            wfc_pieces_fit(state->demands->checker, state->options[i].piece, face, other)) {
            return true;
        }
    }
    return false;
}

/* Bans the neighbours' options that nothing in the cell supports. A neighbour that would be left
 * with none keeps what it has, so that one fault does not spread; the result is then false. */
static bool propagate_to_neighbours(reading *state, uint32_t cell) {
    bool sound = true;
    for (uint32_t entry = state->lists.starts[cell];
         state->left[cell] > 0 && entry < state->lists.starts[cell + 1]; entry++) {
        const uint32_t other = state->lists.cells[entry];
        const size_t mark = state->banned;
        for (size_t i = state->starts[other]; i < state->starts[other + 1]; i++) {
            if (!state->options[i].banned &&
                !supported(state, cell, state->lists.faces[entry], state->options[i].piece)) {
                ban(state, i);
            }
        }
        if (state->left[other] == 0 && state->banned > mark) {
            undo(state, mark);
            sound = false;
        }
    }
    return sound;
}

/* The trail is also the queue. */
static bool propagate(reading *state, size_t from) {
    bool sound = true;
    for (; from < state->banned; from++) {
        const uint32_t cell = state->options[state->trail[from]].cell;
        if (from + 1 == state->banned || state->options[state->trail[from + 1]].cell != cell) {
            sound &= propagate_to_neighbours(state, cell);
        }
    }
    return sound;
}

static size_t first_left(const reading *state, uint32_t cell) {
    size_t index = state->starts[cell];
    while (state->options[index].banned) {
        index++;
    }
    return index;
}

static bool take_first(reading *state, uint32_t cell) {
    const size_t mark = state->banned;
    for (size_t i = first_left(state, cell) + 1; i < state->starts[cell + 1]; i++) {
        if (!state->options[i].banned) {
            ban(state, i);
        }
    }
    return propagate(state, mark);
}

static uint32_t gather_group(reading *state, uint32_t start) {
    uint32_t size = 1;
    state->group[0] = start;
    state->grouped[start] = true;
    for (uint32_t next = 0; next < size; next++) {
        const uint32_t cell = state->group[next];
        for (uint32_t entry = state->lists.starts[cell]; entry < state->lists.starts[cell + 1];
             entry++) {
            const uint32_t other = state->lists.cells[entry];
            if (state->left[other] > 1 && !state->grouped[other]) {
                state->grouped[other] = true;
                state->group[size++] = other;
            }
        }
    }
    return size;
}

/* Backtracks over one group, which no other can affect. If there is no sound reading, or it takes
 * too long to find, some cells are left in doubt. */
static void search_group(reading *state, uint32_t size) {
    uint32_t open = 0;
    for (uint32_t depth = 0; depth < size;) {
        const uint32_t cell = state->group[depth];
        if (state->left[cell] == 1) {
            depth++;
            continue;
        }
        state->choices[open++] = (choice){depth, first_left(state, cell), state->banned};
        for (bool sound = take_first(state, cell); !sound; state->retreats++) {
            if (open == 0 || state->retreats >= MAX_RETREATS) {
                return;
            }
            const choice last = state->choices[--open];
            undo(state, last.mark);
            ban(state, last.taken);
            sound = propagate(state, last.mark);
            depth = last.depth;
        }
    }
}

static bool list_options(reading *state, const uint32_t *next_alike, const uint32_t *pieces,
                         wfc_pool *pool) {
    size_t capacity = 0;
    size_t count = 0;
    for (uint32_t cell = 0; cell < state->demands->cell_count; cell++) {
        uint32_t standing = 0;
        for (uint32_t piece = pieces[cell]; piece < WFC_PIECE_REMOVED; piece = next_alike[piece]) {
            if (!wfc_pool_reserve(pool, &state->options, &capacity, count + 1, sizeof(option))) {
                return false;
            }
            /* If none may stand here the last is kept, for the checks to report. */
            if (wfc_piece_may_stand(state->demands, &state->lists, cell, piece) ||
                (standing == 0 && next_alike[piece] == WFC_NO_PIECE)) {
                state->options[count++] = (option){cell, piece, false};
                standing++;
            }
        }
        state->left[cell] = standing;
        state->starts[cell + 1] = count;
    }
    state->trail = wfc_pool_array(pool, count, sizeof *state->trail);
    return state->trail != NULL;
}

/* Whether the checks on the whole grid could tell two pieces apart. */
static bool count_differently(const wfc_demands *demands, uint32_t a, uint32_t b) {
    const wfc_piece *pieces = demands->checker->pieces;
    bool differ = !wfc_linked_alike(&pieces[a], &pieces[b]);
    for (size_t i = 0; i < demands->request->count_count; i++) {
        differ |= demands->counted[i][a] != demands->counted[i][b];
    }
    for (size_t i = 0; i < demands->request->spacing_count; i++) {
        differ |= demands->spaced[i][a] != demands->spaced[i][b];
    }
    for (size_t i = 0; i < demands->request->level_count; i++) {
        differ |= demands->request->levels[i].kind == WFC_LEVEL_MIRROR && a != b;
        for (uint32_t k = 0; k < WFC_LEVEL_SETS && demands->level_sets[i][k] != NULL; k++) {
            differ |= demands->level_sets[i][k][a] != demands->level_sets[i][k][b];
        }
    }
    return differ;
}

/* An option left that counts differently from its cell's first, or NULL. */
static const option *find_rival(const reading *state) {
    for (size_t i = 0; i < state->starts[state->demands->cell_count]; i++) {
        const option *rival = &state->options[i];
        if (!rival->banned &&
            count_differently(state->demands, rival->piece,
                              state->options[first_left(state, rival->cell)].piece)) {
            return rival;
        }
    }
    return NULL;
}

/* WFC_GAVE_UP if the reading is wrong in a way that a different one might not be. */
static wfc_status weigh_doubt(const reading *state, const option *rival, const uint32_t *pieces,
                              wfc_error *error) {
    const bool unfinished = state->retreats >= MAX_RETREATS;
    if (!unfinished && rival == NULL) {
        return WFC_OK;
    }
    wfc_verdict *verdict = NULL;
    wfc_status status = wfc_check_pieces(state->demands, pieces, 0, &verdict, error);
    if (status == WFC_OK && verdict->violation_count > 0 && unfinished) {
        wfc_error_set(error, "too many tiles look alike to read the picture; check a CSV instead");
        status = WFC_GAVE_UP;
    } else if (status == WFC_OK && verdict->violation_count > 0 &&
               verdict->failures[WFC_CHECK_ADJACENCY] == 0) {
        wfc_error_set(error,
                      "the verdict may turn on tiles that look alike, such as \"%s\" at %s; check "
                      "a CSV instead",
                      state->demands->checker->pieces[rival->piece].name,
                      wfc_place_of(state->demands->request, rival->cell).text);
        status = WFC_GAVE_UP;
    }
    wfc_verdict_destroy(verdict);
    return status;
}

wfc_status wfc_settle_lookalikes(const wfc_demands *demands, const uint32_t *next_alike,
                                 wfc_pool *pool, uint32_t *pieces, wfc_error *error) {
    const uint32_t count = demands->cell_count;
    reading state = {
        .demands = demands,
        .starts = wfc_pool_zeroed(pool, count + 1, sizeof(size_t)),
        .left = wfc_pool_array(pool, count, sizeof(uint32_t)),
        .group = wfc_pool_array(pool, count, sizeof(uint32_t)),
        .grouped = wfc_pool_zeroed(pool, count, sizeof(bool)),
        .choices = wfc_pool_array(pool, count, sizeof(choice)),
    };
    if (pool->failed || !wfc_list_neighbours(demands, pool, &state.lists) ||
        !list_options(&state, next_alike, pieces, pool)) {
        return wfc_out_of_memory(error);
    }
    bool sound = true;
    for (uint32_t cell = 0; cell < count; cell++) {
        sound &= propagate_to_neighbours(&state, cell) &&
                 (state.left[cell] > 0 || pieces[cell] == WFC_PIECE_REMOVED);
    }
    sound &= propagate(&state, 0);
    const option *rival = find_rival(&state);
    for (uint32_t cell = 0; cell < count; cell++) {
        if (sound && state.left[cell] > 1 && !state.grouped[cell]) {
            search_group(&state, gather_group(&state, cell));
        }
        if (state.left[cell] > 1) {
            take_first(&state, cell);
        }
        if (state.left[cell] > 0) {
            pieces[cell] = state.options[first_left(&state, cell)].piece;
        }
    }
    return sound ? weigh_doubt(&state, rival, pieces, error) : WFC_OK;
}
