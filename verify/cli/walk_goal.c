/* --walk FROM TO is the one option with two values. */
#include "cli/verify.h"
#include "support/array.h"

#include <ctype.h>
#include <string.h>

static bool names_graph(int argc, char *const *argv) {
    bool found = false;
    for (int i = 1; i < argc; i++) {
        found |= strcmp(argv[i], "--graph") == 0 ||
                 strncmp(argv[i], "--graph=", strlen("--graph=")) == 0;
    }
    return found;
}

static bool names_an_output(const char *word) {
    static const char *const EXTENSIONS[] = {".csv", ".txt", ".png", ".vox", ".tmx", ".tmj"};
    bool found = false;
    for (size_t i = 0; i < WFC_COUNT_OF(EXTENSIONS); i++) {
        found = found || wfc_path_has_extension(word, EXTENSIONS[i]);
    }
    return found;
}

/* Whether `word`, which follows --walk's value, is the walk's goal. A value that is a number is a
 * count of walks, and has no goal; but on a graph it is a node, if `word` looks like no path. */
static bool is_goal(const char *value, const char *word, bool on_graph) {
    uint64_t count = 0;
    const bool option = word[0] == '-' && !isdigit((unsigned char)word[1]);
    if (option || names_an_output(word)) {
        return false;
    }
    return !wfc_parse_number(value, &count) || (on_graph && !strpbrk(word, "./"));
}

const char *wfc_take_walk_goal(int *argc, char **argv) {
    for (int i = 1; i + 1 < *argc && strcmp(argv[i], "--") != 0; i++) {
        const bool joined = strncmp(argv[i], "--walk=", strlen("--walk=")) == 0;
        const int goal = i + (joined ? 1 : 2);
        if ((joined || strcmp(argv[i], "--walk") == 0) && goal < *argc &&
            is_goal(joined ? argv[i] + strlen("--walk=") : argv[i + 1], argv[goal],
                    names_graph(*argc, argv))) {
            const char *taken = argv[goal];
            memmove(argv + goal, argv + goal + 1, (size_t)(--*argc - goal + 1) * sizeof *argv);
            return taken;
        }
    }
    return NULL;
}
