/* The picture of tiles that have meshes or voxels: a parallel projection from above the corner at
 * the greatest x and y, with a depth buffer and flat shading. It shows no textures. */
#include "formats/render/instances.h"
#include "formats/render/sketch.h"
#include "formats/syntax/color.h"
#include "support/origin.h"

#include <math.h>

enum {
    SIDE = 1536, /* of the picture's longer side, unless that makes a cell wider than MAX_CELL */
    MAX_CELL = 96,
    SAMPLES = 2, /* along each axis of a pixel */
};

/* Right, down and towards the viewer, in the meshes' space; and towards the light. */
static const double VIEW[WFC_AXES][WFC_AXES] = {
    {0.8, 0, -0.6}, {0.3, -0.866025, 0.4}, {0.519615, 0.5, 0.69282}};
static const double LIGHT[WFC_AXES] = {-0.36, -0.8, 0.48};
static const double AMBIENT = 0.3;

typedef struct canvas {
    wfc_instances instances;
    double scale; /* samples to a unit */
    double low[2];
    uint32_t size[2]; /* in samples */
    uint32_t *colors;
    float *depths;
} canvas;

static double dot(const double a[WFC_AXES], const double b[WFC_AXES]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* Frames the grid's box. */
static void plan(canvas *picture) {
    const wfc_scene *scene = picture->instances.stage->scene;
    const wfc_cell_box *box = &scene->document->art->box;
    double extent[2] = {0, 0};
    for (uint32_t side = 0; side < 2; side++) {
        for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
            const double span =
                VIEW[side][axis] * box->size[axis] * scene->output.size[wfc_other_axis(axis)];
            picture->low[side] +=
                VIEW[side][axis] * (box->centre[axis] - box->size[axis] / 2) + fmin(span, 0);
            extent[side] += fabs(span);
        }
    }
    const double scale = fmin(SIDE / fmax(extent[0], extent[1]), MAX_CELL / box->size[0]);
    picture->scale = scale * SAMPLES;
    for (uint32_t side = 0; side < 2; side++) {
        picture->size[side] = SAMPLES * (uint32_t)ceil(extent[side] * scale);
    }
}

static uint32_t shade(const wfc_surface *surface, const wfc_vertex *vertex,
                      const wfc_point corners[3], bool marked) {
    double normal[WFC_AXES];
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        const uint32_t u = (axis + 1) % WFC_AXES;
        const uint32_t v = (axis + 2) % WFC_AXES;
        normal[axis] =
            (corners[1].at[u] - corners[0].at[u]) * (corners[2].at[v] - corners[0].at[v]) -
            (corners[1].at[v] - corners[0].at[v]) * (corners[2].at[u] - corners[0].at[u]);
    }
    const double facing = dot(normal, LIGHT) / copysign(sqrt(dot(normal, normal)), normal[2]);
    const double light = AMBIENT + (1 - AMBIENT) * fmax(facing, 0);
    wfc_color color = {wfc_rgb(WFC_INK_MARK)};
    for (uint32_t channel = 0; channel < WFC_ALPHA; channel++) {
        const double own = marked ? color.channels[channel] / 255.0
                                  : surface->color[channel] * vertex->color[channel];
        color.channels[channel] = (uint8_t)lrint(255 * pow(fmin(own * light, 1), 1 / 2.2));
    }
    return color.bits;
}

static void fill_triangle(const canvas *picture, const wfc_point corners[3], uint32_t color) {
    const double *a = corners[0].at;
    const double *b = corners[1].at;
    const double *c = corners[2].at;
    const double area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    uint32_t first[2];
    uint32_t end[2];
    for (uint32_t side = 0; side < 2; side++) {
        const double limit = picture->size[side];
        first[side] = (uint32_t)fmin(fmax(round(fmin(a[side], fmin(b[side], c[side]))), 0), limit);
        end[side] = (uint32_t)fmin(fmax(round(fmax(a[side], fmax(b[side], c[side]))), 0), limit);
    }
    for (uint32_t y = first[1]; area != 0 && y < end[1]; y++) {
        for (uint32_t x = first[0]; x < end[0]; x++) {
            const double u =
                ((x + 0.5 - a[0]) * (c[1] - a[1]) - (y + 0.5 - a[1]) * (c[0] - a[0])) / area;
            const double v =
                ((y + 0.5 - a[1]) * (b[0] - a[0]) - (x + 0.5 - a[0]) * (b[1] - a[1])) / area;
            const float depth = (float)(a[2] + u * (b[2] - a[2]) + v * (c[2] - a[2]));
            const size_t at = x + (size_t)y * picture->size[0];
            if (u >= -1e-9 && v >= -1e-9 && u + v <= 1 + 1e-9 &&
                (picture->colors[at] == 0 || depth >= picture->depths[at])) {
                picture->colors[at] = color;
                picture->depths[at] = depth;
            }
        }
    }
}

