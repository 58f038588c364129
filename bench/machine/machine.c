#include "machine/machine.h"

#include "cli/platform.h"
#include "support/array.h"
#include "support/origin.h"

#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>
#include <wfckit/files.h>
#include <wfckit/solver.h>

enum {
    LINE_SIZE = 256,
};

wfc_status wfc_scratch_open_embedded(wfc_scratch *scratch, wfc_pool *pool, wfc_error *error) {
    WFC_TRY(wfc_scratch_open(scratch, pool, error));
    for (const wfc_embedded_file *file = wfc_embedded_files; file->name != NULL; file++) {
        WFC_TRY(
            wfc_file_write(wfc_scratch_path(scratch, file->name), file->bytes, file->size, error));
    }
    return WFC_OK;
}

const char *wfc_own_path(wfc_pool *pool) {
    const wfc_platform_text path = wfc_program_path();
    return *path.text ? wfc_textf(pool, "%s", path.text) : "wfc-bench";
}

/* A virtual machine may give every generation one name, such as "AMD EPYC". */
const char *wfc_describe_processor(wfc_pool *pool, const char *root) {
    static const char *const keys[] = {"cpu family", "model", "stepping", "CPU implementer",
                                       "CPU part"};
    wfc_words numbers = {0};
    for (size_t i = 0; i < WFC_COUNT_OF(keys); i++) {
        const wfc_platform_text number = wfc_processor_field(root, keys[i]);
        if (*number.text != '\0') {
            wfc_words_add(pool, &numbers, wfc_textf(pool, "%s", number.text));
        }
    }
    const wfc_platform_text name = wfc_processor_field(root, "model name");
    return wfc_textf(pool, numbers.count > 0 ? "%s (%s)" : "%s", *name.text ? name.text : "CPU",
                     wfc_join(pool, numbers, "/"));
}

const char *wfc_describe_machine(wfc_pool *pool) {
    struct utsname system = {0};
    uname(&system);
    return wfc_textf(pool, "%s, %ld cores, %.0f GiB, %s %s", wfc_describe_processor(pool, ""),
                     sysconf(_SC_NPROCESSORS_ONLN), (double)wfc_memory_installed() / 0x1p30,
                     system.sysname, system.machine);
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

const char *wfc_describe_commit(const wfc_scratch *scratch) {
    const wfc_words command = WFC_WORDS("git", "--no-optional-locks", "describe", "--always",
                                        "--dirty", "--abbrev=12", "--exclude=*");
    if (wfc_spawn(scratch, command, "commit.txt", NULL, NULL) != WFC_OK) {
        return NULL;
    }
    const char *text =
        wfc_load_file(scratch->pool, wfc_scratch_path(scratch, "commit.txt"), NULL, NULL);
    return text ? wfc_textf(scratch->pool, "%.*s", (int)strcspn(text, "\n"), text) : NULL;
}
