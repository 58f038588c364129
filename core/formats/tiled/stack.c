#include "formats/tiled/stack.h"

#include <stdlib.h>
#include <string.h>

static const char FLAG_LETTERS[] = "hvdr"; /* from the top bit down */

void wfc_stack_name(const wfc_map *map, const wfc_stack *stack, char name[WFC_STACK_NAME_SIZE]) {
    for (uint32_t layer = 0; layer < map->layer_count; layer++) {
        name += sprintf(name, "%s%u", layer > 0 ? "+" : "", stack->cells[layer] & WFC_ID_BITS);
        for (uint32_t flag = 0; FLAG_LETTERS[flag] != '\0'; flag++) {
            if (stack->cells[layer] & WFC_FLIP_X >> flag) {
                *name++ = FLAG_LETTERS[flag];
            }
        }
    }
    *name = '\0';
    if (wfc_map_is_staggered(map)) {
        sprintf(name, "@%d", stack->shifted);
    }
}

wfc_stack wfc_stack_named(const wfc_map *map, const char *name) {
    wfc_stack stack = {0};
    for (uint32_t layer = 0; layer < map->layer_count; layer++) {
        char *end = NULL;
        stack.cells[layer] = (uint32_t)strtoul(name, &end, 10) & WFC_ID_BITS;
        for (; *end != '\0' && strchr(FLAG_LETTERS, *end); end++) {
            stack.cells[layer] |= WFC_FLIP_X >> (strchr(FLAG_LETTERS, *end) - FLAG_LETTERS);
        }
        name = end + (*end == '+');
    }
    stack.shifted = strcmp(name, "@1") == 0;
    return stack;
}
