/* What changed in the rules themselves. Tiles and pieces are matched by name. */
#include "cli/reports.h"
#include "diff/diff.h"
#include "pieces/layout.h"
#include "pieces/names.h"

#include <math.h>
#include <stdlib.h>

enum {
    LISTED_HOLES = 8,
};

/* For each piece of `from`, that of `to` with its name, or WFC_NO_PIECE. */
static uint32_t *match_pieces(wfc_pool *pool, const wfc_checker *from, const wfc_checker *to) {
    uint32_t *matches = wfc_pool_array(pool, from->piece_count, sizeof *matches);
    for (uint32_t piece = 0; piece < from->piece_count; piece++) {
        matches[piece] = wfc_piece_named(to, from->pieces[piece].name);
    }
    return matches;
}

static const char *tile_name(const wfc_checker *checker, uint32_t piece) {
    return checker->ruleset->sample ? checker->pieces[piece].name
                                    : checker->ruleset->tiles[checker->pieces[piece].tile].name;
}

static json_t *variant_count(const wfc_checker *checker, uint32_t tile) {
    const wfc_tile_pieces *family =
        checker->tile_pieces && tile != WFC_NO_KEY ? &checker->tile_pieces[tile] : NULL;
    return family ? json_integer((family->end - family->first[0]) / family->part_count) : NULL;
}

static json_t *weight_of(const wfc_edition *edition, uint32_t name) {
    return name == WFC_NO_KEY ? NULL : json_real(edition->looks.weights[name]);
}

/* `old` and `now` are numbers among each edition's names, or WFC_NO_KEY. */
static void compare_tile(wfc_diff *diff, const char *name, uint32_t old, uint32_t now,
                         json_t *tiles) {
    json_t *before = json_pack("{so* so*}", "weight", weight_of(&diff->old, old), "variants",
                               variant_count(diff->old.lint->checker, old));
    json_t *after = json_pack("{so* so*}", "weight", weight_of(&diff->now, now), "variants",
                              variant_count(diff->now.lint->checker, now));
    const bool kept = old != WFC_NO_KEY && now != WFC_NO_KEY;
    if (!kept || !json_equal(before, after)) {
        const char *fate = old == WFC_NO_KEY ? "gained" : "lost";
        const double weight = now == WFC_NO_KEY ? 0 : diff->now.looks.weights[now];
        const bool same_shape = !kept || json_equal(json_object_get(before, "variants"),
                                                    json_object_get(after, "variants"));
        json_array_append_new(
            tiles, json_pack("{so ss sO sO sb}", "name", wfc_json_text(name), "change",
                             kept ? "changed" : fate, "old", before, "new", after, "accepted",
                             same_shape && wfc_accepts_weight(&diff->acceptance, name, weight)));
    }
    json_decref(before);
    json_decref(after);
}

static json_int_t patterns_lacked(wfc_pool *pool, const wfc_checker *from, const wfc_checker *to) {
    const uint32_t *matches = match_pieces(pool, from, to);
    const uint32_t volume = wfc_cells_in(from->window);
    uint32_t *window = wfc_pool_array(pool, volume, sizeof *window);
    json_int_t lacked = 0;
    for (uint32_t pattern = 0; pattern < from->patterns.count; pattern++) {
        const uint32_t *pieces = (const void *)from->patterns.keys[pattern];
        for (uint32_t i = 0; i < volume; i++) {
            window[i] = matches[pieces[i]];
        }
        lacked += wfc_intern_find(&to->patterns, window, volume * sizeof *window) == WFC_NO_KEY;
    }
    return lacked;
}

void wfc_diff_tiles(wfc_diff *diff) {
    const wfc_interner *old = &diff->old.looks.names;
    const wfc_interner *now = &diff->now.looks.names;
    json_t *tiles = json_array();
    for (uint32_t i = 0; i < old->count; i++) {
        compare_tile(diff, old->keys[i], i,
                     wfc_intern_find(now, old->keys[i], strlen(old->keys[i])), tiles);
    }
    for (uint32_t i = 0; i < now->count; i++) {
        if (wfc_intern_find(old, now->keys[i], strlen(now->keys[i])) == WFC_NO_KEY) {
            compare_tile(diff, now->keys[i], WFC_NO_KEY, i, tiles);
        }
    }
    json_object_set_new(diff->findings, "tiles", tiles);
    const wfc_checker *before = diff->old.lint->checker;
    const wfc_checker *after = diff->now.lint->checker;
    if (after->window[0] > 1) {
        json_object_set_new(diff->findings, "patterns",
                            json_pack("{sI sI}", "lost", patterns_lacked(diff->pool, before, after),
                                      "gained", patterns_lacked(diff->pool, after, before)));
    }
}

