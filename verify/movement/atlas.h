#ifndef WFC_VERIFY_ATLAS_H
#define WFC_VERIFY_ATLAS_H

#include "checks/neighbours.h"

#include <wfckit/verify_movement.h>

/* Link i of a cell has the number cell * most_links + i. */
struct wfc_atlas {
    wfc_pool pool;
    const wfc_checker *checker;
    const wfc_request *request;
    uint32_t cell_count;
    const wfc_piece **pieces; /* by cell; NULL where there is none */
    wfc_neighbour_lists neighbours;
    uint32_t *linked; /* the cells that have links */
    uint32_t linked_count;
    uint32_t *marks; /* by link; all 0 between checks */
    uint32_t *queue; /* room for every link */
};

/* For `return WFC_FAULT(fault, "why", ...)`, in a check that returns whether all is well. */
#define WFC_FAULT(fault, ...) (wfc_error_set((fault), __VA_ARGS__), false)

static inline bool wfc_atlas_is_open(const wfc_atlas *atlas, uint32_t cell, wfc_face face) {
    return atlas->pieces[cell] != NULL && wfc_has_face(atlas->pieces[cell]->open_faces, face);
}

/* The number of the link that has an open face. */
static inline uint32_t wfc_atlas_link(const wfc_atlas *atlas, uint32_t cell, wfc_face face) {
    return cell * atlas->checker->most_links + atlas->pieces[cell]->link_at[face];
}

#endif
