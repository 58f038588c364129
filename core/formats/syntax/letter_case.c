#include "formats/syntax/letter_case.h"

#include "support/text.h"

#include <glob.h>
#include <string.h>
#include <unistd.h>

const char *wfc_path_pattern(wfc_pool *pool, const char *path) {
    char *pattern = wfc_pool_zeroed(pool, strlen(path) + 1, sizeof "[aA]");
    char *end = pattern;
    for (const char *at = path; pattern && *at != '\0'; at++) {
        const char lower = (char)(*at | ('a' - 'A'));
        if (lower >= 'a' && lower <= 'z') {
            end = stpcpy(end, (char[]){'[', lower, (char)(lower - ('a' - 'A')), ']', '\0'});
        } else {
            end = stpcpy(end, strchr("*?[\\", *at) ? "\\" : "");
            *end++ = *at;
        }
    }
    return pattern ? pattern : "";
}

const char *wfc_path_in_any_case(wfc_pool *pool, const char *path) {
    const char *pattern = access(path, F_OK) != 0 ? wfc_path_pattern(pool, path) : NULL;
    glob_t found = {0};
    const char *only = pattern && glob(pattern, 0, NULL, &found) == 0 && found.gl_pathc == 1
                           ? wfc_textf(pool, "%s", found.gl_pathv[0])
                           : NULL;
    globfree(&found);
    return only ? only : path;
}
