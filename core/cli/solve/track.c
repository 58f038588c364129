/* --track, --centre and --cell-size. */
#include "cli/point.h"
#include "cli/solve/solve.h"

#include <wfckit/track_files.h>

static wfc_status read_options(const wfc_solve_flags *flags, wfc_point *centre,
                               wfc_track_options *options, wfc_error *error) {
    *options = (wfc_track_options){flags->cell_size, flags->centre ? centre : NULL, NULL};
    if (flags->centre != NULL && !wfc_parse_coordinates(flags->centre, centre)) {
        return WFC_REFUSE(error, "--centre: \"%s\" is not X,Y or X,Y,Z", flags->centre);
    }
    return WFC_OK;
}

wfc_status wfc_check_track_output(const wfc_batch *batch, const char *path, wfc_error *error) {
    const wfc_link_rules links = batch->inputs->request.links;
    if (!links.loops && !links.single_loop) {
        return WFC_REFUSE(error, "--track needs --single-loop or --loops");
    }
    if (batch->flags->limit != WFC_NO_LIMIT) {
        return WFC_REFUSE(error, "--track needs a finished grid, and so no --limit");
    }
    wfc_point centre;
    wfc_track_options options;
    WFC_TRY(wfc_check_track_path(path, error));
    WFC_TRY(read_options(batch->flags, &centre, &options, error));
    return wfc_tracks_check(batch->task, &options, error);
}

wfc_status wfc_write_track_output(const wfc_batch *batch, const wfc_tile_id *tiles,
                                  const char *path, wfc_error *error) {
    wfc_point centre;
    wfc_track_options options;
    wfc_tracks *tracks = NULL;
    WFC_TRY(read_options(batch->flags, &centre, &options, error));
    WFC_TRY(wfc_tracks_create(batch->task, tiles, &options, &tracks, error));
    const wfc_status status = wfc_write_tracks(path, tracks, error);
    wfc_tracks_destroy(tracks);
    return status;
}
