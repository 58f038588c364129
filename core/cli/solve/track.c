/* --track, --centre and --cell-size. */
#include "cli/point.h"
#include "cli/process.h"
#include "cli/solve/solve.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <wfckit/track_files.h>

/* The gnuplot command for a picture, or NULL for a format that the library writes. */
static const char *terminal_for(const char *path) {
    if (wfc_path_has_extension(path, ".png")) {
        return "set terminal pngcairo size 800,900";
    }
    return wfc_path_has_extension(path, ".svg") ? "set terminal svg size 800,900 background 'white'"
                                                : NULL;
}

static wfc_status run_gnuplot(FILE *script, FILE *picture, wfc_error *error) {
    char *const arguments[] = {(char[]){"gnuplot"}, (char[]){"--default-settings"}, NULL};
    if (fflush(script) != 0 || ferror(script) || fseek(script, 0, SEEK_SET) != 0) {
        return WFC_REFUSE(error, "cannot write gnuplot's script: %s", strerror(errno));
    }
    const wfc_launch launch = {fileno(script), fileno(picture), STDERR_FILENO, false};
    pid_t child = 0;
    if (wfc_process_start(arguments, launch, &child, error) != WFC_OK) {
        wfc_say(error, "; a .gp or a .json does without it");
        return WFC_INVALID;
    }
    return wfc_process_wait(child) == 0 ? WFC_OK : WFC_REFUSE(error, "gnuplot failed");
}

static wfc_status plot(const char *path, const wfc_tracks *tracks, wfc_error *error) {
    wfc_file_writer picture;
    WFC_TRY(wfc_file_begin(&picture, path, error));
    FILE *script = tmpfile();
    wfc_status status = WFC_OK;
    if (script == NULL) {
        status = WFC_REFUSE(error, "no temporary file for gnuplot: %s", strerror(errno));
    } else {
        fprintf(script, "%s\n", terminal_for(path));
        status = wfc_write_track_script(script, tracks, error);
        status = status == WFC_OK ? run_gnuplot(script, picture.stream, error) : status;
        fclose(script);
    }
    return wfc_file_finish(&picture, wfc_located(status, (wfc_origin){.file = path}, error), error);
}

static wfc_status read_options(const wfc_solve_flags *flags, wfc_point *centre,
                               wfc_track_options *options, wfc_error *error) {
    *options =
        (wfc_track_options){flags->cell_size, flags->centre ? centre : NULL, NULL, flags->network};
    if (flags->centre != NULL && !wfc_parse_coordinates(flags->centre, centre)) {
        return WFC_REFUSE(error, "--centre: \"%s\" is not X,Y or X,Y,Z", flags->centre);
    }
    return WFC_OK;
}

/* Loops must be asked of the one network, or else of all. */
static wfc_status check_loops(const wfc_task *task, const char *name, wfc_error *error) {
    const char *const *names = task->model->networks;
    uint32_t chosen = 0;
    if (name != NULL) {
        WFC_TRY(wfc_find_network(names, name, &chosen, error));
    }
    for (wfc_tile_id tile = 0; tile < task->model->entry_count; tile++) {
        for (uint32_t face = 0; face < WFC_MAX_FACES; face++) {
            const uint32_t network =
                name ? chosen : wfc_rules_tile(task->model->rules, tile)->networks[face];
            const wfc_link_rules links = wfc_link_rules_on(&task->problem, network);
            if (!links.loops && !links.single_loop) {
                return WFC_REFUSE(error, "--track needs --single-loop or --loops%s",
                                  names[0] || names[1] ? ", on each network or on that of --network"
                                                       : "");
            }
        }
    }
    return WFC_OK;
}

wfc_status wfc_check_track_output(const wfc_batch *batch, const char *path, wfc_error *error) {
    WFC_TRY(check_loops(batch->task, batch->flags->network, error));
    if (batch->flags->limit != WFC_NO_LIMIT) {
        return WFC_REFUSE(error, "--track needs a finished grid, and so no --limit");
    }
    wfc_point centre;
    wfc_track_options options;
    if (terminal_for(path) == NULL && wfc_check_track_path(path, NULL) != WFC_OK) {
        return WFC_REFUSE(error, "%s: a track is written as .json, .png, .svg or .gp", path);
    }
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
    const wfc_status status = (terminal_for(path) ? plot : wfc_write_tracks)(path, tracks, error);
    wfc_tracks_destroy(tracks);
    return status;
}
