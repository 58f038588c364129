/* An evaluation's holes, ranked by how often first attempts ended in them. Holes are one if they
 * differ only by a symmetry of the rules, or in neighbours that leave the cell the same options. */
#include "cli/evaluation.h"

#include "cli/reports.h"
#include "lint/symmetry.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    LISTED_HOLES = 5,
};

typedef struct hole_group {
    wfc_hole example; /* the commonest of its members */
    uint64_t example_count;
    uint64_t count;
    uint32_t forms;
} hole_group;

typedef struct grouping {
    wfc_piece_supports supports;
    wfc_symmetry symmetries[WFC_MOST_ORIENTATIONS];
    uint32_t symmetry_count; /* 0 for a sample: each hole then stands alone */
} grouping;

static wfc_hole read_hole(const char *key, uint32_t tile_count) {
    wfc_hole hole;
    for (wfc_face face = 0; face < WFC_MAX_FACES; face++) {
        char *end = NULL;
        const unsigned long tile = strtoul(key, &end, 10);
        key = end;
        hole.round[face] = tile < tile_count ? (wfc_tile_id)tile : WFC_TILE_UNDECIDED;
    }
    return hole;
}

static int hole_order(const wfc_hole *first, const wfc_hole *second) {
    int order = 0;
    for (wfc_face face = 0; order == 0 && face < WFC_MAX_FACES; face++) {
        order = first->round[face] - second->round[face];
    }
    return order;
}

/* The kinds of the neighbours, in the orientation that sorts first. The compiler and the checkers
 * number a tileset's variants alike. */
static wfc_hole canonical(const grouping *rules, wfc_hole hole) {
    wfc_hole least = hole;
    for (uint32_t k = 0; k < rules->symmetry_count; k++) {
        const wfc_symmetry *symmetry = &rules->symmetries[k];
        wfc_hole image = hole;
        for (wfc_face face = 0; face < rules->supports.checker->face_count; face++) {
            const wfc_face to = symmetry->faces[face];
            image.round[to] = hole.round[face] == WFC_TILE_UNDECIDED
                                  ? WFC_TILE_UNDECIDED
                                  : (wfc_tile_id)rules->supports.kinds[wfc_facing(to)]
                                        .of_piece[symmetry->pieces[hole.round[face]]];
        }
        least = k == 0 || hole_order(&image, &least) < 0 ? image : least;
    }
    return least;
}

/* Ties go by the tiles, so that the order in which holes were met makes no difference. */
static int commonest_first(const void *first, const void *second) {
    const hole_group *a = first;
    const hole_group *b = second;
    return a->count == b->count ? hole_order(&a->example, &b->example)
                                : (a->count < b->count) - (a->count > b->count);
}

static size_t group_holes(const wfc_ruleset_evaluation *evaluation, json_t *holes, wfc_pool *pool,
                          hole_group *groups) {
    grouping rules = {0};
    if (evaluation->model->ruleset->sample == NULL && json_object_size(holes) > 0 &&
        wfc_find_supports(evaluation->checker, pool, &rules.supports)) {
        rules.symmetry_count = wfc_find_symmetries(&rules.supports, pool, rules.symmetries);
    }
    wfc_interner forms = {.pool = pool};
    for (void *item = json_object_iter(holes); item; item = json_object_iter_next(holes, item)) {
        const wfc_hole hole = read_hole(json_object_iter_key(item), evaluation->model->entry_count);
        const wfc_hole form = canonical(&rules, hole);
        const uint64_t count = (uint64_t)json_integer_value(json_object_iter_value(item));
        hole_group *group = &groups[wfc_intern(&forms, &form, sizeof form)];
        if (group->forms++ == 0 || count > group->example_count ||
            (count == group->example_count && hole_order(&hole, &group->example) < 0)) {
            group->example = hole;
            group->example_count = count;
        }
        group->count += count;
    }
    qsort(groups, forms.count, sizeof *groups, commonest_first);
    return forms.count;
}

static wfc_status draw_group(const wfc_fuzz_session *session, wfc_pool *pool,
                             const hole_group *group, size_t rank, json_t *entry,
                             wfc_error *error) {
    const wfc_ruleset_evaluation *evaluation = session->evaluation;
    wfc_path_text picture;
    wfc_path_text sheet;
    WFC_TRY(wfc_out_path(session, wfc_textf(pool, "hole-%zu.png", rank), &picture, error));
    WFC_TRY(wfc_out_path(session, wfc_textf(pool, "hole-%zu.svg", rank), &sheet, error));
    WFC_TRY(wfc_spare_sources(evaluation->inputs.store, picture.text, error));
    WFC_TRY(wfc_draw_hole(picture.text, evaluation->inputs.document, evaluation->model,
                          &group->example, error));
    wfc_words labels = {0};
    wfc_words_add(pool, &labels,
                  wfc_textf(pool, "Hole %zu ended %" PRIu64 " first attempt%s", rank, group->count,
                            group->count == 1 ? "" : "s"));
    const char *face = NULL;
    const json_t *name = NULL;
    json_object_foreach(json_object_get(entry, "neighbours"), face, name) {
        wfc_words_add(pool, &labels, wfc_textf(pool, "at %s: %s", face, json_string_value(name)));
    }
    wfc_words_add(pool, &labels, "x runs right, and y down.");
    json_object_update_new(entry, json_pack("{so so}", "picture", wfc_json_text(picture.text),
                                            "labelled", wfc_json_text(sheet.text)));
    return wfc_label_hole(pool, sheet.text, picture.text, labels, error);
}

wfc_status wfc_report_holes(const wfc_fuzz_session *session, wfc_pool *pool, json_t *report,
                            wfc_error *error) {
    const wfc_ruleset_evaluation *evaluation = session->evaluation;
    const wfc_grid_kind kind = evaluation->inputs.request.grid.kind;
    json_t *holes = json_object_get(json_object_get(session->totals, "counts"), "holes");
    hole_group *groups = wfc_pool_zeroed(pool, json_object_size(holes), sizeof *groups);
    const size_t count = group_holes(evaluation, holes, pool, groups);
    json_t *list = json_array();
    json_object_set_new(report, "holes", list);
    for (size_t i = 0; i < count && i < LISTED_HOLES; i++) {
        json_t *round = json_object();
        json_t *entry = json_pack("{sI sI so}", "count", (json_int_t)groups[i].count, "forms",
                                  (json_int_t)groups[i].forms, "neighbours", round);
        json_array_append_new(list, entry);
        for (wfc_face face = 0; face < WFC_MAX_FACES; face++) {
            if (groups[i].example.round[face] != WFC_TILE_UNDECIDED) {
                json_object_set_new(
                    round, wfc_checked_face_name(kind, face),
                    wfc_tile_name_as_json(evaluation->model, groups[i].example.round[face]));
            }
        }
        if (wfc_draws_pictures(session)) {
            WFC_TRY(draw_group(session, pool, &groups[i], i + 1, entry, error));
        }
    }
    return WFC_OK;
}
