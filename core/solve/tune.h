#include <stdlib.h>
#define TUNE(name, value)                                                                          \
    (__extension__({                                                                               \
        static int64_t v_ = -1;                                                                    \
        if (v_ < 0) {                                                                              \
            const char *e_ = getenv("T_" #name);                                                   \
            v_ = e_ ? atoll(e_) : (value);                                                         \
        }                                                                                          \
        (uint32_t) v_;                                                                             \
    }))
