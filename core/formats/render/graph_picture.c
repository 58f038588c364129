/* The picture of a graph: a disc in its tile's colour for each node, and a line for each edge,
 * which is bold where it joins two links. */
#include "formats/render/sketch.h"
#include "formats/syntax/color.h"
#include "support/error.h"

#include <math.h>

typedef struct canvas {
    wfc_staged_scene *stage;
    uint32_t side;
    double radius;      /* of a node */
    wfc_point *centres; /* in pixels */
    uint32_t *pixels;
} canvas;

/* The graph's own places, or a ring, scaled to fit. Halves keep far-flung places finite. */
static void place_nodes(canvas *picture) {
    const wfc_point *places = picture->stage->scene->graph->places;
    const size_t count = picture->stage->cell_count;
    double low[2] = {INFINITY, INFINITY};
    double high[2] = {-INFINITY, -INFINITY};
    for (size_t node = 0; node < count; node++) {
        const double angle = 2 * M_PI * (double)node / (double)count;
        const wfc_point place = places ? places[node] : (wfc_point){{sin(angle), -cos(angle)}};
        for (uint32_t axis = 0; axis < 2; axis++) {
            picture->centres[node].at[axis] = place.at[axis] / 2;
            low[axis] = fmin(low[axis], place.at[axis] / 2);
            high[axis] = fmax(high[axis], place.at[axis] / 2);
        }
    }
    const double extent = fmax(fmax(high[0] - low[0], high[1] - low[1]), 1e-300);
    const double room = picture->side - 4 * picture->radius - 4;
    for (size_t node = 0; node < count; node++) {
        for (uint32_t axis = 0; axis < 2; axis++) {
            double *at = &picture->centres[node].at[axis];
            const double share = (*at - low[axis] - (high[axis] - low[axis]) / 2) / extent;
            *at = picture->side / 2.0 + share * room;
        }
    }
}

/* The margin that place_nodes leaves keeps every disc inside the picture. */
static void draw_disc(const canvas *picture, wfc_point centre, double radius, uint32_t color) {
    for (size_t y = (size_t)(centre.at[1] - radius); (double)y <= centre.at[1] + radius; y++) {
        for (size_t x = (size_t)(centre.at[0] - radius); (double)x <= centre.at[0] + radius; x++) {
            const double dx = (double)x + 0.5 - centre.at[0];
            const double dy = (double)y + 0.5 - centre.at[1];
            if (dx * dx + dy * dy <= radius * radius) {
                picture->pixels[x + y * picture->side] = color;
            }
        }
    }
}

static bool is_open(const wfc_staged_scene *stage, wfc_tile_id tile, uint32_t face) {
    uint32_t open = 0;
    for (uint32_t link = 0; tile < WFC_MAX_TILES && link < WFC_MAX_FACES; link++) {
        open |= stage->model->entries[tile].shape.links[link];
    }
    return open >> face & 1;
}

static void draw_edge(const canvas *picture, wfc_edge edge) {
    wfc_staged_scene *stage = picture->stage;
    const wfc_tile_id first = wfc_stage_tile(stage, edge.from);
    const wfc_tile_id second = wfc_stage_tile(stage, edge.to);
    if (first == WFC_TILE_REMOVED || second == WFC_TILE_REMOVED) {
        return;
    }
    const bool joined = is_open(stage, first, edge.face) && is_open(stage, second, edge.face ^ 1U);
    const double radius = joined ? 0.75 + picture->radius / 5 : 0.75;
    const uint32_t color =
        joined ? wfc_link_color(picture->stage, &stage->model->entries[first].shape, edge.face)
               : wfc_rgb(WFC_INK_UNDECIDED);
    const double *from = picture->centres[edge.from].at;
    const double *to = picture->centres[edge.to].at;
    const uint32_t steps = (uint32_t)hypot(to[0] - from[0], to[1] - from[1]) + 1;
    for (uint32_t step = 0; step < steps; step++) {
        const double t = (double)step / steps;
        const wfc_point at = {{from[0] + t * (to[0] - from[0]), from[1] + t * (to[1] - from[1])}};
        draw_disc(picture, at, radius, color);
    }
}

static void draw_node(const canvas *picture, size_t node) {
    const wfc_staged_scene *stage = picture->stage;
    const wfc_tile_id tile = wfc_stage_tile(stage, node);
    if (tile == WFC_TILE_REMOVED) {
        return;
    }
    const uint32_t color = tile == WFC_TILE_UNDECIDED
                               ? wfc_rgb(WFC_INK_UNDECIDED)
                               : wfc_stage_tile_color(stage, stage->model->entries[tile].tile);
    draw_disc(picture, picture->centres[node], picture->radius * 1.15, wfc_rgb(WFC_INK_ROAD));
    draw_disc(picture, picture->centres[node], picture->radius,
              wfc_color_over(color, wfc_rgb(WFC_INK_BACKGROUND)));
}

wfc_status wfc_write_graph_picture(wfc_staged_scene *stage) {
    const wfc_scene *scene = stage->scene;
    if (!scene->graph || scene->graph->grid.size[0] != stage->cell_count) {
        return WFC_REFUSE(stage->error, "%s: the picture needs the solution's graph", stage->path);
    }
    const double count = (double)stage->cell_count;
    const double side = fmin(fmax(80 * sqrt(count), 400), 3072);
    const double spacing = scene->graph->places ? side / sqrt(count) : 2.8 * side / count;
    canvas picture = {stage, (uint32_t)side, fmin(fmax(spacing / 4, 1.5), 16), NULL, NULL};
    const size_t area = (size_t)picture.side * picture.side;
    picture.centres = wfc_pool_zeroed(&stage->pool, stage->cell_count, sizeof *picture.centres);
    picture.pixels = wfc_pool_array(&stage->pool, area, sizeof *picture.pixels);
    if (stage->pool.failed) {
        return wfc_out_of_memory(stage->error);
    }
    const uint32_t background = wfc_rgb(WFC_INK_BACKGROUND);
    for (size_t pixel = 0; pixel < area; pixel++) {
        picture.pixels[pixel] = background;
    }
    place_nodes(&picture);
    for (size_t i = 0; i < scene->graph->grid.edge_count; i++) {
        draw_edge(&picture, scene->graph->grid.edges[i]);
    }
    for (size_t i = 0; i < scene->mark_count; i++) {
        if (scene->marks[i].cell < stage->cell_count) {
            draw_disc(&picture, picture.centres[scene->marks[i].cell], picture.radius * 1.7,
                      wfc_rgb(WFC_INK_MARK));
        }
    }
    for (size_t node = 0; node < stage->cell_count; node++) {
        draw_node(&picture, node);
    }
    const wfc_raster image = {.size = {picture.side, picture.side, 1}, .values = picture.pixels};
    return wfc_write_png(stage->path, &image, stage->error);
}
