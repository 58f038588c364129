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

/* As it is seen, and shaded, with its mesh's origin at the picture's. */
typedef struct triangle {
    wfc_point corners[3];
    uint32_t colors[2]; /* plain, and marked */
} triangle;

typedef struct triangle_list {
    triangle *items; /* NULL until a cell needs them */
    size_t count;
    wfc_point low; /* the box that holds them */
    wfc_point high;
} triangle_list;

typedef struct canvas {
    wfc_instances instances;
    triangle_list *triangles; /* by kind */
    double scale;             /* samples to a unit */
    double low[2];
    uint32_t size[2]; /* in samples */
    uint32_t *colors;
    float *depths; /* greater is nearer, and -INFINITY is nothing */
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

/* The number of samples whose centres lie before a coordinate. */
static uint32_t samples_before(double at, uint32_t limit) {
    return at <= 0 ? 0 : (at >= limit ? limit : (uint32_t)(at + 0.5));
}

static void fill_triangle(const canvas *picture, const wfc_point corners[3], wfc_point origin,
                          uint32_t color) {
    const double *a = corners[0].at;
    const double *b = corners[1].at;
    const double *c = corners[2].at;
    const double area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    uint32_t first[2];
    uint32_t end[2];
    for (uint32_t side = 0; side < 2; side++) {
        const double low = a[side] < b[side] ? a[side] : b[side];
        const double high = a[side] < b[side] ? b[side] : a[side];
        first[side] =
            samples_before(origin.at[side] + (c[side] < low ? c[side] : low), picture->size[side]);
        end[side] = samples_before(origin.at[side] + (c[side] > high ? c[side] : high),
                                   picture->size[side]);
    }
    const double inverse = area != 0 ? 1 / area : 0;
    for (uint32_t y = first[1]; area != 0 && y < end[1]; y++) {
        const double down = y + 0.5 - origin.at[1] - a[1];
        for (uint32_t x = first[0]; x < end[0]; x++) {
            const double right = x + 0.5 - origin.at[0] - a[0];
            const double u = (right * (c[1] - a[1]) - down * (c[0] - a[0])) * inverse;
            const double v = (down * (b[0] - a[0]) - right * (b[1] - a[1])) * inverse;
            const float depth =
                (float)(origin.at[2] + a[2] + u * (b[2] - a[2]) + v * (c[2] - a[2]));
            const size_t at = x + (size_t)y * picture->size[0];
            if (u >= -1e-9 && v >= -1e-9 && u + v <= 1 + 1e-9 && depth >= picture->depths[at]) {
                picture->colors[at] = color;
                picture->depths[at] = depth;
            }
        }
    }
}

static wfc_point project(const canvas *picture, const double place[WFC_AXES]) {
    wfc_point seen;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        seen.at[axis] = dot(VIEW[axis], place) * picture->scale;
    }
    return seen;
}

static triangle triangle_of(const canvas *picture, const wfc_instance *kind,
                            const wfc_surface *surface, const uint32_t corners[3]) {
    triangle made;
    for (uint32_t i = 0; i < 3; i++) {
        const float *at = surface->vertices[corners[i]].position;
        const double own[WFC_AXES] = {at[0], at[1], at[2]};
        made.corners[i] =
            project(picture, (double[]){dot(kind->turn[0], own), dot(kind->turn[1], own),
                                        dot(kind->turn[2], own)});
    }
    made.colors[0] = shade(surface, &surface->vertices[*corners], made.corners, false);
    made.colors[1] = shade(surface, &surface->vertices[*corners], made.corners, true);
    return made;
}

/* Voxels have a closed surface, so a face that looks away is hidden. */
static bool is_hidden(const canvas *picture, const wfc_instance *kind, const wfc_vertex *vertex) {
    const double normal[WFC_AXES] = {vertex->normal[0], vertex->normal[1], vertex->normal[2]};
    return picture->instances.stage->scene->document->art->solids == WFC_SOLIDS_VOXELS &&
           dot(VIEW[2], (double[]){dot(kind->turn[0], normal), dot(kind->turn[1], normal),
                                   dot(kind->turn[2], normal)}) < 0;
}

