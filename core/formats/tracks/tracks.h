/* What the files about tracks share. */
#ifndef WFC_FORMATS_TRACKS_H
#define WFC_FORMATS_TRACKS_H

#include <wfckit/track_files.h>

enum {
    WFC_TRACK_FORMAT = 1,
};

#endif
