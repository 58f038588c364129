#include "formats/syntax/write_json.h"
#include "formats/tracks/tracks.h"
#include "support/origin.h"

static void put_points(wfc_json_stream *out, const wfc_track *track) {
    fputs(",\n\"points\": [", out->stream);
    for (uint32_t i = 0; track != NULL && i < track->point_count; i++) {
        wfc_json_begin_item(out, i);
        wfc_json_put_numbers(out, "", track->points[i].at, WFC_AXES);
    }
    fputc(']', out->stream);
}

static void put_piece(wfc_json_stream *out, const wfc_track_piece *piece, const uint32_t *size) {
    const uint32_t at[WFC_AXES] = {piece->cell % size[0], piece->cell / size[0] % size[1],
                                   piece->cell / size[0] / size[1]};
    wfc_json_put_numbers(out, "{\"cell\": ", (double[]){at[0], at[1], at[2]}, WFC_AXES);
    wfc_json_put_number(out, ", \"first\": ", piece->first_point);
    wfc_json_put_number(out, ", \"start\": ", piece->start);
    const bool steady = piece->timing_count <= 2;
    for (uint32_t i = 0; !steady && i < piece->timing_count; i++) {
        wfc_json_put_numbers(out, i == 0 ? ", \"timing\": [" : ", ",
                             (double[]){piece->timing[i].time, piece->timing[i].progress}, 2);
    }
    fputs(steady ? "}" : "]}", out->stream);
}

static wfc_status write_json(FILE *stream, const wfc_tracks *tracks, wfc_error *error) {
    const uint32_t *size = tracks->size;
    wfc_json_stream out = {.stream = stream};
    wfc_json_put(&out, "{\"version\": ", json_integer(WFC_TRACK_FORMAT));
    wfc_json_put(&out,
                 ", \"size\": ", json_pack("[iii]", (int)size[0], (int)size[1], (int)size[2]));
    wfc_json_put(&out, ", \"cell_size\": ", json_real(tracks->cell_size));
    wfc_json_put(&out, ", \"origin\": ", wfc_json_numbers(tracks->origin.at, WFC_AXES));
    put_points(&out, tracks->count > 0 ? tracks->items : NULL);
    fputs(",\n\"tracks\": [", stream);
    for (uint32_t t = 0; t < tracks->count; t++) {
        const wfc_track *track = &tracks->items[t];
        wfc_json_put(&out,
                     t > 0 ? ",\n{\"length\": " : "\n{\"length\": ", json_real(track->length));
        put_points(&out, track);
        fputs(",\n\"pieces\": [", stream);
        for (uint32_t i = 0; i < track->piece_count; i++) {
            wfc_json_begin_item(&out, i);
            put_piece(&out, &track->pieces[i], size);
        }
        fputs("]}", stream);
    }
    fputs("]}\n", stream);
    return out.failed ? wfc_out_of_memory(error) : WFC_OK;
}

wfc_status wfc_check_track_path(const char *path, wfc_error *error) {
    if (wfc_path_has_extension(path, ".json") || wfc_path_has_extension(path, ".gp")) {
        return WFC_OK;
    }
    return WFC_REFUSE(error,
                      "%s: a track is written as .json or .gp; gnuplot draws a .gp, and wfc-solve "
                      "runs it for a .png or .svg",
                      path);
}

wfc_status wfc_write_tracks(const char *path, const wfc_tracks *tracks, wfc_error *error) {
    wfc_file_writer file;
    WFC_TRY(wfc_check_track_path(path, error));
    WFC_TRY(wfc_file_begin(&file, path, error));
    const wfc_status status = wfc_path_has_extension(path, ".json")
                                  ? write_json(file.stream, tracks, error)
                                  : wfc_write_track_script(file.stream, tracks, error);
    return wfc_file_finish(&file, wfc_located(status, (wfc_origin){.file = path}, error), error);
}
