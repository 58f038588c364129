/* Random links and paths for one tile. */
#include "cases/generate.h"

#include "pieces/orient.h"

#include <string.h>

static void add_point(json_t *path, wfc_point point) {
    wfc_push(path, "points", json_pack("[fff]", point.at[0], point.at[1], point.at[2]));
}

/* A path through the centre is as symmetric as its link, and one that strays is less so. Timing
 * gives it a direction. Each changes which orientations of the tile merge. */
static void add_path(wfc_draft *draft, json_t *part, const uint32_t ends[2], bool timed) {
    static const wfc_point middles[] = {{{0, 0, 0}},    {{0, 0, 0}},     {{0.25, 0, 0}},
                                        {{0, 0.25, 0}}, {{0.2, 0.2, 0}}, {{-0.1, 0.3, 0.2}}};
    json_t *path = json_object();
    add_point(path, wfc_centre_of_face(draft->kind, (wfc_face)ends[0]));
    for (uint32_t i = wfc_choose(&draft->choices, 3); i > 0; i--) {
        add_point(path, WFC_ONE_OF(&draft->choices, middles));
    }
    add_point(path, wfc_centre_of_face(draft->kind, (wfc_face)ends[1]));
    if (timed) {
        wfc_put(path, "timing", json_pack("[[ii][ff][ii]]", 0, 0, 0.5, 0.25, 1, 1));
    }
    wfc_push(part, "paths", path);
}

void wfc_draft_link(wfc_draft *draft, json_t *part, const char *faces) {
    const uint32_t network = draft->networks > 1 ? wfc_choose(&draft->choices, draft->networks) : 0;
    draft->linked = true;
    draft->named |= (uint32_t)(draft->networks > 0) << network;
    wfc_push(part, "links",
             draft->networks > 0 ? json_sprintf("%s=n%u", faces, network)
                                 : json_string_nocheck(faces));
}

static void add_link(wfc_draft *draft, json_t *part, const uint32_t *faces, size_t count) {
    char text[2 * WFC_MAX_FACES + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        memcpy(text + 2 * i, wfc_case_face(faces[i]), 2);
    }
    wfc_draft_link(draft, part, text);
}

/* Mostly links of two faces, of which loops are made; a second link is a bridge. */
void wfc_generate_links(wfc_draft *draft, json_t *part) {
    static const uint32_t sizes[] = {2, 2, 2, 2, 2, 1, 3, 4};
    wfc_choices *choices = &draft->choices;
    draft->linked = true;
    const bool travelled = wfc_one_in(choices, 4);
    const bool timed = travelled && wfc_one_in(choices, 4);
    uint32_t unused[WFC_MAX_FACES] = {0, 1, 2, 3, 4, 5};
    uint32_t left = wfc_grid_face_count(draft->kind);
    do {
        uint32_t faces[WFC_MAX_FACES];
        size_t count = 0;
        for (const size_t size = WFC_ONE_OF(choices, sizes); count < size && left > 0; count++) {
            const uint32_t place = wfc_choose(choices, left);
            faces[count] = unused[place];
            unused[place] = unused[--left];
        }
        const bool as_path = travelled && count == 2;
        if (as_path) {
            add_path(draft, part, faces, timed);
        }
        if (!as_path || wfc_one_in(choices, 4)) {
            add_link(draft, part, faces, count);
        }
    } while (left > 0 && wfc_one_in(choices, 4));
}
