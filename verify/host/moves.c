#include "host/moves.h"

#include "support/error.h"

#include <math.h>
#include <stdlib.h>

/* A move within these margins is ignored, even if it is significant. */
static const double LEAST_SHARE = 0.001;
static const double LEAST_DISTANCE = 0.005;
static const double LEAST_PROPORTION = 0.02;

const char *const wfc_look_titles[] = {"used",       "variety", "from weights", "drift with size",
                                       "unevenness", "stripes"};

void wfc_list_look(const wfc_look_figures *figures, double values[WFC_LOOK_FIGURES]) {
    values[WFC_LOOK_USED] = figures->used;
    values[WFC_LOOK_VARIETY] = figures->variety;
    values[WFC_LOOK_FROM_WEIGHTS] = figures->from_weights;
    values[WFC_LOOK_DRIFT_WITH_SIZE] = figures->drift_with_size;
    values[WFC_LOOK_UNEVENNESS] = figures->unevenness;
    values[WFC_LOOK_STRIPES] = figures->stripes;
}

const char *wfc_show_look(wfc_pool *pool, wfc_look_figure figure, double value) {
    if (figure == WFC_LOOK_USED) {
        return wfc_show_fixed(pool, value, value != round(value));
    }
    return wfc_show_fixed(pool, value, figure == WFC_LOOK_VARIETY ? 1 : 3);
}

const char *wfc_show_percent(wfc_pool *pool, double share) {
    return isnan(share)
               ? "-"
               : wfc_textf(pool, share > 0 && share < 0.01 ? "%.2f%%" : "%.1f%%", 100 * share);
}

bool wfc_share_has_moved(wfc_spread old, wfc_spread now, double risk) {
    return wfc_sure_gap(old, now, risk) > LEAST_SHARE + LEAST_PROPORTION * old.mean;
}

bool wfc_look_has_moved(wfc_look_figure figure, wfc_spread old, wfc_spread now, double risk) {
    return wfc_sure_gap(old, now, risk) >
           (figure <= WFC_LOOK_VARIETY ? LEAST_PROPORTION * old.mean : LEAST_DISTANCE);
}

wfc_status wfc_parse_acceptance(wfc_pool *pool, wfc_text_list texts, wfc_acceptance *acceptance,
                                wfc_error *error) {
    *acceptance = (wfc_acceptance){0};
    for (size_t i = 0; i < texts.count; i++) {
        const char *text = texts.items[i];
        if (wfc_same(text, "look")) {
            acceptance->look = true;
            continue;
        }
        const char *equals = strrchr(text, '=');
        char *end = NULL;
        const double weight = equals ? strtod(equals + 1, &end) : NAN;
        if (equals == NULL || equals == text || end == equals + 1 || *end != '\0' ||
            !(weight >= 0)) {
            return WFC_REFUSE(
                error, "--accept: \"%s\" is not a tile and its new weight, as sea=2, or look",
                text);
        }
        wfc_words_add(pool, &acceptance->tiles,
                      wfc_textf(pool, "%.*s", (int)(equals - text), text));
        wfc_series_add(pool, &acceptance->weights, weight);
    }
    return WFC_OK;
}

/* Results files keep six digits. */
bool wfc_same_weight(double first, double second) {
    return fabs(first - second) <= 1e-5 * fmax(first, second);
}

bool wfc_accepts_weight(const wfc_acceptance *acceptance, const char *name, double weight) {
    for (size_t i = 0; i < acceptance->tiles.count; i++) {
        const char *tile = acceptance->tiles.items[i];
        if (strncmp(name, tile, strlen(tile)) == 0 &&
            wfc_same_weight(weight, acceptance->weights.values[i])) {
            const char *rest = name + strlen(tile);
            if (strchr(" :", *rest) != NULL && rest[strspn(rest, " :0123456789")] == '\0') {
                return true;
            }
        }
    }
    return false;
}
