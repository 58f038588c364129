/* Tracks in files. Part of wfckit_formats; docs/movement.md defines the JSON. */
#ifndef WFCKIT_TRACK_FILES_H
#define WFCKIT_TRACK_FILES_H

#include <wfckit/formats.h>
#include <wfckit/movement.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Refuses a path whose format is not one of those below. */
WFC_API wfc_status wfc_check_track_path(const char *path, wfc_error *error);

/* Writes .json, or the script below as .gp. Whole or not at all. */
WFC_API wfc_status wfc_write_tracks(const char *path, const wfc_tracks *tracks, wfc_error *error);

/* Writes a gnuplot script that draws the tracks and their speed. It holds only fixed text and
 * numbers, and sets no terminal. It needs tracks that can be played back. */
WFC_API wfc_status wfc_write_track_script(FILE *stream, const wfc_tracks *tracks, wfc_error *error);

/* Reads the JSON, for the checker: the tracks are not judged, and cannot be played back. */
WFC_API wfc_status wfc_read_tracks(wfc_store *store, wfc_input input, wfc_tracks *tracks,
                                   wfc_error *error);

#ifdef __cplusplus
}
#endif

#endif
