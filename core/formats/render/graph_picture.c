/* The picture of a graph: a disc in its tile's colour for each node, and a line for each edge,
 * which is bold where it joins two links. A mesh of quads has each tile stretched over its quad
 * instead. */
#include "formats/render/sprites.h"
#include "formats/syntax/color.h"
#include "grid/topology.h"
#include "support/error.h"

#include <math.h>

enum {
    QUAD_SPRITE_SIDE = 64,
};

typedef struct canvas {
    wfc_staged_scene *stage;
    uint32_t side;
    double radius;      /* of a node */
    wfc_point *centres; /* in pixels */
    uint32_t *pixels;
} canvas;

/* The places, or else a ring, scaled to fit. Halves keep far-flung places finite. */
static void fit_places(const canvas *picture, const wfc_point *places, size_t count,
                       wfc_point *fitted) {
    double low[2] = {INFINITY, INFINITY};
    double high[2] = {-INFINITY, -INFINITY};
    for (size_t node = 0; node < count; node++) {
        const double angle = 2 * M_PI * (double)node / (double)count;
        const wfc_point place = places ? places[node] : (wfc_point){{sin(angle), -cos(angle)}};
        for (uint32_t axis = 0; axis < 2; axis++) {
            fitted[node].at[axis] = place.at[axis] / 2;
            low[axis] = fmin(low[axis], place.at[axis] / 2);
            high[axis] = fmax(high[axis], place.at[axis] / 2);
        }
    }
    const double extent = fmax(fmax(high[0] - low[0], high[1] - low[1]), 1e-300);
    const double room = picture->side - 4 * picture->radius - 4;
    for (size_t node = 0; node < count; node++) {
        for (uint32_t axis = 0; axis < 2; axis++) {
            double *at = &fitted[node].at[axis];
            const double share = (*at - low[axis] - (high[axis] - low[axis]) / 2) / extent;
            *at = picture->side / 2.0 + share * room;
        }
    }
}

/* The margin that fit_places leaves keeps every disc inside the picture. */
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

