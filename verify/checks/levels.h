/* What the checks of level demands share with the oracle. */
#ifndef WFC_VERIFY_LEVELS_H
#define WFC_VERIFY_LEVELS_H

#include "checks/board.h"
#include "checks/neighbours.h"

/* Lists in `queue` the cells that hold chosen pieces and are joined to `start`, and sets their
 * `regions` to it. Cells that are in no region yet have WFC_NO_CELL. Returns how many. */
uint32_t wfc_flood_region(const wfc_neighbour_lists *lists, const uint32_t *pieces,
                          const bool *chosen, uint32_t start, uint32_t *regions, uint32_t *queue);

/* routes.c: checks the level demand with this index. If the fault is a route that should not be
 * there, the violation has both its ends, and its cells are marked. */
void wfc_check_join(const wfc_board *board, size_t index);
void wfc_check_route(const wfc_board *board, const wfc_neighbour_lists *lists, size_t index);

#endif
