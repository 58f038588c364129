/* Text as a reader sees it, through libunistring. */
#ifndef WFC_FORMATS_UNICODE_H
#define WFC_FORMATS_UNICODE_H

#include "formats/syntax/reader.h"

/* Texts that differ only in case, width, unseen characters or how accents are composed fold to ones
 * that strcasecmp finds equal. NULL on failure. */
const char *wfc_fold_text(wfc_reader *reader, const char *text);

#endif
