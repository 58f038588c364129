/* Sockets from the vertices on a face of the cell.
 *
 * A socket's labels move as paint would, so any picture that has just the symmetry of the vertices
 * can stand for them. The picture here is a 4x4 matrix. Its eight cells that touch an edge but no
 * corner are one cell in each of a square's orientations, and two of them share a label only if a
 * symmetry of the vertices takes one to the other. */
#include "formats/solids/faces.h"
#include "rules/orient.h"

#include <math.h>
#include <string.h>

enum {
    SIDE = 4,
    NEAR_FACTOR = 20, /* a gap of up to this many tolerances looks like a slip */
    MAX_WARNINGS = 20,
};

static const double MAX_NEAR = 0.1;

/* Places on a face, from -0.5 to 0.5. */
typedef struct outline {
    wfc_point *points;
    uint32_t count;
} outline;

typedef struct wfc_profile {
    outline vertices;
    const wfc_tile *tile; /* the first that showed it */
    wfc_face face;
    const char *name;
    const char *marks[WFC_SQUARE_ORIENTATIONS]; /* NULL if it has every symmetry */
} wfc_profile;

static double near_limit(const wfc_profiles *all) {
    return fmin(all->tolerance * NEAR_FACTOR, MAX_NEAR);
}

/* The distance to the nearest of the points, or any that is at most `enough`. */
static double distance_to(outline shape, wfc_point point, double enough) {
    double least = INFINITY;
    for (uint32_t i = 0; i < shape.count && least > enough; i++) {
        const double *at = shape.points[i].at;
        const double x = fabs(at[0] - point.at[0]);
        const double y = fabs(at[1] - point.at[1]);
        const double gap = x > y ? x : y;
        least = gap < least ? gap : least;
    }
    return least;
}

/* The Hausdorff distance between `shape` and `other` in an orientation, or any that is more than
 * `limit`. */
static double gap_between(outline shape, outline other, uint32_t orientation, double limit) {
    const uint32_t inverse = orientation < 4 ? (4 - orientation) % 4 : orientation;
    double gap = 0;
    for (uint32_t i = 0; i < other.count && gap <= limit; i++) {
        gap = fmax(gap, distance_to(shape,
                                    wfc_orient_point(WFC_GRID_SQUARE, orientation, other.points[i]),
                                    gap));
    }
    for (uint32_t i = 0; i < shape.count && gap <= limit; i++) {
        gap = fmax(
            gap,
            distance_to(other, wfc_orient_point(WFC_GRID_SQUARE, inverse, shape.points[i]), gap));
    }
    return gap;
}

/* A profile, turned to lie nearest to some vertices. */
typedef struct match {
    const wfc_profile *profile; /* NULL if none is near */
    uint32_t orientation;
    double gap;
} match;

static match nearest_profile(const wfc_profiles *all, outline shape) {
    match best = {.gap = near_limit(all)};
    for (size_t i = 0;
         i < all->count * WFC_SQUARE_ORIENTATIONS && (!best.profile || best.gap > all->tolerance);
         i++) {
        const wfc_profile *profile = &all->items[i / WFC_SQUARE_ORIENTATIONS];
        const uint32_t orientation = i % WFC_SQUARE_ORIENTATIONS;
        const double gap = gap_between(shape, profile->vertices, orientation, best.gap);
        best = gap <= best.gap ? (match){profile, orientation, gap} : best;
    }
    return best;
}

/* The distinct vertices within `depth` of a face. *furthest is the greatest depth among them. */
static bool gather(const wfc_profiles *all, const wfc_tile *tile, const wfc_mesh *mesh,
                   wfc_face face, double depth, outline *shape, double *furthest) {
    size_t capacity = 0;
    *shape = (outline){0};
    *furthest = 0;
    for (const wfc_surface *part = mesh->surfaces; part < mesh->surfaces + mesh->surface_count;
         part++) {
        for (uint32_t i = 0; i < part->vertex_count; i++) {
            double at[WFC_AXES];
            for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
                at[wfc_other_axis(axis)] =
                    (part->vertices[i].position[axis] - all->box.centre[axis]) /
                    all->box.size[axis];
            }
            const double off = fabs(at[face / 2] - (face % 2 ? -0.5 : 0.5));
            const wfc_point point = {{at[wfc_face_axis(face, 0)], at[wfc_face_axis(face, 1)], 0}};
            if (off > depth ||
                distance_to(*shape, point, all->tolerance / 2) <= all->tolerance / 2) {
                continue;
            }
            if (shape->count == WFC_MAX_FACE_VERTICES) {
                return WFC_FAIL(all->reader, tile->origin.line,
                                "tile \"%s\" has more than the limit of %d vertices on its %s "
                                "face; give that face a socket",
                                tile->name, WFC_MAX_FACE_VERTICES, all->face_names[face]);
            }
            if (!wfc_reader_reserve(all->reader, &shape->points, &capacity, shape->count + 1,
                                    sizeof point)) {
                return false;
            }
            shape->points[shape->count++] = point;
            *furthest = fmax(*furthest, off);
        }
    }
    return true;
}

static void warn(wfc_profiles *all, const wfc_tile *tile, wfc_face face, const char *how,
                 double gap) {
    if (how && all->warning_count++ < MAX_WARNINGS) {
        wfc_reader_warn(all->reader, tile->origin,
                        "the %s face of \"%s\" %s, by %.2g of a cell; move the vertices, or raise "
                        "\"tolerance\"",
                        all->face_names[face], tile->name, how, gap);
    }
}

