/* A spin lock, open when zeroed. Atomics are optional in C11: without them WFC_CAN_LOCK is false,
 * and the caller must finish its writes before threads can share the data. */
#ifndef WFC_SUPPORT_LOCK_H
#define WFC_SUPPORT_LOCK_H

#include <stdbool.h>

#ifdef __STDC_NO_ATOMICS__

#define WFC_CAN_LOCK false
typedef bool wfc_lock;

static inline void wfc_lock_take(wfc_lock *lock) {
    (void)lock;
}

static inline void wfc_lock_release(wfc_lock *lock) {
    (void)lock;
}

#else

#include <stdatomic.h>

#define WFC_CAN_LOCK true
typedef atomic_flag wfc_lock;

static inline void wfc_lock_take(wfc_lock *lock) {
    while (atomic_flag_test_and_set(lock)) {
    }
}

static inline void wfc_lock_release(wfc_lock *lock) {
    atomic_flag_clear(lock);
}

#endif

#endif