static void draw_edge(const canvas *picture, wfc_edge edge, wfc_face to_face) {
    wfc_staged_scene *stage = picture->stage;
    const wfc_tile_id first = wfc_stage_tile(stage, edge.from);
    const wfc_tile_id second = wfc_stage_tile(stage, edge.to);
    if (first == WFC_TILE_REMOVED || second == WFC_TILE_REMOVED) {
        return;
    }
    const bool joined = is_open(stage, first, edge.face) && is_open(stage, second, to_face);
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

static wfc_point between(wfc_point a, wfc_point b, double share) {
    return (wfc_point){
        {a.at[0] + share * (b.at[0] - a.at[0]), a.at[1] + share * (b.at[1] - a.at[1])}};
}

/* Steps of half a pixel leave no gap. */
static void draw_quad(const canvas *picture, const wfc_point corners[4], const uint32_t *sprite) {
    const uint32_t background = wfc_rgb(WFC_INK_BACKGROUND);
    double longest = 0;
    for (uint32_t i = 0; i < 4; i++) {
        const double *next = corners[(i + 1) % 4].at;
        longest = fmax(longest, hypot(next[0] - corners[i].at[0], next[1] - corners[i].at[1]));
    }
    const size_t steps = 2 * (size_t)longest + 2;
    for (size_t v = 0; v < steps; v++) {
        const wfc_point left = between(corners[0], corners[3], ((double)v + 0.5) / (double)steps);
        const wfc_point right = between(corners[1], corners[2], ((double)v + 0.5) / (double)steps);
        const uint32_t *row = sprite + v * QUAD_SPRITE_SIDE / steps * QUAD_SPRITE_SIDE;
        for (size_t u = 0; u < steps; u++) {
            const wfc_point at = between(left, right, ((double)u + 0.5) / (double)steps);
            picture->pixels[(size_t)at.at[0] + (size_t)at.at[1] * picture->side] =
                wfc_color_over(row[u * QUAD_SPRITE_SIDE / steps], background);
        }
    }
}

static void draw_outline(const canvas *picture, const wfc_point corners[4]) {
    for (uint32_t i = 0; i < 4; i++) {
        const wfc_point end = corners[(i + 1) % 4];
        const size_t steps =
            (size_t)fmax(fabs(end.at[0] - corners[i].at[0]), fabs(end.at[1] - corners[i].at[1])) +
            1;
        for (size_t step = 0; step < steps; step++) {
            const wfc_point at = between(corners[i], end, (double)step / (double)steps);
            uint32_t *pixel = &picture->pixels[(size_t)at.at[0] + (size_t)at.at[1] * picture->side];
            wfc_blend blend = {0};
            wfc_blend_add(&blend, *pixel, 11);
            wfc_blend_add(&blend, wfc_rgb(WFC_INK_EDGE), 1);
            *pixel = wfc_blend_color(&blend);
        }
    }
}

static void draw_marks(const canvas *picture, double radius) {
    const wfc_scene *scene = picture->stage->scene;
    for (size_t i = 0; i < scene->mark_count; i++) {
        if (scene->marks[i].cell < picture->stage->cell_count) {
            draw_disc(picture, picture->centres[scene->marks[i].cell], radius,
                      wfc_rgb(WFC_INK_MARK));
        }
    }
}

static void draw_mesh(const canvas *picture) {
    wfc_staged_scene *stage = picture->stage;
    wfc_sprites sprites = {.stage = stage,
                           .size = {QUAD_SPRITE_SIDE, QUAD_SPRITE_SIDE},
                           .unit = {QUAD_SPRITE_SIDE, QUAD_SPRITE_SIDE}};
    wfc_point *corners = wfc_pool_zeroed(&stage->pool, stage->cell_count, 4 * sizeof *corners);
    if (!corners || !wfc_sprites_start(&sprites)) {
        return;
    }
    fit_places(picture, stage->scene->graph->corners, 4 * stage->cell_count, corners);
    for (size_t node = 0; node < stage->cell_count; node++) {
        const wfc_point *own = corners + 4 * node;
        const uint32_t *sprite = wfc_sprite_of_cell(&sprites, node);
        picture->centres[node] =
            between(between(own[0], own[1], 0.5), between(own[2], own[3], 0.5), 0.5);
        if (sprite) {
            draw_quad(picture, own, sprite);
        }
    }
    for (size_t node = 0; node < stage->cell_count; node++) {
        draw_outline(picture, corners + 4 * node);
    }
    draw_marks(picture, picture->radius / 2);
}

static void draw_network(const canvas *picture) {
    const wfc_graph *graph = picture->stage->scene->graph;
    fit_places(picture, graph->places, picture->stage->cell_count, picture->centres);
    for (size_t i = 0; i < graph->grid.edge_count; i++) {
        draw_edge(picture, graph->grid.edges[i], wfc_to_face(&graph->grid, i));
    }
    draw_marks(picture, picture->radius * 1.7);
    for (size_t node = 0; node < picture->stage->cell_count; node++) {
        draw_node(picture, node);
    }
}

wfc_status wfc_write_graph_picture(wfc_staged_scene *stage) {
    const wfc_scene *scene = stage->scene;
    if (!scene->graph || scene->graph->grid.size[0] != stage->cell_count) {
        return WFC_REFUSE(stage->error, "%s: the picture needs the solution's graph", stage->path);
    }
    const double count = (double)stage->cell_count;
    const double side = fmin(fmax((scene->graph->corners ? 40 : 80) * sqrt(count), 400), 3072);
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
    (scene->graph->corners ? draw_mesh : draw_network)(&picture);
    if (stage->pool.failed) {
        return wfc_out_of_memory(stage->error);
    }
    const wfc_raster image = {.size = {picture.side, picture.side, 1}, .values = picture.pixels};
    return wfc_write_png(stage->path, &image, stage->error);
}
