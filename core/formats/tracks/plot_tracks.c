/* A gnuplot script that draws tracks, coloured by speed, above their speed over one lap. */
#include "formats/tracks/tracks.h"
#include "support/error.h"

#include <locale.h>

enum {
    SAMPLES = 1 << 16, /* in all, unless that leaves a piece too few */
    FEWEST_SAMPLES = 2,
    MOST_SAMPLES = 48,
};

static const char LAYOUT[] =
    "stats $lap using 2:3 name 'at' nooutput; stats $lap using 5 name 'speed' nooutput\n"
    "margin = 0.04 * (at_max_x - at_min_x + at_max_y - at_min_y) / 2\n"
    "set xrange [at_min_x - margin:at_max_x + margin]; set xlabel 'x'\n"
    "set yrange [at_max_y + margin:at_min_y - margin]; set ylabel 'y'\n"
    "set multiplot; set origin 0,0.26; set size 1,0.74\n"
    "unset key; set border lc 'gray50'; set tics nomirror out\n"
    "set palette defined (-1 '#c2258c', 0 '#222222', 1 '#2a7fd4', 2 '#2fb36b', 3 '#e8a010')\n"
    "set cbrange [-1:3]; set cblabel 'speed'; set cbtics 1\n";

static const char FLAT[] = "set size ratio -1\n"
                           "plot $lap using 2:3:5 with lines lw 3 palette, \\\n"
                           "  $lap every ::0::0 using 2:3 with points pt 7 ps 1.5 lc 'red'\n";

static const char SOLID[] = "set zlabel 'z'; set view 60,25; set xyplane 0; set grid\n"
                            "splot $lap using 2:3:4:5 with lines lw 3 palette, \\\n"
                            "  $lap every ::0::0 using 2:3:4 with points pt 7 ps 1.5 lc 'red'\n";

static const char SPEED[] =
    "set origin 0,0; set size noratio 1,0.26; unset colorbox; set grid\n"
    "set xlabel 'time, in laps from the red dot'; set ylabel 'speed (1 is steady)'\n"
    "set xrange [0:1]; set yrange [speed_min - 0.5:speed_max + 0.5]\n"
    "plot $lap using 1:5 with steps lc '#2a7fd4'\n"
    "unset multiplot\n";

static void write_samples(FILE *stream, const wfc_track *track, uint32_t each) {
    for (uint32_t p = 0; p < track->piece_count; p++) {
        const bool last = p + 1 == track->piece_count;
        const double start = track->pieces[p].start;
        const double span = (last ? 1 : track->pieces[p + 1].start) - start;
        for (uint32_t i = 0; i < each + last; i++) {
            const double ratio = (double)i / each;
            const wfc_pose pose = wfc_track_piece_at(track, p, ratio);
            fprintf(stream, "%.7g %.12g %.12g %.12g %.4g\n", start + span * ratio,
                    pose.position.at[0], pose.position.at[1], pose.position.at[2], pose.speed);
        }
    }
    fputs("\n\n", stream);
}

static void write_script(FILE *stream, const wfc_tracks *tracks) {
    uint32_t pieces = 0;
    bool flat = true;
    for (const wfc_track *track = tracks->items; track < tracks->items + tracks->count; track++) {
        pieces += track->piece_count;
        for (uint32_t i = 0; i < track->point_count; i++) {
            flat &= track->points[i].at[2] == tracks->items[0].points[0].at[2];
        }
    }
    uint32_t each = MOST_SAMPLES;
    while (each > FEWEST_SAMPLES && pieces > SAMPLES / each) {
        each -= 2; /* an even number meets the bend in the middle of a plain link */
    }
    fputs("# time x y z speed\n$lap << END\n", stream);
    for (uint32_t t = 0; t < tracks->count; t++) {
        write_samples(stream, &tracks->items[t], each);
    }
    fprintf(stream, "END\n%s%s%s", LAYOUT, flat ? FLAT : SOLID, SPEED);
}

wfc_status wfc_write_track_script(FILE *stream, const wfc_tracks *tracks, wfc_error *error) {
    if (tracks->count == 0 || tracks->items[0].playback == NULL) {
        return WFC_REFUSE(error, "there is no track to draw");
    }
    /* The host program's locale may write a decimal comma. */
    locale_t plain = newlocale(LC_NUMERIC_MASK, "C", NULL);
    if (plain == NULL) {
        return wfc_out_of_memory(error);
    }
    locale_t previous = uselocale(plain);
    write_script(stream, tracks);
    uselocale(previous);
    freelocale(plain);
    return WFC_OK;
}
