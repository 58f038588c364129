/* A survey of the user's rules. Its counts are in these groups:
 *
 *   "runs"            how they ended, and how their first attempts did
 *   "tiles"           cells, by tile id, in solved runs without random pins
 *   "holes"           first attempts, by the hole in which they ended: tile ids, face by face
 *   "unsolved sizes"  runs without random pins, by size
 */
#ifndef WFC_FUZZ_SURVEY_H
#define WFC_FUZZ_SURVEY_H

#include "cli/holes.h"
#include "cli/session.h"

#include <wfckit/verify.h>

typedef struct wfc_survey {
    wfc_inputs inputs;
    wfc_model *model;
    wfc_checker *checker;
    bool fixed_size;
} wfc_survey;

/* Tells the shards of one problem from those of another, wherever their files lie. */
uint64_t wfc_fingerprint(const wfc_problem *problem);

#endif
