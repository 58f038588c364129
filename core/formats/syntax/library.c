#include "formats/syntax/library.h"

#include "support/error.h"

#include <dlfcn.h>
#include <string.h>

wfc_status wfc_load_library(const char *file, const wfc_symbol *symbols, size_t count,
                            wfc_error *error) {
    void *library = dlopen(file, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    bool found = library != NULL;
    for (size_t i = 0; found && i < count; i++) {
        void *address = dlsym(library, symbols[i].name);
        memcpy(symbols[i].pointer, &address, sizeof address);
        found = address != NULL;
    }
    if (!found) {
        wfc_error_set(error, "this needs the library %s: %s", file, dlerror());
    }
    if (library) {
        dlclose(library);
    }
    return found ? WFC_OK : WFC_INVALID;
}