/* Joins the orientations that a symmetry takes to one another, under the lowest. */
static void join_by_symmetry(uint32_t symmetry, uint8_t lowest[WFC_SQUARE_ORIENTATIONS]) {
    for (uint32_t k = 0; k < WFC_SQUARE_ORIENTATIONS; k++) {
        const uint8_t own = lowest[k];
        const uint8_t other = lowest[wfc_orient_twice(k, symmetry)];
        for (uint32_t i = 0; i < WFC_SQUARE_ORIENTATIONS; i++) {
            if (lowest[i] == own || lowest[i] == other) {
                lowest[i] = own < other ? own : other;
            }
        }
    }
}

static const wfc_profile *add_profile(wfc_profiles *all, const wfc_tile *tile, wfc_face face,
                                      outline shape) {
    wfc_reader *reader = all->reader;
    if (all->count == WFC_MAX_PROFILES) {
        wfc_reader_report(reader, tile->origin.line,
                          "the meshes have more than the limit of %d different faces",
                          WFC_MAX_PROFILES);
        return NULL;
    }
    wfc_profile made = {shape,
                        tile,
                        face,
                        wfc_reader_print(reader, "#%s%s", tile->name, all->face_names[face]),
                        {NULL}};
    uint8_t lowest[WFC_SQUARE_ORIENTATIONS] = {0, 1, 2, 3, 4, 5, 6, 7};
    double near_gap = 0;
    for (uint32_t k = 1; k < WFC_SQUARE_ORIENTATIONS; k++) {
        const double gap = gap_between(shape, shape, k, near_limit(all));
        if (gap <= all->tolerance) {
            join_by_symmetry(k, lowest);
        } else if (gap <= near_limit(all)) {
            near_gap = gap;
        }
    }
    warn(all, tile, face,
         near_gap > 0 ? "nearly matches itself, turned or mirrored, but misses" : NULL, near_gap);
    const bool plain = memcmp(lowest, lowest + 1, sizeof lowest - 1) == 0;
    for (uint32_t k = 0; made.name && !plain && k < WFC_SQUARE_ORIENTATIONS; k++) {
        made.marks[k] = wfc_reader_print(reader, "%s/%u", made.name, lowest[k]);
    }
    if (reader->status != WFC_OK ||
        !wfc_reader_reserve(reader, &all->items, &all->capacity, all->count + 1, sizeof made)) {
        return NULL;
    }
    all->items[all->count] = made;
    return &all->items[all->count++];
}

static bool paint(wfc_reader *reader, match found, wfc_socket *socket) {
    const wfc_profile *profile = found.profile;
    const uint32_t side = profile->marks[0] ? SIDE : 1;
    const char **labels = wfc_reader_array(reader, side * side, sizeof *labels);
    for (uint32_t i = 0; labels && i < side * side; i++) {
        labels[i] = profile->name;
    }
    for (uint32_t k = 0; labels && side == SIDE && k < WFC_SQUARE_ORIENTATIONS; k++) {
        const wfc_point at = wfc_orient_point(
            WFC_GRID_SQUARE, wfc_orient_twice(k, found.orientation), (wfc_point){{1.5, 0.5, 0}});
        labels[lrint(at.at[0] + 1.5) + SIDE * lrint(at.at[1] + 1.5)] = profile->marks[k];
    }
    *socket = (wfc_socket){labels, side, side};
    return labels != NULL;
}

bool wfc_mesh_socket(wfc_profiles *profiles, const wfc_tile *tile, const wfc_mesh *mesh,
                     wfc_face face, wfc_socket *socket) {
    outline shape;
    double depth = 0;
    if (!gather(profiles, tile, mesh, face, profiles->tolerance, &shape, &depth) ||
        shape.count == 0) {
        *socket = wfc_air_socket();
        return profiles->reader->status == WFC_OK;
    }
    match found = nearest_profile(profiles, shape);
    if (found.profile && found.gap > profiles->tolerance) {
        warn(profiles, tile, face,
             wfc_reader_print(profiles->reader, "nearly matches the %s face of \"%s\", but misses",
                              profiles->face_names[found.profile->face], found.profile->tile->name),
             found.gap);
    }
    if (!found.profile || found.gap > profiles->tolerance) {
        found = (match){.profile = add_profile(profiles, tile, face, shape)};
    }
    return found.profile && paint(profiles->reader, found, socket);
}

bool wfc_check_mesh_face(wfc_profiles *profiles, const wfc_tile *tile, const wfc_mesh *mesh,
                         wfc_face face) {
    /* Too many vertices near a face are no fault, so this search may not fail the reader. */
    wfc_reader quiet = {.pool = profiles->reader->pool};
    wfc_profiles search = *profiles;
    search.reader = &quiet;
    outline on = {0};
    outline near = {0};
    double depth = 0;
    const double limit = near_limit(profiles);
    if (gather(&search, tile, mesh, face, profiles->tolerance, &on, &depth) &&
        gather(&search, tile, mesh, face, limit, &near, &depth) &&
        gap_between(on, near, 0, limit) > limit &&
        (on.count == 0 || nearest_profile(profiles, near).profile)) {
        warn(profiles, tile, face, "has vertices that just miss it", depth);
    }
    wfc_pool_free(quiet.pool, on.points);
    wfc_pool_free(quiet.pool, near.points);
    if (quiet.status == WFC_NO_MEMORY) {
        wfc_reader_out_of_memory(profiles->reader);
    }
    return profiles->reader->status == WFC_OK;
}
