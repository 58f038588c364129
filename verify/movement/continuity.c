/* The continuity checker. A piece's ends are points that it shares with its neighbours in the lap,
 * so holding both on faces of its own cell leaves no room for a gap. */
#include "checks/board.h"
#include "movement/atlas.h"

#include <math.h>
#include <string.h>

enum {
    CUTS = 4,
    REGIONS = CUTS * CUTS * CUTS,
};

static const double RATIO_TOLERANCE = 1e-6;
static const double ROW_PITCH = 0.86602540378443865; /* of a hex grid */

typedef struct inspection {
    wfc_atlas *atlas;
    const wfc_grid *grid;
    const wfc_tracks *tracks;
    wfc_point middle;       /* of the box round the grid */
    double reach[WFC_AXES]; /* from there to its sides */
    double lengths[REGIONS];
    wfc_error *fault;
} inspection;

/* One piece of a track. */
typedef struct stretch {
    uint32_t cell;
    const wfc_point *points;
    uint32_t point_count;
    wfc_point centre; /* of the cell */
} stretch;

#define FAULT_AT(job, cell, what)                                                                  \
    WFC_FAULT((job)->fault, "%s: %s", wfc_place_of((job)->atlas->request, (cell)).text, (what))

static uint32_t region_of(const wfc_grid *grid, uint32_t cell) {
    uint32_t at[WFC_AXES];
    wfc_coordinates_in(grid->size, cell, at);
    uint32_t region = 0;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        region = region * CUTS + at[axis] * CUTS / grid->size[axis];
    }
    return region;
}

static wfc_point centre_of(const wfc_grid *grid, uint32_t cell) {
    uint32_t at[WFC_AXES];
    wfc_coordinates_in(grid->size, cell, at);
    const bool hex = grid->kind == WFC_GRID_HEX;
    return (wfc_point){
        {at[0] + (hex && at[1] % 2 ? 0.5 : 0), at[1] * (hex ? ROW_PITCH : 1), at[2]}};
}

/* A point of a track, in cells, as seen from a place in the grid. */
static inline wfc_point seen_from(const inspection *job, wfc_point place, wfc_point point) {
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        point.at[axis] = (point.at[axis] - job->tracks->origin.at[axis]) / job->tracks->cell_size -
                         place.at[axis];
    }
    return point;
}

/* A flat grid puts no bound on height. */
static void measure_box(inspection *job) {
    const uint32_t *size = job->grid->size;
    const bool hex = job->grid->kind == WFC_GRID_HEX;
    const double last[] = {size[0] - (hex && size[1] > 1 ? 0.5 : 1),
                           (size[1] - 1) * (hex ? ROW_PITCH : 1), size[2] - 1};
    const double reach[] = {0.5, hex ? 0.5 / ROW_PITCH : 0.5,
                            job->grid->kind == WFC_GRID_CUBE ? 0.5 : INFINITY};
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        job->middle.at[axis] = last[axis] / 2;
        job->reach[axis] = last[axis] / 2 + reach[axis] + WFC_POINT_TOLERANCE;
    }
}

static bool within_grid(const inspection *job, wfc_point point) {
    point = seen_from(job, job->middle, point);
    return fabs(point.at[0]) <= job->reach[0] && fabs(point.at[1]) <= job->reach[1] &&
           fabs(point.at[2]) <= job->reach[2];
}

