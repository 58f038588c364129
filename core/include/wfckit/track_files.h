/* Tracks in files. Part of wfckit_formats; docs/movement.md defines the JSON. */
#ifndef WFCKIT_TRACK_FILES_H
#define WFCKIT_TRACK_FILES_H

#include <wfckit/formats.h>
#include <wfckit/movement.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Refuses a path whose format is not one of those below. */
wfc_status wfc_check_track_path(const char *path, wfc_error *error);

/* Writes .json; or a picture of the tracks and their speed, as .png or .svg by running gnuplot from
 * the PATH, or as .gp, the script for it. Whole or not at all. A picture needs tracks that can be
 * played back. */
wfc_status wfc_write_tracks(const char *path, const wfc_tracks *tracks, wfc_error *error);

/* Reads the JSON, for the checker: the tracks are not judged, and cannot be played back. */
wfc_status wfc_read_tracks(wfc_store *store, wfc_input input, wfc_tracks *tracks, wfc_error *error);

#ifdef __cplusplus
}
#endif

#endif
