/* What the files about tracks share. */
#ifndef WFC_FORMATS_TRACKS_H
#define WFC_FORMATS_TRACKS_H

#include <wfckit/track_files.h>

enum {
    WFC_TRACK_FORMAT = 1,
};

/* Writes a gnuplot script that holds only fixed text and numbers. */
void wfc_write_track_script(FILE *stream, const wfc_tracks *tracks);

/* Runs that script. `terminal` is a gnuplot command, and the picture goes to `stream`. */
wfc_status wfc_plot_tracks(FILE *stream, const wfc_tracks *tracks, const char *terminal,
                           wfc_error *error);

#endif
