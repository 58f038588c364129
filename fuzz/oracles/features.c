#include "oracles/features.h"

#include "support/origin.h"
#include "support/suggest.h"

enum {
    FEW_TILES = 64,
    THIN_SIDE = 2, /* wrapped, such a side makes a cell its own neighbour, or another's twice */
    GRID_FEATURES = (1 << WFC_FEATURE_PERIODIC) - 1,
};

static const double LEAST_USUAL_WEIGHT = 1e-6;
static const double MOST_USUAL_WEIGHT = 1e6;

const char *const wfc_outside_trait_names[] = {"square",
                                               "cube",
                                               "hex",
                                               "graph",
                                               "periodic",
                                               "partly-periodic",
                                               "thin",
                                               "restrictions",
                                               "removed",
                                               "zero-weights",
                                               "extreme-weights",
                                               "dead-ends",
                                               "one-tile",
                                               "many-tiles",
                                               "unsatisfiable",
                                               "solved",
                                               "rightly denied",
                                               "denied, beyond SAT",
                                               "gave up",
                                               "timed out, perhaps hard",
                                               "skipped",
                                               "not run"};

static uint32_t bit_if(wfc_feature feature, bool has) {
    return (uint32_t)has << feature;
}

static uint32_t features_of_grid(const wfc_grid *grid) {
    const uint32_t flat_axes = grid->kind == WFC_GRID_GRAPH ? 0 : 2;
    const uint32_t axes = grid->kind == WFC_GRID_CUBE ? WFC_AXES : flat_axes;
    uint32_t features = bit_if(WFC_FEATURE_GRID + grid->kind, true);
    for (uint32_t axis = 0; axis < axes; axis++) {
        features |=
            bit_if(WFC_FEATURE_PERIODIC, grid->periodic[axis]) |
            bit_if(WFC_FEATURE_PARTLY_PERIODIC, grid->periodic[axis] != grid->periodic[0]) |
            bit_if(WFC_FEATURE_THIN, grid->size[axis] <= (grid->periodic[axis] ? THIN_SIDE : 1));
    }
    for (size_t i = 0; i < grid->edge_count; i++) {
        features |= bit_if(WFC_FEATURE_THIN, grid->edges[i].from == grid->edges[i].to);
    }
    return features;
}

uint32_t wfc_features_of(const wfc_problem *problem) {
    const uint32_t tiles = wfc_rules_tile_count(problem->rules);
    uint32_t features = features_of_grid(&problem->grid) |
                        bit_if(WFC_FEATURE_RESTRICTIONS, problem->restriction_count > 0) |
                        bit_if(WFC_FEATURE_REMOVED, problem->removed.count > 0) |
                        bit_if(WFC_FEATURE_ONE_TILE, tiles == 1) |
                        bit_if(WFC_FEATURE_MANY_TILES, tiles > FEW_TILES);
    for (uint32_t tile = 0; tile < tiles; tile++) {
        const double weight = wfc_rules_tile(problem->rules, (wfc_tile_id)tile)->weight;
        features |= bit_if(weight == 0 ? WFC_FEATURE_ZERO_WEIGHTS : WFC_FEATURE_EXTREME_WEIGHTS,
                           weight < LEAST_USUAL_WEIGHT || weight > MOST_USUAL_WEIGHT);
        for (wfc_face face = 0; face < wfc_rules_face_count(problem->rules); face++) {
            features |=
                bit_if(WFC_FEATURE_DEAD_ENDS,
                       wfc_rules_supports(problem->rules, (wfc_tile_id)tile, face).count == 0);
        }
    }
    return features;
}

static wfc_status add_features(const char *option, wfc_words names, uint32_t *features,
                               wfc_error *error) {
    for (size_t i = 0; i < names.count; i++) {
        wfc_feature feature = 0;
        while (feature < WFC_FEATURES &&
               !wfc_same(names.items[i], wfc_outside_trait_names[feature])) {
            feature++;
        }
        if (feature == WFC_FEATURES) {
            wfc_error all = {0};
            for (feature = 0; feature < WFC_FEATURES; feature++) {
                wfc_say(&all, "%s%s", feature > 0 ? ", " : "", wfc_outside_trait_names[feature]);
            }
            return WFC_REFUSE(
                error, "%s: \"%s\" is not one of %s%s", option, names.items[i], all.message,
                wfc_suggest_among(names.items[i], wfc_outside_trait_names, WFC_FEATURES).text);
        }
        *features |= bit_if(feature, true);
    }
    return WFC_OK;
}

wfc_status wfc_parse_features(wfc_text_list supports, wfc_text_list without, uint32_t *unsupported,
                              wfc_error *error) {
    wfc_pool pool = wfc_unfailing_pool();
    uint32_t supported = 0;
    wfc_status status =
        add_features("--supports", wfc_list_words(&pool, supports), &supported, error);
    *unsupported = supports.count > 0 ? ~supported & ((1U << WFC_FEATURES) - 1) : 0;
    if (status == WFC_OK) {
        status = add_features("--without", wfc_list_words(&pool, without), unsupported, error);
    }
    wfc_pool_release(&pool);
    WFC_TRY(status);
    return (*unsupported & GRID_FEATURES) != GRID_FEATURES
               ? WFC_OK
               : WFC_REFUSE(error,
                            "--supports and --without leave no grid: square, cube, hex or graph");
}