static double length_of(const wfc_point *points, uint32_t count) {
    double length = 0;
    for (uint32_t i = 1; i < count; i++) {
        const double *a = points[i - 1].at;
        const double *b = points[i].at;
        const double step[] = {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
        length += sqrt(step[0] * step[0] + step[1] * step[1] + step[2] * step[2]);
    }
    return length;
}

/* Whether the points between the ends are those of the tile's path from `entry` to `exit`. */
static bool follows_tile(const inspection *job, stretch run, wfc_face entry, wfc_face exit) {
    const wfc_piece *piece = job->atlas->pieces[run.cell];
    const wfc_part *part =
        wfc_part_of(&job->atlas->checker->ruleset->tiles[piece->tile], piece->part);
    const wfc_grid_kind kind = job->grid->kind;
    for (uint32_t p = 0; p < part->path_count; p++) {
        const wfc_path *path = &part->paths[p];
        const wfc_face first =
            wfc_face_landing(kind, piece->orientation, wfc_face_centred_on(kind, path->points[0]));
        if (first != entry && first != exit) {
            continue;
        }
        bool same = run.point_count == path->point_count;
        for (uint32_t i = 1; same && i + 1 < run.point_count; i++) {
            const wfc_point point = path->points[first == entry ? i : run.point_count - 1 - i];
            same = wfc_points_coincide(seen_from(job, run.centre, run.points[i]),
                                       wfc_point_moved(kind, piece->orientation, point));
        }
        return same;
    }
    return run.point_count == 3 &&
           wfc_points_coincide(seen_from(job, run.centre, run.points[1]), (wfc_point){{0}});
}

static bool check_shape(inspection *job, stretch run) {
    const wfc_atlas *atlas = job->atlas;
    for (uint32_t i = 0; i < run.point_count; i++) {
        if (!within_grid(job, run.points[i])) {
            return FAULT_AT(job, run.cell, "the track leaves the grid");
        }
    }
    const wfc_face entry =
        wfc_face_centred_on(job->grid->kind, seen_from(job, run.centre, run.points[0]));
    const wfc_face exit = wfc_face_centred_on(
        job->grid->kind, seen_from(job, run.centre, run.points[run.point_count - 1]));
    if (entry == WFC_MAX_FACES || exit == WFC_MAX_FACES) {
        return FAULT_AT(job, run.cell, "a gap: the piece does not run from face to face");
    }
    const wfc_piece *piece = atlas->pieces[run.cell];
    if (entry == exit || !wfc_atlas_is_open(atlas, run.cell, entry) ||
        piece->links[piece->link_at[entry]] != (1U << entry | 1U << exit)) {
        return FAULT_AT(job, run.cell, "the tile has no link of just the piece's two faces");
    }
    if (atlas->marks[wfc_atlas_link(atlas, run.cell, entry)]++ > 0) {
        return FAULT_AT(job, run.cell, "the piece is used twice");
    }
    return follows_tile(job, run, entry, exit) ||
           FAULT_AT(job, run.cell, "the piece strays from its tile's path");
}

static bool timing_is_smooth(const wfc_track_piece *piece) {
    const wfc_timing_key *keys = piece->timing;
    const uint32_t count = piece->timing_count;
    bool smooth = count == 0 || (keys[0].time == 0 && keys[0].progress == 0 &&
                                 keys[count - 1].time == 1 && keys[count - 1].progress == 1);
    for (uint32_t i = 1; i < count; i++) {
        smooth &= keys[i].time > keys[i - 1].time && keys[i].progress >= 0 && keys[i].progress <= 1;
    }
    return smooth;
}

static stretch stretch_of(const wfc_track *track, const wfc_track_piece *piece) {
    const bool last = piece + 1 == track->pieces + track->piece_count;
    const uint32_t end = last ? track->point_count - 1 : piece[1].first_point;
    if (end <= piece->first_point || end >= track->point_count) {
        return (stretch){0};
    }
    return (stretch){piece->cell, &track->points[piece->first_point],
                     .point_count = end - piece->first_point + 1};
}

static bool check_lap(inspection *job, const wfc_track *track) {
    if (track->piece_count == 0 || track->pieces[0].first_point != 0) {
        return WFC_FAULT(job->fault, "a track does not begin with a piece");
    }
    for (uint32_t i = 0; i < track->piece_count; i++) {
        stretch run = stretch_of(track, &track->pieces[i]);
        if (run.point_count == 0 || run.cell >= job->atlas->cell_count) {
            return WFC_FAULT(job->fault, "piece %u has no cell or no points of its own", i);
        }
        run.centre = centre_of(job->grid, run.cell);
        if (!check_shape(job, run)) {
            return false;
        }
        if (!timing_is_smooth(&track->pieces[i])) {
            return FAULT_AT(job, run.cell, "a jump: the timing does not run from 0 to 1");
        }
    }
    return wfc_points_coincide(
               seen_from(job, job->middle, track->points[0]),
               seen_from(job, job->middle, track->points[track->point_count - 1])) ||
           FAULT_AT(job, track->pieces[0].cell, "a gap: the lap does not end where it began");
}

static bool check_shares(inspection *job, const wfc_track *track) {
    const double lap = length_of(track->points, track->point_count);
    double covered = 0;
    for (const wfc_track_piece *piece = track->pieces; piece < track->pieces + track->piece_count;
         piece++) {
        if (!(fabs(piece->start - covered / lap) <= RATIO_TOLERANCE)) {
            return FAULT_AT(job, piece->cell, "the piece's time is not in proportion to length");
        }
        const double length =
            length_of(&track->points[piece->first_point], stretch_of(track, piece).point_count);
        covered += length;
        job->lengths[region_of(job->grid, piece->cell)] += length;
    }
    return fabs(track->length / lap - 1) <= RATIO_TOLERANCE ||
           WFC_FAULT(job->fault, "a track's length is %g, not %g", lap, track->length);
}

static bool check_all(inspection *job) {
    const wfc_atlas *atlas = job->atlas;
    const uint32_t *size = job->tracks->size;
    if (job->grid->kind == WFC_GRID_GRAPH ||
        memcmp(size, job->grid->size, sizeof job->grid->size) != 0) {
        return WFC_FAULT(job->fault, "the tracks are for another grid, of %ux%ux%u", size[0],
                         size[1], size[2]);
    }
    for (uint32_t i = 0; i < job->tracks->count; i++) {
        const wfc_track *track = &job->tracks->items[i];
        if (!check_lap(job, track) || !check_shares(job, track)) {
            return false;
        }
    }
    for (const uint32_t *cell = atlas->linked; cell < atlas->linked + atlas->linked_count; cell++) {
        for (uint32_t i = 0; i < atlas->pieces[*cell]->link_count; i++) {
            if (atlas->marks[*cell * atlas->checker->most_links + i] == 0) {
                return FAULT_AT(job, *cell, "no track uses this piece");
            }
        }
    }
    return true;
}

static void measure_spread(const inspection *job, wfc_track_verdict *verdict) {
    double cells[REGIONS] = {0};
    double all_cells = 0;
    double all_lengths = 0;
    for (uint32_t cell = 0; cell < job->atlas->cell_count; cell++) {
        cells[region_of(job->grid, cell)] += job->atlas->pieces[cell] != NULL;
        all_cells += job->atlas->pieces[cell] != NULL;
    }
    for (uint32_t i = 0; i < job->tracks->count; i++) {
        verdict->piece_count += job->tracks->items[i].piece_count;
        all_lengths += job->tracks->items[i].length;
    }
    verdict->coverage = job->atlas->linked_count / all_cells;
    for (uint32_t i = 0; i < REGIONS; i++) {
        verdict->evenness += fmin(job->lengths[i] / all_lengths, cells[i] / all_cells);
    }
}

wfc_track_verdict wfc_check_tracks(wfc_atlas *atlas, const wfc_tracks *tracks) {
    wfc_track_verdict verdict = {0};
    inspection job = {atlas, &atlas->request->grid, tracks, .fault = &verdict.fault};
    measure_box(&job);
    verdict.continuous = check_all(&job);
    memset(atlas->marks, 0,
           (size_t)atlas->cell_count * atlas->checker->most_links * sizeof *atlas->marks);
    if (verdict.continuous && tracks->count > 0) {
        measure_spread(&job, &verdict);
    }
    return verdict;
}
