/* From a solution to tracks: follow each loop, and then lay its pieces out in space. */
#include "movement/playback.h"
#include "support/origin.h"

#include <math.h>
#include <string.h>

typedef struct owned_tracks {
    wfc_tracks tracks;
    wfc_pool pool;
} owned_tracks;

/* The tracks share these arrays, which are sized beforehand and filled in order. */
typedef struct assembly {
    const wfc_model *model;
    const wfc_grid *grid;
    const wfc_tile_id *tiles;
    const wfc_course *courses;
    uint8_t *unused; /* by cell: its open faces that no track has passed yet */
    wfc_track_piece *pieces;
    wfc_placed_course *placed;
    uint32_t piece_count;
    uint64_t point_count;
    wfc_track *tracks;
    size_t track_capacity;
    uint32_t track_count;
    wfc_pool *pool;
    wfc_error *error;
} assembly;

wfc_status wfc_tracks_check(const wfc_task *task, const wfc_track_options *options,
                            wfc_error *error) {
    WFC_TRY(wfc_courses_check(task->model, options ? options->network : NULL, true, error));
    const wfc_grid *grid = &task->problem.grid;
    if (grid->kind == WFC_GRID_GRAPH) {
        return WFC_REFUSE(error, "a track needs cells that lie in space, and a graph has none");
    }
    if (grid->periodic[0] || grid->periodic[1] ||
        (grid->periodic[2] && grid->kind == WFC_GRID_CUBE)) {
        return WFC_REFUSE(error, "a track needs a grid that does not wrap: it would jump there");
    }
    const double size = options ? options->cell_size : 0;
    if (size != 0 && !(size >= 1e-6 && size <= 1e6)) {
        return WFC_REFUSE(error, "the cell size must be from 1e-6 to 1e6, not %g", size);
    }
    for (uint32_t axis = 0; options && options->centre && axis < WFC_AXES; axis++) {
        if (!(fabs(options->centre->at[axis]) <= 1e9 * (size != 0 ? size : 1))) {
            return WFC_REFUSE(error, "the centre must be within 1e9 cells of (0, 0, 0)");
        }
    }
    return WFC_OK;
}

static wfc_status refuse_cell(const assembly *job, uint32_t cell, const char *fault) {
    const uint32_t *size = job->grid->size;
    return WFC_REFUSE(job->error, "the links are not all loops: at (%u, %u, %u), \"%s\" %s",
                      cell % size[0], cell / size[0] % size[1], cell / size[0] / size[1],
                      job->model->entries[job->tiles[cell]].name, fault);
}

/* Fills in `unused`, and makes room for a piece for each link. */
static wfc_status gather_links(assembly *job) {
    size_t links = 0;
    const uint32_t cell_count = wfc_grid_cell_count(job->grid);
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        if (job->tiles[cell] == WFC_TILE_REMOVED) {
            continue;
        }
        if (job->tiles[cell] >= job->model->entry_count) {
            return WFC_REFUSE(job->error, "cell %u holds no tile", cell);
        }
        links += wfc_open_courses(job->courses, job->tiles[cell], &job->unused[cell]);
    }
    job->pieces = wfc_pool_array(job->pool, links, sizeof *job->pieces);
    job->placed = wfc_pool_array(job->pool, links, sizeof *job->placed);
    return job->pool->failed ? wfc_out_of_memory(job->error) : WFC_OK;
}

/* Adds the loop that enters `first` by `entry`, with all but its points and its playback. */
static wfc_status follow_loop(assembly *job, uint32_t first, wfc_face entry) {
    wfc_track track = {.pieces = &job->pieces[job->piece_count]};
    uint32_t cell = first;
    wfc_face face = entry;
    do {
        const wfc_course *course = &job->courses[wfc_course_index(job->tiles[cell], face)];
        if (course->exit == WFC_MAX_FACES) {
            return refuse_cell(job, cell, "ends or branches");
        }
        job->unused[cell] &= (uint8_t)~course->link;
        job->pieces[job->piece_count] = (wfc_track_piece){
            cell, track.point_count, 0, course->timing, course->stretch_count + 1};
        job->placed[job->piece_count++] =
            (wfc_placed_course){track.length, wfc_cell_centre(job->grid, cell), course};
        track.piece_count++;
        track.point_count += course->segment_count;
        track.length += course->length;
        job->point_count += course->segment_count;
        const uint32_t next = wfc_grid_neighbour(job->grid, cell, course->exit);
        face = course->exit ^ 1U;
        const bool closes = next == first && face == entry;
        if (!closes && (next == WFC_NO_CELL || (job->unused[next] & 1U << face) == 0)) {
            return refuse_cell(job, cell, "leads nowhere");
        }
        cell = next;
    } while (cell != first || face != entry);
    track.point_count++;
    if (++job->point_count > WFC_MAX_TRACK_POINTS) {
        return WFC_REFUSE(job->error, "the tracks have more than the limit of %d points",
                          WFC_MAX_TRACK_POINTS);
    }
    if (!wfc_pool_reserve(job->pool, &job->tracks, &job->track_capacity, job->track_count + 1,
                          sizeof track)) {
        return wfc_out_of_memory(job->error);
    }
    job->tracks[job->track_count++] = track;
    return WFC_OK;
}

