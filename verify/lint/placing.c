/* Tiles that can stand nowhere, or only at a border, and groups of tiles that never meet. */
#include "checks/demands.h"
#include "lint/lint.h"
#include "pieces/sockets.h"

#include <string.h>

enum {
    NAMES_SHOWN = 6,
};

typedef struct placing {
    wfc_lint *lint;
    const wfc_piece_supports *supports;
    uint64_t *placeable;
    bool irregular; /* whether a cell anywhere may lack any of its neighbours */
    wfc_demands demands;
} placing;

static bool is_irregular(const wfc_request *request) {
    bool irregular = request->grid.kind == WFC_GRID_GRAPH;
    for (uint32_t i = 0; request->cells && request->cells->names && i < request->cells->name_count;
         i++) {
        irregular |= strcmp(request->cells->names[i], WFC_NAME_REMOVED) == 0;
    }
    return irregular;
}

/* The bare faces that no place in the grid can excuse. */
static uint32_t fatal_faces(const placing *state, uint32_t piece, uint32_t bare) {
    const wfc_request *request = state->lint->request;
    uint32_t fatal = bare & wfc_faces_in_need(&state->demands, piece);
    /* A corner of a hex grid has neither neighbour on one of the slanting axes. */
    const uint32_t axes =
        request->grid.kind == WFC_GRID_HEX ? 1 : state->lint->checker->face_count / 2;
    for (uint32_t axis = 0; !state->irregular && axis < axes; axis++) {
        const uint32_t both = 3U << 2 * axis;
        if (request->grid.periodic[axis] ||
            ((bare & both) == both && request->grid.size[axis] > 1)) {
            fatal |= bare & both;
        }
    }
    return fatal;
}

static bool border_excuses(const void *context, uint32_t piece, uint32_t bare) {
    return fatal_faces(context, piece, bare) == 0;
}

static void say_faces(wfc_error *words, const wfc_checker *checker, uint32_t piece,
                      uint32_t faces) {
    const uint32_t count = wfc_bit_count(faces);
    for (uint32_t i = 0; i < count; i++, faces &= faces - 1) {
        const char *gap = i + 1 < count ? ", " : " or ";
        const wfc_face face = (wfc_face)wfc_lowest_bit(faces);
        const uint32_t socket = checker->pieces[piece].sockets[face];
        wfc_say(words, "%s%s face", i > 0 ? gap : "",
                wfc_checked_face_name(checker->ruleset->grid, face));
        if (socket != WFC_BLANK_SOCKET) {
            char text[WFC_SOCKET_TEXT_SIZE];
            wfc_socket_as_text(checker, socket, text);
            wfc_say(words, " (socket %s)", text);
        }
    }
}

/* Remarks on a piece, or on the whole tile that it stands for. */
static void report_piece(const placing *state, uint32_t piece, const wfc_tile *tile, bool whole) {
    const wfc_checker *checker = state->lint->checker;
    const char *name = checker->pieces[piece].name;
    const uint32_t bare = wfc_bare_faces(state->supports, piece, state->placeable);
    const bool placeable = wfc_bits_has(state->placeable, piece);
    wfc_error words = {0};
    wfc_say(&words, "\"%s\" ", whole && tile ? tile->name : name);
    if (!placeable) {
        wfc_say(&words, "can never be placed: no usable tile fits its ");
        say_faces(&words, checker, piece, fatal_faces(state, piece, bare));
    } else if (bare != 0) {
        wfc_say(&words, "can only stand on a border: no usable tile fits its ");
        say_faces(&words, checker, piece, bare);
    } else {
        wfc_say(&words, "can only stand near a border, as can all that fits its ");
        say_faces(&words, checker, piece,
                  wfc_bare_faces(state->supports, piece, state->supports->inland));
    }
    wfc_add_remark(state->lint, !placeable && whole ? WFC_SEVERITY_ERROR : WFC_SEVERITY_WARNING,
                   placeable ? WFC_TOPIC_BORDER : WFC_TOPIC_UNPLACEABLE,
                   tile ? tile->origin : (wfc_origin){0}, words.message);
}