/* Pairs of pieces are counted under their two tiles, in either order, with the first as an example.
 */
static void note_pair(json_t *groups, const wfc_checker *checker, uint32_t piece, wfc_face face,
                      uint32_t other, const char *change) {
    const uint32_t low = piece < other ? piece : other;
    const uint32_t high = piece < other ? other : piece;
    const bool sample = checker->ruleset->sample != NULL;
    char key[64];
    snprintf(key, sizeof key, "%s %u %u", change, sample ? low : checker->pieces[low].tile,
             sample ? high : checker->pieces[high].tile);
    json_t *count = json_object_get(json_object_get(groups, key), "count");
    if (count != NULL) {
        json_integer_set(count, json_integer_value(count) + 1);
        return;
    }
    json_object_set_new(groups, key,
                        json_pack("{ss s[oo] si s[oso]}", "change", change, "tiles",
                                  wfc_json_text(tile_name(checker, low)),
                                  wfc_json_text(tile_name(checker, high)), "count", 1, "example",
                                  wfc_json_text(wfc_short_name(checker, piece)),
                                  wfc_checked_face_name(checker->ruleset->grid, face),
                                  wfc_json_text(wfc_short_name(checker, other))));
}

/* Gives each old piece the first new one that it matches. That is `kept`, and any more `merged`. */
static void number_old_pieces(const uint32_t *matches, uint32_t count, uint32_t *numbers,
                              uint64_t *kept, uint64_t *merged) {
    for (uint32_t piece = 0; piece < count; piece++) {
        if (matches[piece] != WFC_NO_PIECE) {
            const bool first = numbers[matches[piece]] == WFC_NO_PIECE;
            wfc_bits_add(first ? kept : merged, piece);
            numbers[matches[piece]] = first ? piece : numbers[matches[piece]];
        }
    }
}

/* Only pieces that both versions have can gain or lose a pair. */
static void note_changes(json_t *groups, const wfc_piece_supports *old,
                         const wfc_piece_supports *now, wfc_pool *pool) {
    const uint32_t count = now->checker->piece_count;
    const uint32_t *matches = match_pieces(pool, now->checker, old->checker);
    uint32_t *numbers = wfc_pool_array(pool, old->checker->piece_count, sizeof *numbers);
    uint64_t kept[WFC_LINT_MAX_WORDS] = {0};
    uint64_t merged[WFC_LINT_MAX_WORDS] = {0};
    if (pool->failed) {
        return;
    }
    memset(numbers, 0xff, old->checker->piece_count * sizeof *numbers);
    number_old_pieces(matches, count, numbers, kept, merged);
    wfc_renumbering change = {numbers, old->words, now->words, .pool = pool};
    for (uint32_t i = 0; i < now->checker->face_count / 2 * count; i++) {
        const wfc_face face = 2 * (i / count);
        const uint32_t piece = i % count;
        uint64_t before[WFC_LINT_MAX_WORDS];
        uint64_t room[WFC_LINT_MAX_WORDS];
        if (matches[piece] == WFC_NO_PIECE) {
            continue;
        }
        wfc_renumber_set(&change, wfc_supports_of(old, matches[piece], face), before);
        const uint64_t *after =
            wfc_set_as_bits(wfc_supports_of(now, piece, face), now->words, room);
        for (uint32_t word = 0; word < now->words; word++) {
            for (uint64_t bits = ((before[word] ^ after[word]) & kept[word]) | merged[word];
                 bits != 0; bits &= bits - 1) {
                const uint32_t other = 64 * word + wfc_lowest_bit(bits);
                const bool fits = wfc_bits_has(after, other);
                if (fits != wfc_bits_has(before, numbers[matches[other]])) {
                    note_pair(groups, now->checker, piece, face, other, fits ? "gained" : "lost");
                }
            }
        }
    }
}

void wfc_diff_pairs(wfc_diff *diff) {
    wfc_piece_supports old;
    wfc_piece_supports now;
    json_t *groups = json_object();
    if (diff->now.lint->checker->window[0] == 1 &&
        wfc_find_supports(diff->old.lint->checker, diff->pool, &old) &&
        wfc_find_supports(diff->now.lint->checker, diff->pool, &now)) {
        note_changes(groups, &old, &now, diff->pool);
    }
    json_t *pairs = json_array();
    for (void *item = json_object_iter(groups); item; item = json_object_iter_next(groups, item)) {
        json_array_append(pairs, json_object_iter_value(item));
    }
    json_decref(groups);
    json_object_set_new(diff->findings, "pairs", pairs);
}

typedef struct new_hole {
    const char *words;
    const char *filler; /* what fitted there before; NULL if a neighbour is new */
    double likelihood;
} new_hole;