/* The origin that brings the middle of the box round all the pieces to `centre`. */
static wfc_point origin_for(const assembly *job, wfc_point centre, double cell_size) {
    for (uint32_t axis = 0; axis < WFC_AXES && job->piece_count > 0; axis++) {
        double low = INFINITY;
        double high = -INFINITY;
        for (const wfc_placed_course *piece = job->placed; piece < job->placed + job->piece_count;
             piece++) {
            for (uint32_t i = 0; i < piece->course->segment_count; i++) {
                const double at = piece->centre.at[axis] + piece->course->segments[i].from.at[axis];
                low = at < low ? at : low;
                high = at > high ? at : high;
            }
        }
        centre.at[axis] -= cell_size * (low + high) / 2;
    }
    return centre;
}

static wfc_status lay_out(assembly *job, wfc_tracks *tracks) {
    wfc_point *point = wfc_pool_array(job->pool, job->point_count, sizeof *point);
    wfc_playback *playback = wfc_pool_array(job->pool, job->track_count, sizeof *playback);
    uint32_t *buckets = wfc_pool_array(
        job->pool, job->piece_count + WFC_SPARE_BUCKETS * job->track_count, sizeof *buckets);
    if (job->pool->failed) {
        return wfc_out_of_memory(job->error);
    }
    wfc_placed_course *placed = job->placed;
    wfc_track_piece *piece = job->pieces;
    for (uint32_t t = 0; t < job->track_count; t++, playback++) {
        wfc_track *track = &job->tracks[t];
        *playback = (wfc_playback){placed, .length = track->length, .cell_size = tracks->cell_size};
        wfc_playback_index(playback, track->piece_count, buckets);
        buckets += track->piece_count + WFC_SPARE_BUCKETS;
        track->playback = playback;
        track->points = point;
        for (uint32_t p = 0; p < track->piece_count; p++, placed++, piece++) {
            piece->start = placed->start / track->length;
            placed->centre = wfc_point_along(tracks->origin, placed->centre, tracks->cell_size);
            for (uint32_t i = 0; i < placed->course->segment_count; i++) {
                *point++ = wfc_point_along(placed->centre, placed->course->segments[i].from,
                                           tracks->cell_size);
            }
        }
        *point++ = track->points[0];
        track->length *= tracks->cell_size;
    }
    tracks->items = job->tracks;
    tracks->count = job->track_count;
    return WFC_OK;
}

static wfc_status assemble(assembly *job, const wfc_track_options *options, wfc_tracks *tracks) {
    WFC_TRY(gather_links(job));
    const uint32_t cell_count = wfc_grid_cell_count(job->grid);
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        while (job->unused[cell] != 0) {
            WFC_TRY(follow_loop(job, cell, wfc_highest_bit(job->unused[cell])));
        }
    }
    wfc_pool_free(job->pool, job->unused);
    memcpy(tracks->size, job->grid->size, sizeof tracks->size);
    tracks->cell_size = options->cell_size != 0 ? options->cell_size : 1;
    if (options->centre != NULL) {
        tracks->origin = origin_for(job, *options->centre, tracks->cell_size);
    }
    return lay_out(job, tracks);
}

wfc_status wfc_tracks_create(const wfc_task *task, const wfc_tile_id *tiles,
                             const wfc_track_options *options, wfc_tracks **tracks,
                             wfc_error *error) {
    *tracks = NULL;
    const wfc_track_options chosen = options ? *options : (wfc_track_options){0};
    WFC_TRY(wfc_tracks_check(task, &chosen, error));
    wfc_pool pool = wfc_pool_make(chosen.allocator);
    owned_tracks *owned = wfc_pool_zeroed(&pool, 1, sizeof *owned);
    assembly job = {task->model, &task->problem.grid, tiles, .pool = &pool, .error = error};
    job.courses = wfc_courses_build(task->model, chosen.network, &pool);
    job.unused = wfc_pool_zeroed(&pool, wfc_grid_cell_count(job.grid), 1);
    const wfc_status status =
        pool.failed ? wfc_out_of_memory(error) : assemble(&job, &chosen, &owned->tracks);
    if (status != WFC_OK) {
        wfc_pool_release(&pool);
        return status;
    }
    owned->pool = pool;
    *tracks = &owned->tracks;
    return WFC_OK;
}

void wfc_tracks_destroy(wfc_tracks *tracks) {
    if (tracks != NULL) {
        wfc_pool_release(&((owned_tracks *)tracks)->pool);
    }
}
