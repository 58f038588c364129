/* Where in the grid each tile tends to lie. Grids of every size are laid over one coarse map. */
#include "cli/evaluation.h"

#include "cli/reports.h"
#include "host/pictures.h"
#include "support/origin.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_PANELS = 256,
    PANELS_ACROSS = 6,
    BIN_PIXELS = 16,
    PANEL_WIDTH = 190,
    PANEL_HEIGHT = WFC_HEAT_SIDE * BIN_PIXELS + 56,
    MARGIN = 20,
    HEADING_HEIGHT = 44,
};

void wfc_name_heat_maps(wfc_ruleset_evaluation *evaluation, wfc_pool *pool) {
    evaluation->heat_names = (wfc_interner){.pool = pool};
    evaluation->heat_of =
        wfc_pool_array(pool, evaluation->model->entry_count, sizeof *evaluation->heat_of);
    for (uint32_t tile = 0; evaluation->heat_of != NULL && tile < evaluation->model->entry_count;
         tile++) {
        const char *name = evaluation->model->entries[tile].name;
        evaluation->heat_of[tile] = wfc_intern(&evaluation->heat_names, name, strlen(name));
    }
}

/* The cells that a bin covers along one axis: at least one, so that a small grid fills every bin.
 * The two ends of the axis are treated alike. */
static void span_of(uint32_t bin, uint32_t length, uint32_t span[2]) {
    span[0] = (uint32_t)((uint64_t)bin * length / WFC_HEAT_SIDE);
    span[1] = length - (uint32_t)((uint64_t)(WFC_HEAT_SIDE - 1 - bin) * length / WFC_HEAT_SIDE);
}

void wfc_add_heat(const wfc_ruleset_evaluation *evaluation, const wfc_grid *grid,
                  const wfc_tile_id *tiles, uint32_t *heat) {
    const uint32_t *size = grid->size;
    for (uint32_t bin = 0; bin < WFC_HEAT_BINS && grid->kind != WFC_GRID_GRAPH; bin++) {
        uint32_t xs[2];
        uint32_t ys[2];
        span_of(bin % WFC_HEAT_SIDE, size[0], xs);
        span_of(bin / WFC_HEAT_SIDE, size[1], ys);
        for (uint32_t i = 0; i < (ys[1] - ys[0]) * size[2]; i++) {
            const wfc_tile_id *row =
                tiles + (size_t)size[0] * (ys[0] + i / size[2] + size[1] * (i % size[2]));
            for (uint32_t x = xs[0]; x < xs[1]; x++) {
                if (row[x] < WFC_MAX_TILES) {
                    heat[evaluation->heat_of[row[x]] * WFC_HEAT_BINS + bin]++;
                }
            }
        }
    }
}

static void draw_panel(FILE *stream, size_t index, const char *name, const double *shares) {
    double least = 1;
    double most = 0;
    for (uint32_t bin = 0; bin < WFC_HEAT_BINS; bin++) {
        least = fmin(least, shares[bin]);
        most = fmax(most, shares[bin]);
    }
    fprintf(stream, "<svg x='%zu' y='%zu' width='%d' height='%d'><text y='14' font-weight='bold'>",
            MARGIN + index % PANELS_ACROSS * PANEL_WIDTH,
            HEADING_HEIGHT + index / PANELS_ACROSS * PANEL_HEIGHT, PANEL_WIDTH - MARGIN / 2,
            PANEL_HEIGHT);
    wfc_xml_write_text(stream, name);
    fprintf(stream, "</text><text y='30'>%.1f%% to %.1f%%</text>\n", 100 * least, 100 * most);
    for (uint32_t bin = 0; bin < WFC_HEAT_BINS; bin++) {
        fprintf(stream,
                "<rect x='%u' y='%u' width='%d' height='%d' fill='#0b4f8a' opacity='%.2f'/>",
                bin % WFC_HEAT_SIDE * BIN_PIXELS, 36 + bin / WFC_HEAT_SIDE * BIN_PIXELS, BIN_PIXELS,
                BIN_PIXELS, 0.04 + (most > 0 ? 0.96 * shares[bin] / most : 0));
    }
    fputs("</svg>\n", stream);
}

static wfc_status draw_heat(const wfc_fuzz_session *session, const double *shares, json_t *report,
                            wfc_error *error) {
    const wfc_interner *names = &session->evaluation->heat_names;
    const size_t panels = names->count < MOST_PANELS ? names->count : MOST_PANELS;
    wfc_path_text path;
    wfc_file_writer file;
    WFC_TRY(wfc_out_path(session, "heat.svg", &path, error));
    WFC_TRY(wfc_file_begin(&file, path.text, error));
    wfc_begin_svg(file.stream, PANELS_ACROSS * PANEL_WIDTH + MARGIN,
                  HEADING_HEIGHT + (panels + PANELS_ACROSS - 1) / PANELS_ACROSS * PANEL_HEIGHT, 13);
    fprintf(file.stream,
            "<text x='%d' y='26'>Each tile's share of the cells, across the grid, for %zu of %u "
            "tiles. White is none, and the darkest is that tile's most.</text>\n",
            MARGIN, panels, names->count);
    for (size_t i = 0; i < panels; i++) {
        draw_panel(file.stream, i, names->keys[i], shares + i * WFC_HEAT_BINS);
    }
    fputs("</svg>\n", file.stream);
    json_object_set_new(report, "heat_picture", wfc_json_text(path.text));
    return wfc_file_commit(&file, error);
}

wfc_status wfc_report_heat(const wfc_fuzz_session *session, wfc_pool *pool, json_t *report,
                           wfc_error *error) {
    const wfc_interner *names = &session->evaluation->heat_names;
    const size_t count = (size_t)names->count * WFC_HEAT_BINS;
    json_t *counts = json_object_get(json_object_get(session->totals, "counts"), "heat");
    if (json_object_size(counts) == 0) {
        return WFC_OK;
    }
    json_object_del(json_object_get(report, "counts"), "heat");
    double *shares = wfc_pool_zeroed(pool, count, sizeof *shares);
    double totals[WFC_HEAT_BINS] = {0};
    for (void *item = json_object_iter(counts); item; item = json_object_iter_next(counts, item)) {
        const size_t place = strtoul(json_object_iter_key(item), NULL, 10) % count;
        shares[place] = json_number_value(json_object_iter_value(item));
        totals[place % WFC_HEAT_BINS] += shares[place];
    }
    json_t *maps = json_object();
    for (size_t place = 0; place < count; place += WFC_HEAT_SIDE) {
        json_t *row = json_array();
        for (size_t i = place; i < place + WFC_HEAT_SIDE; i++) {
            shares[i] /= fmax(totals[i % WFC_HEAT_BINS], 1);
            json_array_append_new(row, json_real(shares[i]));
        }
        wfc_push(maps, names->keys[place / WFC_HEAT_BINS], row);
    }
    json_object_set_new(report, "heat", maps);
    return wfc_draws_pictures(session) ? draw_heat(session, shares, report, error) : WFC_OK;
}
