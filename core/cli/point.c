#include "cli/point.h"

#include <math.h>
#include <stdlib.h>

bool wfc_parse_coordinates(const char *text, wfc_point *point) {
    *point = (wfc_point){{0}};
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        char *end = NULL;
        point->at[axis] = strtod(text, &end);
        if (end == text || !isfinite(point->at[axis])) {
            return false;
        }
        if (*end != ',') {
            return *end == '\0' && axis > 0;
        }
        text = end + 1;
    }
    return false;
}
