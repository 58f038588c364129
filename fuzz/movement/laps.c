/* A lap is closed and continuous, however it is played. */
#include "movement/movement.h"

enum {
    STEPS = 16, /* in each piece */
};

static const double CLOSE = 1e-6;

/* Where a piece's points and timing put it, worked out the long way. */
static wfc_point expected_at(const wfc_track *track, uint32_t index, double share, double ratio) {
    const wfc_track_piece *piece = &track->pieces[index];
    const wfc_timing_key *key = piece->timing;
    while (key[1].time < ratio) {
        key++;
    }
    const double progress = key->progress + (key[1].progress - key->progress) *
                                                (ratio - key->time) / (key[1].time - key->time);
    double left = fmax(progress, 0) * share * track->length; /* rounding can take it below */
    const wfc_point *point = &track->points[piece->first_point];
    for (; point + 1 < track->points + track->point_count; point++) {
        const double length = wfc_gap_between(point[0], point[1]);
        if (left < length) {
            wfc_point between = *point;
            for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
                between.at[axis] += (point[1].at[axis] - point->at[axis]) * left / length;
            }
            return between;
        }
        left -= length;
    }
    return *point;
}

static bool plays_truly(const wfc_track *track, uint32_t index, wfc_error *fault) {
    const double start = track->pieces[index].start;
    const double end = index + 1 < track->piece_count ? track->pieces[index + 1].start : 1;
    double ratios[STEPS + 1];
    wfc_pose poses[STEPS + 1];
    for (uint32_t i = 0; i <= STEPS; i++) {
        ratios[i] = start + (end - start) * i / STEPS;
    }
    wfc_track_at_many(track, ratios, STEPS + 1, poses);
    for (uint32_t i = 0; i <= STEPS; i++) {
        const wfc_point expected = expected_at(track, index, end - start, (double)i / STEPS);
        const wfc_pose ways[] = {poses[i], wfc_track_at(track, ratios[i] - 3),
                                 wfc_track_piece_at(track, index, (double)i / STEPS)};
        for (size_t way = 0; way < WFC_COUNT_OF(ways); way++) {
            WFC_EXPECT(wfc_gap_between(ways[way].position, expected) < CLOSE, fault,
                       "playback is off the track at ratio %.17g", ratios[i]);
            WFC_EXPECT(fabs(wfc_gap_between(ways[way].heading, (wfc_point){{0}}) - 1) < CLOSE,
                       fault, "the heading at ratio %.17g is not of length 1", ratios[i]);
        }
    }
    return true;
}

static bool laps_hold(const wfc_movement_trial *trial, const wfc_tracks *tracks) {
    const wfc_track_verdict verdict = wfc_check_tracks(trial->atlas, tracks);
    WFC_EXPECT(verdict.continuous, trial->fault, "%s", verdict.fault.message);
    WFC_EXPECT(tracks->count == 1 || !trial->task->problem.links.single_loop, trial->fault,
               "a single loop gave %u tracks", tracks->count);
    for (const wfc_track *track = tracks->items; track && track < tracks->items + tracks->count;
         track++) {
        for (uint32_t i = 0; i < track->piece_count; i++) {
            if (!plays_truly(track, i, trial->fault)) {
                return false;
            }
        }
        trial->tally->laps++;
    }
    return true;
}

bool wfc_try_laps(const wfc_movement_trial *trial) {
    const wfc_point centre = {{wfc_choose(trial->choices, 200) - 100.0, 7, -3}};
    wfc_track_options options = {.cell_size = wfc_choose(trial->choices, 40) / 4.0};
    options.centre = wfc_one_in(trial->choices, 2) ? &centre : NULL;
    wfc_tracks *tracks = NULL;
    const bool holds =
        wfc_tracks_create(trial->task, trial->tiles, &options, &tracks, trial->fault) == WFC_OK &&
        laps_hold(trial, tracks);
    wfc_tracks_destroy(tracks);
    return holds;
}
