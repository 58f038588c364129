#include "movement/course.h"

#include "rules/orient.h"
#include "support/networks.h"
#include "support/origin.h"

#include <math.h>

static const double ROW_HEIGHT = 0.86602540378443865; /* of a hex */
static const double INSTANT = 1e-9;                   /* keys closer in time are one */
static const double LONGEST_PATH = 1e6;

wfc_point wfc_cell_centre(const wfc_grid *grid, uint32_t cell) {
    const uint32_t x = cell % grid->size[0];
    const uint32_t y = cell / grid->size[0] % grid->size[1];
    const uint32_t z = cell / grid->size[0] / grid->size[1];
    if (grid->kind == WFC_GRID_HEX) {
        return (wfc_point){{x + 0.5 * (y % 2), y * ROW_HEIGHT, 0}};
    }
    return grid->kind == WFC_GRID_GRAPH ? (wfc_point){{0}} : (wfc_point){{x, y, z}};
}

static double distance_between(wfc_point a, wfc_point b) {
    const wfc_point gap = wfc_point_along(b, a, -1);
    return sqrt(gap.at[0] * gap.at[0] + gap.at[1] * gap.at[1] + gap.at[2] * gap.at[2]);
}

/* The keys as written are numbers 1 to timing_count, between the two ends that they imply. */
static wfc_timing_key key_of(const wfc_path *path, uint32_t number) {
    if (number == 0) {
        return (wfc_timing_key){0, 0};
    }
    return number > path->timing_count ? (wfc_timing_key){1, 1} : path->timing[number - 1];
}

/* What is wrong with a path, or NULL. */
static const char *path_fault(const wfc_path *path, bool timed) {
    double length = 0;
    for (uint32_t i = 1; i < path->point_count; i++) {
        length += distance_between(path->points[i - 1], path->points[i]);
    }
    if (length > LONGEST_PATH) {
        return "its path is longer than the limit of a million cells";
    }
    for (uint32_t i = 0; timed && i <= path->timing_count; i++) {
        const wfc_timing_key key = key_of(path, i);
        const wfc_timing_key next = key_of(path, i + 1);
        if (key.progress < 0 || key.progress > 1) {
            return "its timing leaves the path: progress must stay between 0 and 1";
        }
        if (next.time - key.time < INSTANT && next.progress != key.progress) {
            return "its timing jumps: it must run from [0, 0] to [1, 1], and take time to move";
        }
    }
    return NULL;
}

wfc_status wfc_courses_check(const wfc_model *model, const char *network, bool timed,
                             wfc_error *error) {
    if (model->ruleset->sample != NULL) {
        return WFC_REFUSE_AT(error, (wfc_origin){.file = model->ruleset->file},
                             "a sample has no links to move along");
    }
    if (network != NULL) {
        WFC_TRY(wfc_find_network(model->networks, network, &(uint32_t){0}, error));
    }
    for (const wfc_entry *entry = model->entries; entry < model->entries + model->entry_count;
         entry++) {
        for (uint32_t i = 0; i < entry->shape.path_count; i++) {
            const char *fault = path_fault(&entry->shape.paths[i], timed);
            if (fault != NULL) {
                return WFC_REFUSE_AT(error, entry->tile->origin, "tile \"%s\": %s",
                                     entry->tile->name, fault);
            }
        }
    }
    return WFC_OK;
}

static void measure(wfc_course *course, const wfc_path *path, bool reversed, wfc_pool *pool) {
    const uint32_t count = path->point_count - 1;
    wfc_segment *segments = wfc_pool_array(pool, count, sizeof *segments);
    wfc_point heading = {{0}}; /* a repeated point keeps the heading before it */
    for (uint32_t i = 0; segments != NULL && i < count; i++) {
        const wfc_point from = path->points[reversed ? count - i : i];
        const wfc_point to = path->points[reversed ? count - i - 1 : i + 1];
        const double length = distance_between(from, to);
        if (length > INSTANT) {
            heading = wfc_point_along((wfc_point){{0}}, wfc_point_along(to, from, -1), 1 / length);
        }
        segments[i] = (wfc_segment){course->length, from, heading};
        course->length += length > INSTANT ? length : 0;
    }
    course->segments = segments;
    course->segment_count = count;
}

/* Backwards, the curve plays as a film run in reverse, so that a pause stays in its place. */
static void schedule(wfc_course *course, const wfc_path *path, bool reversed, wfc_pool *pool) {
    const uint32_t last = path->timing_count + 1;
    wfc_timing_key *keys = wfc_pool_zeroed(pool, last + 1, sizeof *keys);
    wfc_stretch *stretches = wfc_pool_array(pool, last, sizeof *stretches);
    uint32_t count = 0;
    for (uint32_t i = 1; i <= last && !pool->failed; i++) {
        wfc_timing_key key = key_of(path, reversed ? last - i : i);
        key = reversed ? (wfc_timing_key){1 - key.time, 1 - key.progress} : key;
        const wfc_timing_key before = keys[count];
        if (key.time - before.time >= INSTANT / 2) {
            stretches[count] =
                (wfc_stretch){before.time * course->length, before.progress * course->length,
                              (key.progress - before.progress) / (key.time - before.time)};
            keys[++count] = key;
        } else if (i == last) {
            keys[count] = key;
        }
    }
    course->timing = keys;
    course->stretches = stretches;
    course->stretch_count = count;
}

static wfc_course course_of(wfc_grid_kind kind, const wfc_part *shape, uint8_t link, wfc_face face,
                            wfc_pool *pool) {
    const bool two_faced = wfc_bit_count(link) == 2;
    wfc_course course = {.link = link,
                         .exit = two_faced ? wfc_lowest_bit(link & ~(1U << face)) : WFC_MAX_FACES};
    const wfc_point spokes[3] = {wfc_face_centre(kind, face),
                                 {{0}},
                                 wfc_face_centre(kind, two_faced ? course.exit : face ^ 1U)};
    const wfc_path *path = &(wfc_path){.points = spokes, .point_count = 3};
    bool reversed = false;
    for (uint32_t i = 0; two_faced && i < shape->path_count; i++) {
        const wfc_face first = wfc_face_at(kind, shape->paths[i].points[0]);
        if (first == face || first == course.exit) {
            path = &shape->paths[i];
            reversed = first != face;
        }
    }
    measure(&course, path, reversed, pool);
    schedule(&course, path, reversed, pool);
    return course;
}

const wfc_course *wfc_courses_build(const wfc_model *model, const char *network, wfc_pool *pool) {
    wfc_course *courses =
        wfc_pool_zeroed(pool, model->entry_count, WFC_MAX_FACES * sizeof *courses);
    for (uint32_t tile = 0; tile < model->entry_count && !pool->failed; tile++) {
        const wfc_part *shape = &model->entries[tile].shape;
        for (uint32_t i = 0; i < WFC_MAX_FACES; i++) {
            for (uint32_t faces = shape->links[i]; faces != 0; faces &= faces - 1) {
                const wfc_face face = wfc_lowest_bit(faces);
                if (network == NULL || wfc_same_network(network, shape->networks[face])) {
                    courses[wfc_course_index((wfc_tile_id)tile, face)] =
                        course_of(model->ruleset->grid, shape, shape->links[i], face, pool);
                }
            }
        }
    }
    return pool->failed ? NULL : courses;
}
