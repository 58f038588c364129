#include "host/system.h"

#include <limits.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>
#include <wfckit/solver.h>

enum {
    LINE_SIZE = 256,
};

const char *wfc_own_path(wfc_pool *pool) {
    char path[PATH_MAX];
    const ssize_t length = readlink("/proc/self/exe", path, sizeof path);
    return length > 0 ? wfc_textf(pool, "%.*s", (int)length, path) : "wfc-bench";
}

static const char *processor_name(wfc_pool *pool) {
    const char *name = "unknown CPU";
    FILE *file = fopen("/proc/cpuinfo", "r");
    if (file == NULL) {
        return name;
    }
    char line[LINE_SIZE];
    char model[LINE_SIZE];
    while (fgets(line, sizeof line, file) != NULL) {
        if (sscanf(line, "model name : %255[^\n]", model) == 1) {
            name = wfc_textf(pool, "%s", model);
            break;
        }
    }
    fclose(file);
    return name;
}

const char *wfc_describe_machine(wfc_pool *pool) {
    struct utsname system = {0};
    uname(&system);
    const double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    return wfc_textf(pool, "%s, %ld cores, %.0f GiB, %s %s", processor_name(pool),
                     sysconf(_SC_NPROCESSORS_ONLN), memory / 0x1p30, system.sysname,
                     system.machine);
}

/* All that moves an instruction count, other than the source. */
const char *wfc_describe_toolchain(wfc_pool *pool) {
    char libc[LINE_SIZE] = "unknown libc";
#ifdef _CS_GNU_LIBC_VERSION
    confstr(_CS_GNU_LIBC_VERSION, libc, sizeof libc);
#endif
    wfc_simd widest = WFC_SIMD_OFF;
    for (wfc_simd simd = widest; wfc_setting_name(WFC_SETTING_SIMD, simd) != NULL; simd++) {
        widest = wfc_simd_available(simd) ? simd : widest;
    }
    return wfc_textf(pool, "%s, %s, simd %s", WFC_BUILD_DESCRIPTION, libc,
                     wfc_setting_name(WFC_SETTING_SIMD, widest));
}

const char *wfc_date_now(wfc_pool *pool) {
    const time_t now = time(NULL);
    struct tm parts;
    char *text = wfc_pool_zeroed(pool, LINE_SIZE, 1);
    strftime(text, LINE_SIZE, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    return text;
}
