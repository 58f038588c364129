/* A scene made ready for the writers that need to know which tile each name is. */
#ifndef WFC_FORMATS_STAGE_H
#define WFC_FORMATS_STAGE_H

#include "formats/grids/write_text.h"
#include "formats/rulesets/document.h"
#include "formats/tiled/stack.h"

typedef struct wfc_staged_scene {
    const wfc_scene *scene;
    const char *path;
    wfc_error *error;
    wfc_pool pool;
    wfc_grid_kind kind;
    size_t cell_count;
    bool flat;              /* cells are plain colours, not tiles */
    bool pixels;            /* flat, and they have no names */
    const wfc_model *model; /* NULL if flat, unless the scene has a task */
    wfc_model *own_model;
    wfc_tile_id *tiles;   /* unless flat: by the output's name */
    uint32_t *colors;     /* if flat, with names: by the output's name */
    wfc_tile_id *options; /* room for wfc_solver_options, if the scene has a solver */
    double *shares;       /* with `options`, by tile: how much it counts in a blend */
    bool linked;          /* whether any tile has a link */
    wfc_interner labels;  /* numbered for their default colours */
} wfc_staged_scene;

/* Close the stage even if this fails. */
wfc_status wfc_stage_open(wfc_staged_scene *stage, const char *path, const wfc_scene *scene,
                          wfc_error *error);
void wfc_stage_close(wfc_staged_scene *stage);

static inline wfc_tile_id wfc_stage_tile(const wfc_staged_scene *stage, size_t cell) {
    return stage->tiles[stage->scene->output.values[cell]];
}

/* The colour of each cell of a flat scene, with undecided ones blended. NULL if memory ran out. */
const uint32_t *wfc_stage_flat_colors(wfc_staged_scene *stage);

/* The colour that a tile or a label was given, or else one for its name. */
uint32_t wfc_stage_tile_color(const wfc_staged_scene *stage, const wfc_tile *tile);
uint32_t wfc_stage_label_color(wfc_staged_scene *stage, const char *label);

/* What each of the output's names puts on the layers of the document's map. NULL if memory ran
 * out. */
const wfc_stack *wfc_stage_stacks(wfc_staged_scene *stage);

/* Whether the first row or column of the output is one that a staggered map shifts. */
bool wfc_stage_first_shifted(const wfc_staged_scene *stage, const wfc_stack *stacks);

/* These three need only the stage's scene, path, error, kind, `flat` and `pixels`. */
wfc_status wfc_picture_fits(wfc_staged_scene *stage);
wfc_status wfc_map_picture_fits(wfc_staged_scene *stage);
wfc_status wfc_vox_fits(const wfc_staged_scene *stage);

/* Refuses a picture of this many pixels. */
wfc_status wfc_admit_picture(const wfc_staged_scene *stage, const uint64_t size[2]);

wfc_status wfc_write_picture(wfc_staged_scene *stage);
wfc_status wfc_write_map_picture(wfc_staged_scene *stage);
wfc_status wfc_write_graph_picture(wfc_staged_scene *stage);
wfc_status wfc_write_vox(wfc_staged_scene *stage);
wfc_status wfc_write_tmx(wfc_staged_scene *stage);

#endif
