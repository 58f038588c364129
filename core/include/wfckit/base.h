/* The version, statuses, errors and allocators: what every part of the library shares.
 *
 * The library has no global state and never prints or exits. An object may be read by many threads
 * at once, but a call that takes it as non-const needs it to itself. */
#ifndef WFCKIT_BASE_H
#define WFCKIT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Until 1.0, a new minor version may change the interface. CMakeLists.txt reads these. */
#define WFC_VERSION_MAJOR 0
#define WFC_VERSION_MINOR 1
#define WFC_VERSION_PATCH 0

/* Marks what a shared library exports. Define WFC_BUILD_DLL to compile one for Windows; a program
 * that uses it needs no definition. */
#if defined(_WIN32) && defined(WFC_BUILD_DLL)
#define WFC_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define WFC_API __attribute__((visibility("default")))
#else
#define WFC_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Of the library that is running, as "MAJOR.MINOR.PATCH". */
WFC_API const char *wfc_version(void);

typedef enum wfc_status {
    WFC_OK,            /* done; from a solver, solved */
    WFC_RUNNING,       /* the solver has more steps to take */
    WFC_UNSATISFIABLE, /* proved: no solution exists */
    WFC_GAVE_UP,       /* the budget is spent; a solution may still exist */
    WFC_INVALID,       /* bad input, or input past a limit */
    WFC_NO_MEMORY,
} wfc_status;

/* Such as "gave up". NULL past the last. */
WFC_API const char *wfc_status_name(wfc_status status);

enum {
    WFC_ERROR_SIZE = 1024,
};

/* Why a call failed, as one line for a person to read. Any `wfc_error *` argument may be NULL. */
typedef struct wfc_error {
    char message[WFC_ERROR_SIZE];
} wfc_error;

/* `resize` behaves as realloc does, and frees the block when `size` is 0. Any `wfc_allocator *`
 * argument may be NULL, for the C library's. Objects keep a copy of the struct. */
typedef struct wfc_allocator {
    void *(*resize)(void *context, void *block, size_t size);
    void *context;
} wfc_allocator;

/* The caller's threads, for one large grid. The library starts none of its own.
 *
 * `run` calls task(data, index, thread) once for each index below `count`, and returns when all
 * have. `thread` is below the count of threads, and no two calls that overlap have the same. Tasks
 * call the allocator, which must then be safe on all threads, but no hook and not `progress`. */
typedef void (*wfc_thread_task)(void *data, uint32_t index, uint32_t thread);

typedef struct wfc_threads {
    uint32_t count;
    void (*run)(void *context, wfc_thread_task task, void *data, uint32_t count);
    void *context;
} wfc_threads;

#ifdef __cplusplus
}
#endif

#endif
