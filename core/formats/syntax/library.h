/* System libraries that few files need. Each is loaded when first wanted, so that no program pays
 * for it at start-up. */
#ifndef WFC_FORMATS_LIBRARY_H
#define WFC_FORMATS_LIBRARY_H

#include <wfckit/base.h>

typedef struct wfc_symbol {
    const char *name;
    void *pointer; /* the address of the function pointer to set */
} wfc_symbol;

/* A member of a struct of function pointers, with the name and the type of the library's own. */
#define WFC_FUNCTION(name) __typeof__ (&(name))(name)
#define WFC_SYMBOL(functions, name)                                                                \
    { #name, &(functions).name }

/* The library stays loaded. */
wfc_status wfc_load_library(const char *file, const wfc_symbol *symbols, size_t count,
                            wfc_error *error);

#endif
