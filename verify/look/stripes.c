/* Stripes: correlation beyond what the rules impose.
 *
 * What they impose is taken from the Markov chain of greatest entropy that steps only between
 * tiles that may touch, and that has the shares which were seen. Where any tile may touch any, it
 * imposes nothing; where the rules force a chequerboard or an endless line, it imposes that. */
#include "look/sums.h"

#include <math.h>
#include <string.h>

enum {
    NAMED_STATES = 64, /* the commonest tiles; one more state stands for the rest */
    STATES = NAMED_STATES + 1,
    TESTED_TILES = 16,
    FITTING_ROUNDS = 100,
};

/* Below this variance, about the count of a rare tile, a few chance repeats pass for a pattern. */
static const double LEAST_VARIANCE = 30;
static const double LEAST_SHARE = 0.01;

typedef double joint_table[STATES][STATES];

typedef struct chain {
    uint32_t named; /* the last state, with this number, is the rest */
    uint32_t tiles[NAMED_STATES];
    double shares[STATES];
    joint_table joints[WFC_AXES]; /* the share of each pair of neighbours along an axis */
} chain;

static void choose_states(const wfc_look *look, chain *model) {
    double total = 0;
    for (uint32_t tile = 0; tile < look->tile_count; tile++) {
        total += look->counts[tile];
        uint32_t place = model->named;
        for (; place > 0 && look->counts[model->tiles[place - 1]] < look->counts[tile]; place--) {
            if (place < NAMED_STATES) {
                model->tiles[place] = model->tiles[place - 1];
            }
        }
        if (place < NAMED_STATES && look->counts[tile] > 0) {
            model->tiles[place] = tile;
            model->named += model->named < NAMED_STATES;
        }
    }
    double rest = total;
    for (uint32_t state = 0; state < model->named; state++) {
        model->shares[state] = look->counts[model->tiles[state]] / total;
        rest -= look->counts[model->tiles[state]];
    }
    model->shares[model->named] = rest > 0 ? rest / total : 0;
}

static double *entry(joint_table joint, bool forwards, uint32_t from, uint32_t to) {
    return forwards ? &joint[from][to] : &joint[to][from];
}

static double line_sum(const chain *model, joint_table joint, bool forwards, uint32_t from) {
    double sum = 0;
    for (uint32_t to = 0; to <= model->named; to++) {
        sum += *entry(joint, forwards, from, to);
    }
    return sum;
}

/* Iterative proportional fitting: rows and columns are scaled in turn to sum to the shares. */
static void fit_axis(const wfc_look *look, chain *model, uint32_t axis) {
    const uint32_t named = model->named;
    for (uint32_t a = 0; a <= named; a++) {
        for (uint32_t b = 0; b <= named; b++) {
            model->joints[axis][a][b] =
                a == named || b == named ||
                wfc_look_tiles_fit(look, model->tiles[a], axis, model->tiles[b]);
        }
    }
    for (uint32_t pass = 0; pass < 2 * FITTING_ROUNDS; pass++) {
        for (uint32_t from = 0; from <= named; from++) {
            const double sum = line_sum(model, model->joints[axis], pass % 2, from);
            const double scale = sum > 1e-100 ? model->shares[from] / sum : 0;
            for (uint32_t to = 0; to <= named; to++) {
                *entry(model->joints[axis], pass % 2, from, to) *= scale;
            }
        }
    }
}

/* Moves a distribution over the states by one step. */
static void take_step(chain *model, uint32_t axis, bool forwards, double chances[STATES]) {
    double next[STATES] = {0};
    for (uint32_t from = 0; from <= model->named; from++) {
        const double sum =
            chances[from] > 0 ? line_sum(model, model->joints[axis], forwards, from) : 0;
        const double scale = sum > 1e-100 ? chances[from] / sum : 0;
        for (uint32_t to = 0; scale > 0 && to <= model->named; to++) {
            next[to] += scale * *entry(model->joints[axis], forwards, from, to);
        }
    }
    memcpy(chances, next, sizeof next);
}

static double imposed_correlation(chain *model, uint32_t state, wfc_offset offset) {
    double chances[STATES] = {0};
    chances[state] = 1;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        const int32_t steps = offset.steps[axis];
        for (int32_t i = 0; i < steps || i < -steps; i++) {
            take_step(model, axis, steps > 0, chances);
        }
    }
    return (chances[state] - model->shares[state]) / (1 - model->shares[state]);
}

void wfc_measure_stripes(const wfc_look *look, wfc_pool *pool, wfc_look_figures *figures) {
    chain *model = wfc_pool_zeroed(pool, 1, sizeof *model);
    if (model == NULL) {
        return;
    }
    choose_states(look, model);
    for (uint32_t axis = 0; axis < look->checker->face_count / 2; axis++) {
        fit_axis(look, model, axis);
    }
    figures->stripes = 0;
    for (uint32_t state = 0;
         state < model->named && state < TESTED_TILES && model->shares[state] >= LEAST_SHARE;
         state++) {
        for (uint32_t i = 0; i < look->offset_count; i++) {
            const size_t at = (size_t)i * look->tile_count + model->tiles[state];
            const double seen = look->variances[at] >= LEAST_VARIANCE
                                    ? look->covariances[at] / look->variances[at]
                                    : 0;
            if (seen <= figures->stripes) {
                continue;
            }
            const double excess =
                seen - fmax(imposed_correlation(model, state, look->offsets[i]), 0);
            if (excess > figures->stripes) {
                figures->stripes = excess;
                figures->striped_tile = model->tiles[state];
                memcpy(figures->stripe_offset, look->offsets[i].steps, sizeof(wfc_offset));
            }
        }
    }
}
