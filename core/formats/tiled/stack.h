/* The name of a cell of a map, as a sample has it: the tiles that its layers hold. Each is a global
 * id, with h, v, d and r for its flags, and "+" separates the layers. On a staggered map "@1" ends
 * the name of a cell in a shifted row or column, and "@0" any other: so windows keep their shape.
 */
#ifndef WFC_FORMATS_STACK_H
#define WFC_FORMATS_STACK_H

#include "formats/tiled/map.h"

enum {
    WFC_STACK_NAME_SIZE = WFC_MAX_MAP_LAYERS * sizeof "268435455hvdr" + sizeof "@0",
};

typedef struct wfc_stack {
    uint32_t cells[WFC_MAX_MAP_LAYERS];
    bool shifted;
} wfc_stack;

void wfc_stack_name(const wfc_map *map, const wfc_stack *stack, char name[WFC_STACK_NAME_SIZE]);

/* Any other text gives empty layers. */
wfc_stack wfc_stack_named(const wfc_map *map, const char *name);

#endif
