/* Giving a CSV file the shape of a grid. */
#ifndef WFC_FORMATS_RASTERS_H
#define WFC_FORMATS_RASTERS_H

#include "formats/syntax/reader.h"

/* A name in every cell. If `layered`, blank rows part the layers; otherwise they are skipped, or
 * refused where they look like layers. */
bool wfc_parse_full_raster(wfc_reader *reader, bool layered, wfc_raster *raster);

/* A sample. Cells may be "", and so may names be that no cell has. Blank rows part the layers if
 * they cut the file into equal parts, and are otherwise skipped. */
bool wfc_parse_sample_raster(wfc_reader *reader, wfc_raster *raster);

/* Cells may be "". The size is the grid's, or the file's own if grid->size[0] is 0. */
bool wfc_parse_sparse_raster(wfc_reader *reader, const wfc_grid *grid, wfc_raster *raster);

/* Rows of a node and a name. Nodes that are left out are "", and an error if `full`. */
bool wfc_parse_node_raster(wfc_reader *reader, const wfc_request *request, bool full,
                           wfc_raster *raster);

#endif