static triangle_list list_triangles(const canvas *picture, const wfc_instance *kind) {
    const wfc_mesh mesh = picture->instances.meshes[kind->mesh];
    triangle_list list = {.low = {{INFINITY, INFINITY, INFINITY}},
                          .high = {{-INFINITY, -INFINITY, -INFINITY}}};
    size_t capacity = 0;
    for (uint32_t s = 0; s < mesh.surface_count; s++) {
        const wfc_surface *surface = &mesh.surfaces[s];
        for (uint32_t i = 0; i < surface->corner_count; i += 3) {
            if (!is_hidden(picture, kind, &surface->vertices[surface->corners[i]]) &&
                wfc_pool_reserve(&picture->instances.stage->pool, &list.items, &capacity,
                                 list.count + 1, sizeof *list.items)) {
                list.items[list.count++] =
                    triangle_of(picture, kind, surface, surface->corners + i);
            }
        }
    }
    for (size_t i = 0; i < 3 * list.count; i++) {
        for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
            const double at = list.items[i / 3].corners[i % 3].at[axis];
            list.low.at[axis] = fmin(list.low.at[axis], at);
            list.high.at[axis] = fmax(list.high.at[axis], at);
        }
    }
    return list;
}

/* Whether something nearer is drawn already, wherever the triangles could show. */
static bool is_covered(const canvas *picture, const triangle_list *list, wfc_point origin) {
    const float nearest = (float)(origin.at[2] + list->high.at[2]);
    const uint32_t left = samples_before(origin.at[0] + list->low.at[0], picture->size[0]);
    const uint32_t right = samples_before(origin.at[0] + list->high.at[0], picture->size[0]);
    const uint32_t bottom = samples_before(origin.at[1] + list->high.at[1], picture->size[1]);
    uint32_t open = 0;
    for (uint32_t y = samples_before(origin.at[1] + list->low.at[1], picture->size[1]);
         y < bottom && open == 0; y++) {
        const float *depths = picture->depths + (size_t)y * picture->size[0];
        for (uint32_t x = left; x < right; x++) {
            open += depths[x] <= nearest;
        }
    }
    return open == 0;
}

static void draw_cell(const canvas *picture, size_t cell, bool marked) {
    const wfc_instances *instances = &picture->instances;
    const wfc_instance *kind = &instances->kinds[instances->values[cell]];
    triangle_list *list = &picture->triangles[instances->values[cell]];
    if (kind->mesh == WFC_NO_KEY) {
        return;
    }
    *list = list->items ? *list : list_triangles(picture, kind);
    double position[WFC_AXES];
    wfc_instance_position(instances, cell, position);
    wfc_point origin = project(picture, position);
    origin.at[0] -= picture->low[0] * picture->scale;
    origin.at[1] -= picture->low[1] * picture->scale;
    if (is_covered(picture, list, origin)) {
        return;
    }
    for (size_t i = 0; i < list->count; i++) {
        fill_triangle(picture, list->items[i].corners, origin, list->items[i].colors[marked]);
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

wfc_status wfc_write_solid_picture(wfc_staged_scene *stage) {
    const wfc_scene *scene = stage->scene;
    canvas picture = {0};
    WFC_TRY(wfc_find_instances(stage, true, &picture.instances));
    plan(&picture);
    const size_t area = (size_t)picture.size[0] * picture.size[1];
    picture.colors = wfc_pool_zeroed(&stage->pool, area, sizeof *picture.colors);
    picture.triangles =
        wfc_pool_zeroed(&stage->pool, picture.instances.kind_count, sizeof *picture.triangles);
    picture.depths = wfc_pool_array(&stage->pool, area, sizeof *picture.depths);
    if (!picture.colors || !picture.triangles || !picture.depths) {
        return wfc_out_of_memory(stage->error);
    }
    for (size_t i = 0; i < area; i++) {
        picture.depths[i] = -INFINITY;
    }
    /* From near to far, so that most cells of a deep grid are found to be covered. */
    for (size_t cell = stage->cell_count; cell-- > 0;) {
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
    return stage->pool.failed ? wfc_out_of_memory(stage->error)
                              : wfc_write_png(stage->path, &image, stage->error);
}
