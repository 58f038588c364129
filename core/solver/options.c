/* The solver's settings and their names. */
#include "propagate/propagator.h"

#include "support/array.h"
#include "wave/order.h"

const char *wfc_setting_name(wfc_setting setting, uint32_t value) {
    static const char *const variants[] = {"fast", "textbook"};
    static const char *const lookaheads[] = {"auto", "full"};
    static const char *const recoveries[] = {"auto", "restart", "backtrack", "repair"};
    static const char *const levels[] = {"auto", "off", "sse2", "avx2", "neon"};
    switch (setting) {
    case WFC_SETTING_VARIANT:
        return value < WFC_COUNT_OF(variants) ? variants[value] : NULL;
    case WFC_SETTING_PROPAGATOR:
        return wfc_propagator_name(value);
    case WFC_SETTING_LOOKAHEAD:
        return value < WFC_COUNT_OF(lookaheads) ? lookaheads[value] : NULL;
    case WFC_SETTING_ORDER:
        return wfc_order_kind_of(value) ? wfc_order_kind_of(value)->name : NULL;
    case WFC_SETTING_RECOVERY:
        return value < WFC_COUNT_OF(recoveries) ? recoveries[value] : NULL;
    case WFC_SETTING_SIMD:
        return value < WFC_COUNT_OF(levels) ? levels[value] : NULL;
    }
    return NULL;
}

const char *wfc_phase_name(wfc_phase phase) {
    static const char *const names[WFC_PHASES] = {
        "first pass",      "repair",      "raster", "background",
        "complete search", "constraints", "mix",    "edit"};
    return (uint32_t)phase < WFC_PHASES ? names[phase] : NULL;
}

wfc_options wfc_default_options(void) {
    return (wfc_options){0};
}
