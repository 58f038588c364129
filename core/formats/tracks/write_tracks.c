#include "formats/tracks/tracks.h"
#include "support/origin.h"

#include <locale.h>
#include <math.h>

#define NUMBER "%.15g"

enum {
    DECIMALS = 4, /* NUMBER turns to an exponent below 10^-4 */
    SCALE = 10000,
    SHORT_LIMIT = 1000000000,
    TEXT_SIZE = 32,
};

/* As NUMBER prints it. Most coordinates have few decimals, and printf takes 2,000 instructions over
 * each, which is more than solving its cell. */
static void write_number(FILE *stream, double number) {
    const double scaled = round(fabs(number) * SCALE);
    if (fabs(number) >= SHORT_LIMIT || scaled / SCALE != fabs(number)) {
        fprintf(stream, NUMBER, number);
        return;
    }
    char text[TEXT_SIZE];
    char *const end = text + sizeof text;
    char *start = end;
    uint64_t digits = (uint64_t)scaled;
    for (int place = -DECIMALS; place <= 0 || digits > 0; place++, digits /= 10) {
        if (place == 0 && start < end) {
            *--start = '.';
        }
        if (place >= 0 || start < end || digits % 10 != 0) {
            *--start = (char)('0' + digits % 10);
        }
    }
    if (number < 0) {
        *--start = '-';
    }
    fwrite(start, 1, (size_t)(end - start), stream);
}

static void write_point(FILE *stream, wfc_point point) {
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        fputs(axis == 0 ? "[" : ", ", stream);
        write_number(stream, point.at[axis]);
    }
    fputc(']', stream);
}

static void write_points(FILE *stream, const wfc_track *track) {
    fputs("\"points\": [", stream);
    for (uint32_t i = 0; track != NULL && i < track->point_count; i++) {
        fputs(i > 0 ? ",\n  " : "\n  ", stream);
        write_point(stream, track->points[i]);
    }
    fputs("]", stream);
}

static void write_piece(FILE *stream, const wfc_track_piece *piece, const uint32_t *size) {
    fprintf(stream, "{\"cell\": [%u, %u, %u], \"first\": %u, \"start\": " NUMBER,
            piece->cell % size[0], piece->cell / size[0] % size[1], piece->cell / size[0] / size[1],
            piece->first_point, piece->start);
    const bool steady = piece->timing_count <= 2;
    for (uint32_t i = 0; !steady && i < piece->timing_count; i++) {
        fprintf(stream, "%s[" NUMBER ", " NUMBER "]", i > 0 ? ", " : ", \"timing\": [",
                piece->timing[i].time, piece->timing[i].progress);
    }
    fputs(steady ? "}" : "]}", stream);
}

static void write_json(FILE *stream, const wfc_tracks *tracks) {
    const uint32_t *size = tracks->size;
    fprintf(stream,
            "{\"version\": %d, \"size\": [%u, %u, %u], \"cell_size\": " NUMBER ", \"origin\": ",
            WFC_TRACK_FORMAT, size[0], size[1], size[2], tracks->cell_size);
    write_point(stream, tracks->origin);
    fputs(",\n", stream);
    write_points(stream, tracks->count > 0 ? tracks->items : NULL);
    fputs(",\n\"tracks\": [", stream);
    for (uint32_t t = 0; t < tracks->count; t++) {
        const wfc_track *track = &tracks->items[t];
        fprintf(stream, "%s\n {\"length\": " NUMBER ",\n ", t > 0 ? "," : "", track->length);
        write_points(stream, track);
        fputs(",\n \"pieces\": [", stream);
        for (uint32_t i = 0; i < track->piece_count; i++) {
            fputs(i > 0 ? ",\n  " : "\n  ", stream);
            write_piece(stream, &track->pieces[i], size);
        }
        fputs("]}", stream);
    }
    fputs("]}\n", stream);
}

wfc_status wfc_check_track_path(const char *path, wfc_error *error) {
    if (wfc_path_has_extension(path, ".json") || wfc_path_has_extension(path, ".png") ||
        wfc_path_has_extension(path, ".svg") || wfc_path_has_extension(path, ".gp")) {
        return WFC_OK;
    }
    return WFC_REFUSE(error, "%s: a track is written as .json, .png, .svg or .gp", path);
}

static wfc_status write_as(const char *path, FILE *stream, const wfc_tracks *tracks,
                           wfc_error *error) {
    if (wfc_path_has_extension(path, ".json")) {
        write_json(stream, tracks);
        return WFC_OK;
    }
    if (tracks->count == 0 || tracks->items[0].playback == NULL) {
        return WFC_REFUSE(error, "there is no track to draw");
    }
    if (wfc_path_has_extension(path, ".gp")) {
        wfc_write_track_script(stream, tracks);
        return WFC_OK;
    }
    return wfc_plot_tracks(stream, tracks,
                           wfc_path_has_extension(path, ".png")
                               ? "set terminal pngcairo size 800,900"
                               : "set terminal svg size 800,900 background 'white'",
                           error);
}

wfc_status wfc_write_tracks(const char *path, const wfc_tracks *tracks, wfc_error *error) {
    wfc_file_writer file;
    WFC_TRY(wfc_check_track_path(path, error));
    WFC_TRY(wfc_file_begin(&file, path, error));
    /* The host program's locale may write a decimal comma. */
    locale_t plain = newlocale(LC_NUMERIC_MASK, "C", NULL);
    locale_t previous = uselocale(plain);
    const wfc_status status =
        plain ? write_as(path, file.stream, tracks, error) : wfc_out_of_memory(error);
    uselocale(previous);
    if (plain != NULL) {
        freelocale(plain);
    }
    if (status != WFC_OK) {
        wfc_file_abandon(&file);
        return wfc_located(status, (wfc_origin){.file = path}, error);
    }
    return wfc_file_commit(&file, error);
}
