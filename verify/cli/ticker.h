/* The progress line of wfc-verify. A thread of its own draws it, since one large file can spend
 * many seconds in a single call. It follows the first file that has not been reported yet. */
#ifndef WFC_VERIFY_CLI_TICKER_H
#define WFC_VERIFY_CLI_TICKER_H

#include <stddef.h>

typedef struct wfc_ticker wfc_ticker;

/* NULL if there is no terminal, or no thread to spare. The other calls then do nothing. */
wfc_ticker *wfc_ticker_start(const char *const *paths, size_t count);
void wfc_ticker_stop(wfc_ticker *ticker);

/* From any thread: what is being done to one of the paths, and the share of its work that is over.
 */
void wfc_ticker_note(wfc_ticker *ticker, const char *path, const char *activity, double done);

/* A file's report is printed between these two, while the line is off the screen. */
void wfc_ticker_hold(wfc_ticker *ticker);
void wfc_ticker_next(wfc_ticker *ticker);

#endif