/* 0 if the piece can stand nowhere, 1 only by a border, and 2 anywhere. */
static int freedom_of(const placing *state, uint32_t piece) {
    const bool placeable = wfc_bits_has(state->placeable, piece);
    return placeable +
           (placeable && (state->irregular || wfc_bits_has(state->supports->inland, piece)));
}

static void report_pieces(const placing *state) {
    const wfc_checker *checker = state->lint->checker;
    for (uint32_t first = 0, end = 0; first < checker->piece_count; first = end) {
        const uint32_t index = checker->pieces[first].tile;
        const wfc_tile *tile = checker->tile_pieces ? &checker->ruleset->tiles[index] : NULL;
        end = tile ? checker->tile_pieces[index].end : first + 1;
        bool whole = true;
        for (uint32_t piece = first; piece < end; piece++) {
            whole &= freedom_of(state, piece) == freedom_of(state, first);
        }
        for (uint32_t piece = first; piece < (whole ? first + 1 : end); piece++) {
            if (freedom_of(state, piece) < 2) {
                report_piece(state, piece, tile, whole);
            }
        }
    }
}

/* Moves the pieces that `start` can reach by neighbours from `unseen` to `group`. */
static uint32_t gather_group(const wfc_piece_supports *supports, uint32_t start, uint64_t *unseen,
                             uint32_t *group) {
    uint64_t room[WFC_LINT_MAX_WORDS];
    uint32_t size = 1;
    group[0] = start;
    wfc_bits_remove(unseen, start);
    for (uint32_t next = 0; next < size && size < supports->checker->piece_count; next++) {
        for (wfc_face face = 0; face < supports->checker->face_count; face++) {
            const wfc_piece_set *set = wfc_supports_of(supports, group[next], face);
            if (!wfc_set_meets(set, unseen, supports->words)) {
                continue;
            }
            const uint64_t *fitting = wfc_set_as_bits(set, supports->words, room);
            for (uint32_t word = 0; word < supports->words; word++) {
                for (uint64_t bits = fitting[word] & unseen[word]; bits != 0; bits &= bits - 1) {
                    group[size++] = 64 * word + wfc_lowest_bit(bits);
                }
                unseen[word] &= ~fitting[word];
            }
        }
    }
    return size;
}

/* Uses up `placeable`. */
static void report_groups(const placing *state) {
    const wfc_checker *checker = state->lint->checker;
    uint32_t *group = wfc_pool_array(state->lint->pool, checker->piece_count, sizeof *group);
    wfc_error names = {0};
    uint32_t count = 0;
    for (uint32_t start = 0; group != NULL && start < checker->piece_count; start++) {
        if (!wfc_bits_has(state->placeable, start)) {
            continue;
        }
        const uint32_t size = gather_group(state->supports, start, state->placeable, group);
        for (uint32_t i = 0; i < size && i < NAMES_SHOWN; i++) {
            wfc_say(&names, "%s\"%s\"", i ? ", " : " {", wfc_short_name(checker, group[i]));
        }
        if (size > NAMES_SHOWN) {
            wfc_say(&names, " and %u more", size - NAMES_SHOWN);
        }
        wfc_say(&names, "}");
        count++;
    }
    if (count > 1) {
        wfc_error words = {0};
        wfc_say(&words, "the tiles fall into %u groups that can never meet:%s", count,
                names.message);
        wfc_add_remark(state->lint, WFC_SEVERITY_WARNING, WFC_TOPIC_GROUPS, (wfc_origin){0},
                       words.message);
    }
}

void wfc_lint_placing(wfc_lint *lint, const wfc_piece_supports *supports) {
    placing state = {lint, supports, .irregular = is_irregular(lint->request)};
    if (wfc_demands_read(lint->checker, lint->request, lint->pool, &state.demands, NULL) !=
        WFC_OK) {
        return; /* the search for conflicts reports it */
    }
    state.placeable = wfc_lasting_pieces(supports, border_excuses, &state, lint->pool);
    if (state.placeable != NULL) {
        report_pieces(&state);
        report_groups(&state);
    }
}
