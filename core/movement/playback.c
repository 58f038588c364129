#include "movement/playback.h"

#include <math.h>

static inline uint32_t bucket_of(const wfc_playback *playback, double distance) {
    return (uint32_t)(distance * playback->buckets_a_cell);
}

void wfc_playback_index(wfc_playback *playback, uint32_t piece_count, uint32_t *buckets) {
    playback->buckets = buckets;
    playback->buckets_a_cell = piece_count / playback->length;
    uint32_t piece = 0;
    for (uint32_t bucket = 0; bucket < piece_count + WFC_SPARE_BUCKETS; bucket++) {
        while (piece + 1 < piece_count &&
               bucket_of(playback, playback->pieces[piece + 1].start) < bucket) {
            piece++;
        }
        buckets[bucket] = piece;
    }
}

WFC_INLINE wfc_pose play_piece(const wfc_placed_course *piece, double time, double cell_size) {
    const wfc_course *course = piece->course;
    const wfc_stretch *stretch =
        wfc_last_started(course->stretches, course->stretch_count, sizeof *stretch, time);
    const double distance = stretch->distance + (time - stretch->start) * stretch->pace;
    /* Rounding can take a step back just past the start, where a segment may have no heading. */
    const wfc_pose local = wfc_course_at(course, distance > 0 ? distance : 0);
    return (wfc_pose){wfc_point_along(piece->centre, local.position, cell_size), local.heading,
                      stretch->pace};
}

WFC_INLINE wfc_pose play(const wfc_playback *playback, double ratio) {
    if (WFC_UNLIKELY(!(ratio >= 0 && ratio < 1))) {
        ratio -= floor(ratio);
        ratio = ratio < 1 ? ratio : 0;
    }
    const double time = ratio * playback->length;
    const uint32_t *bucket = &playback->buckets[bucket_of(playback, time)];
    const wfc_placed_course *piece = wfc_last_started(
        &playback->pieces[bucket[0]], bucket[1] - bucket[0] + 1, sizeof *piece, time);
    return play_piece(piece, time - piece->start, playback->cell_size);
}

wfc_pose wfc_track_at(const wfc_track *track, double ratio) {
    return play(track->playback, ratio);
}

void wfc_track_at_many(const wfc_track *track, const double *ratios, size_t count,
                       wfc_pose *poses) {
    const wfc_playback playback = *track->playback; /* a copy, which no pose can alias */
    for (size_t i = 0; i < count; i++) {
        poses[i] = play(&playback, ratios[i]);
    }
}

wfc_pose wfc_track_piece_at(const wfc_track *track, uint32_t piece, double ratio) {
    const wfc_placed_course *placed = &track->playback->pieces[piece];
    return play_piece(placed, fmin(fmax(ratio, 0), 1) * placed->course->length,
                      track->playback->cell_size);
}
