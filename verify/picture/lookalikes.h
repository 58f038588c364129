/* Choosing among tiles that look alike, so that a right picture is never read as a wrong one. */
#ifndef WFC_VERIFY_LOOKALIKES_H
#define WFC_VERIFY_LOOKALIKES_H

#include "checks/demands.h"

/* `pieces` holds, for each cell, the first piece that looks right, as in wfc_board; `next_alike`
 * leads from a piece to the next with the same art, or to WFC_NO_PIECE. Returns what
 * wfc_gallery_read does. */
wfc_status wfc_settle_lookalikes(const wfc_demands *demands, const uint32_t *next_alike,
                                 wfc_pool *pool, uint32_t *pieces, wfc_error *error);

#endif