typedef struct hole_search {
    wfc_diff *diff;
    wfc_piece_supports old;
    wfc_piece_supports now;
    const uint32_t *matches;
    new_hole *holes;
    size_t count;
    size_t capacity;
} hole_search;

/* The share of the new outputs that would do as this neighbour. */
static double share_of_kind(const hole_search *search, uint32_t piece, wfc_face face) {
    const wfc_seed_looks *looks = &search->diff->now.looks;
    const uint32_t *kinds = search->now.kinds[face].of_piece;
    double count = 1;
    for (uint32_t other = 0;
         other < search->now.checker->piece_count && other < wfc_look_tile_count(looks->pooled);
         other++) {
        count += kinds[other] == kinds[piece] ? wfc_look_counts(looks->pooled)[other] : 0;
    }
    return count / (wfc_look_total(looks->pooled) + 1);
}

static bool keep_if_new(void *context, const uint32_t *neighbours, const char *words) {
    hole_search *search = context;
    const wfc_piece_supports *old = &search->old;
    uint64_t fitted[WFC_LINT_MAX_WORDS];
    wfc_bits_copy(fitted, old->inland, old->words);
    bool known = true;
    for (wfc_face face = 0; face < WFC_MAX_FACES; face++) {
        if (neighbours[face] != WFC_NO_PIECE && search->matches[neighbours[face]] == WFC_NO_PIECE) {
            known = false;
        } else if (neighbours[face] != WFC_NO_PIECE) {
            wfc_keep_set(fitted,
                         wfc_supports_of(old, search->matches[neighbours[face]], wfc_facing(face)),
                         old->words);
        }
    }
    const uint32_t filler = wfc_first_piece(fitted, old->words);
    if (filler == WFC_NO_PIECE) {
        return false;
    }
    new_hole hole = {wfc_textf(search->diff->pool, "%s", words),
                     known ? wfc_short_name(old->checker, filler) : NULL, 1};
    for (wfc_face face = 0; face < WFC_MAX_FACES; face++) {
        hole.likelihood *= neighbours[face] == WFC_NO_PIECE
                               ? 1
                               : share_of_kind(search, neighbours[face], wfc_facing(face));
    }
    WFC_APPEND(search->diff->pool, search->holes, search->count, search->capacity, hole);
    return true;
}

static int likeliest_first(const void *first, const void *second) {
    const new_hole *a = first;
    const new_hole *b = second;
    return a->likelihood == b->likelihood
               ? strcmp(a->words, b->words)
               : (a->likelihood < b->likelihood) - (a->likelihood > b->likelihood);
}

void wfc_diff_holes(wfc_diff *diff) {
    const wfc_checker *now = diff->now.lint->checker;
    hole_search search = {.diff = diff,
                          .matches = match_pieces(diff->pool, now, diff->old.lint->checker)};
    if (now->window[0] == 1 && wfc_find_supports(now, diff->pool, &search.now) &&
        wfc_find_supports(diff->old.lint->checker, diff->pool, &search.old)) {
        wfc_lint lint = {
            .checker = now, .pool = diff->pool, .take_missing = keep_if_new, .context = &search};
        wfc_lint_missing(&lint, &search.now);
    }
    if (search.count > 0) {
        qsort(search.holes, search.count, sizeof *search.holes, likeliest_first);
    }
    json_t *holes = json_array();
    for (size_t i = 0; i < search.count && i < LISTED_HOLES; i++) {
        const new_hole *hole = &search.holes[i];
        json_array_append_new(holes, json_pack("{so so*}", "message", wfc_json_text(hole->words),
                                               "filled_by",
                                               hole->filler ? wfc_json_text(hole->filler) : NULL));
    }
    json_object_update_new(diff->findings, json_pack("{sI so}", "hole_count",
                                                     (json_int_t)search.count, "holes", holes));
}

void wfc_diff_remarks(wfc_diff *diff) {
    const wfc_lint *old = diff->old.lint;
    const wfc_lint *now = diff->now.lint;
    wfc_interner known = {.pool = diff->pool};
    for (size_t i = 0; i < old->count; i++) {
        wfc_intern(&known, old->remarks[i].message, strlen(old->remarks[i].message));
    }
    json_t *remarks = json_array();
    for (size_t i = 0; i < now->count; i++) {
        const wfc_remark *remark = &now->remarks[i];
        if (remark->severity == WFC_SEVERITY_ERROR ||
            (remark->topic != WFC_TOPIC_MISSING &&
             wfc_intern_find(&known, remark->message, strlen(remark->message)) == WFC_NO_KEY)) {
            json_array_append_new(remarks, json_pack("{ss so}", "severity",
                                                     wfc_severity_names[remark->severity],
                                                     "message", wfc_json_text(remark->message)));
        }
    }
    json_object_set_new(diff->findings, "remarks", remarks);
}
