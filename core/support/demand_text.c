#include "support/demand_text.h"

#include "support/text.h"

enum {
    BOXES = 1 << WFC_GRID_SQUARE | 1 << WFC_GRID_CUBE,
    LATTICES = BOXES | 1 << WFC_GRID_HEX,
    ALL_GRIDS = LATTICES | 1 << WFC_GRID_GRAPH,
};

const wfc_level_form *wfc_level_form_of(wfc_level_kind kind) {
    static const wfc_level_form forms[WFC_LEVEL_KINDS] = {
        [WFC_LEVEL_REGION] = {"--region", "--region NAME", 1, WFC_VALUE_NONE, ALL_GRIDS},
        [WFC_LEVEL_MAX_RUN] = {"--max-run", "--max-run NAME=K", 1, WFC_VALUE_MAX, LATTICES},
        [WFC_LEVEL_MIRROR] = {"--mirror", "--mirror AXES", 0, WFC_VALUE_AXES, BOXES},
        [WFC_LEVEL_DISTANCE] = {"--distance", "--distance A,B=MIN..MAX", 2, WFC_VALUE_RANGE,
                                ALL_GRIDS},
        [WFC_LEVEL_BEHIND] = {"--behind", "--behind A,DOOR,B", 3, WFC_VALUE_NONE, ALL_GRIDS},
        [WFC_LEVEL_BEFORE] = {"--before", "--before A,DOOR,B", 3, WFC_VALUE_NONE, ALL_GRIDS},
        [WFC_LEVEL_JOIN] = {"--join", "--join NAME", 1, WFC_VALUE_NONE, ALL_GRIDS},
    };
    return &forms[kind];
}

const char *wfc_level_name(wfc_level_kind kind) {
    return wfc_level_form_of(kind)->option + 2;
}

wfc_status wfc_level_admit(wfc_level_kind kind, uint32_t axes, wfc_grid_kind grid,
                           wfc_error *error) {
    if ((uint32_t)kind >= WFC_LEVEL_KINDS) {
        return WFC_REFUSE(error, "there is no level rule of kind %u", (unsigned)kind);
    }
    const wfc_level_form *form = wfc_level_form_of(kind);
    if ((form->grids >> grid & 1U) == 0) {
        return WFC_REFUSE(error, "%s does not apply to a %s", wfc_level_name(kind),
                          grid == WFC_GRID_HEX ? "hex grid" : "graph");
    }
    const bool cube = grid == WFC_GRID_CUBE;
    if (form->value == WFC_VALUE_AXES && (axes == 0 || axes >> (cube ? 3 : 2) != 0)) {
        return WFC_REFUSE(error, "a mirror needs some of the axes %s", cube ? "xyz" : "xy");
    }
    return WFC_OK;
}

wfc_status wfc_refuse_route(wfc_level_kind kind, wfc_error *error) {
    return WFC_REFUSE(error, "%s needs routes: give the tiles links, or add --region",
                      wfc_level_form_of(kind)->option);
}

wfc_status wfc_refuse_join(wfc_error *error) {
    return WFC_REFUSE(error, "--join needs tiles with links; --region NAME joins cells without");
}

static void say_bound(wfc_error *words, uint32_t bound, uint32_t per) {
    if (per == 0) {
        wfc_say(words, "%u", bound);
    } else {
        wfc_say(words, "%g%%", 100.0 * bound / per);
    }
}

static void say_range(wfc_error *words, uint32_t min, uint32_t max, uint32_t per) {
    say_bound(words, min, per);
    wfc_say(words, "..");
    if (max < (per == 0 ? WFC_MAX_CELLS : per)) {
        say_bound(words, max, per);
    }
}

void wfc_say_count(wfc_error *words, const wfc_count_demand *count) {
    wfc_say(words, "%s=", count->tiles);
    say_range(words, count->min, count->max, count->per);
}

void wfc_say_level(wfc_error *words, const wfc_level_demand *level) {
    const wfc_level_form *form = wfc_level_form_of(level->kind);
    for (uint32_t i = 0; i < form->sets; i++) {
        wfc_say(words, "%s%s", i > 0 ? "," : "", level->tiles[i]);
    }
    if (form->value == WFC_VALUE_MAX) {
        wfc_say(words, "=%u", level->max);
    } else if (form->value == WFC_VALUE_RANGE) {
        wfc_say(words, "=");
        say_range(words, level->min, level->max, 0);
    }
    for (uint32_t axis = 0; form->value == WFC_VALUE_AXES && axis < WFC_AXES; axis++) {
        if (level->axes >> axis & 1U) {
            wfc_say(words, "%c", "xyz"[axis]);
        }
    }
}