static wfc_point project(const canvas *picture, const wfc_instance *kind,
                         const double position[WFC_AXES], const wfc_vertex *vertex) {
    const double own[WFC_AXES] = {vertex->position[0], vertex->position[1], vertex->position[2]};
    double placed[WFC_AXES];
    wfc_point seen;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        placed[axis] = dot(kind->turn[axis], own) + position[axis];
    }
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        seen.at[axis] =
            (dot(VIEW[axis], placed) - (axis < 2 ? picture->low[axis] : 0)) * picture->scale;
    }
    return seen;
}

static void draw_cell(const canvas *picture, size_t cell, bool marked) {
    const wfc_instances *instances = &picture->instances;
    const wfc_instance *kind = &instances->kinds[instances->values[cell]];
    const wfc_mesh mesh = kind->mesh == WFC_NO_KEY ? (wfc_mesh){0} : instances->meshes[kind->mesh];
    double position[WFC_AXES];
    wfc_instance_position(instances, cell, position);
    for (uint32_t s = 0; s < mesh.surface_count; s++) {
        const wfc_surface *surface = &mesh.surfaces[s];
        for (const uint32_t *corner = surface->corners;
             corner < surface->corners + surface->corner_count; corner += 3) {
            wfc_point corners[3];
            for (uint32_t i = 0; i < 3; i++) {
                corners[i] = project(picture, kind, position, &surface->vertices[corner[i]]);
            }
            fill_triangle(picture, corners,
                          shade(surface, &surface->vertices[*corner], corners, marked));
        }
    }
}

/* Averages the samples of each pixel, in place. */
static wfc_raster shrink(const canvas *picture) {
    const uint32_t width = picture->size[0] / SAMPLES;
    const uint32_t height = picture->size[1] / SAMPLES;
    for (size_t pixel = 0; pixel < (size_t)width * height; pixel++) {
        const uint32_t *samples =
            picture->colors + SAMPLES * (pixel % width + pixel / width * picture->size[0]);
        wfc_blend blend = {0};
        for (uint32_t i = 0; i < SAMPLES * SAMPLES; i++) {
            wfc_blend_add(&blend, samples[i % SAMPLES + i / SAMPLES * picture->size[0]], 1);
        }
        picture->colors[pixel] = wfc_blend_color(&blend);
    }
    return (wfc_raster){.size = {width, height, 1}, .values = picture->colors};
}

wfc_status wfc_write_solid_picture(wfc_stage *stage) {
    const wfc_scene *scene = stage->scene;
    canvas picture = {0};
    WFC_TRY(wfc_find_instances(stage, true, &picture.instances));
    plan(&picture);
    const size_t area = (size_t)picture.size[0] * picture.size[1];
    picture.colors = wfc_pool_zeroed(&stage->pool, area, sizeof *picture.colors);
    picture.depths = wfc_pool_array(&stage->pool, area, sizeof *picture.depths);
    for (size_t cell = 0; cell < stage->cell_count; cell++) {
        if (stage->pool.failed || wfc_scene_stopped(scene)) {
            return wfc_out_of_memory(stage->error);
        }
        draw_cell(&picture, cell, false);
    }
    for (size_t i = 0; i < scene->mark_count; i++) {
        if (scene->marks[i].cell < stage->cell_count) {
            draw_cell(&picture, scene->marks[i].cell, true);
        }
    }
    const wfc_raster image = shrink(&picture);
    return wfc_write_png(stage->path, &image, stage->error);
}
