/* A large lattice is worked on in districts: boxes that are copied to a small search of their own,
 * worked on there with their rim held fixed, and copied back. A small search stays in the cache,
 * and districts that do not touch run on different threads.
 *
 * Districts come in turns, and all of one turn are independent. Where they lie, their turns and
 * their seeds never depend on the threads, and so neither does the output.
 *
 *   district_layout.c  where they lie, and in which turn
 *   district_copy.c    copying one in and out
 *   districts.c        running them */
#ifndef WFC_SEARCH_DISTRICTS_H
#define WFC_SEARCH_DISTRICTS_H

#include "search/block.h"
#include "wave/sweep.h"

typedef struct wfc_district_layout {
    wfc_grid grid;
    wfc_grid room; /* holds any district */
    bool filling;
    wfc_course course;        /* of a fill */
    uint32_t cuts[WFC_AXES];  /* the grid is so many districts long */
    uint32_t grain[WFC_AXES]; /* cuts and shifts are multiples of it */
    uint32_t shift[WFC_AXES];
    uint32_t fill_overlap;
    uint32_t overlap;
    uint32_t margin; /* solved ahead of a fill and thrown away, so that what is kept can go on */
} wfc_district_layout;

typedef struct wfc_district {
    wfc_box box;  /* it may wrap */
    uint32_t rim; /* a bit for each face beyond which the grid goes on */
    uint32_t turn;
    uint64_t seed;

    /* What came of it. */
    bool done;
    bool starved;
    bool busy;
    uint32_t decided;
    uint32_t phases;
    uint32_t lookahead;
    uint64_t wasted;
    double gain;
    wfc_counters counters;
} wfc_district;

/* Districts have about `side` cells a side in two dimensions, and as many cells in three. With a
 * `grain` for each axis they can be shifted, and without they can fill. A grain is even, which
 * keeps the parity of a hex grid's rows. */
wfc_district_layout wfc_lay_out(const wfc_grid *grid, uint32_t side, const uint32_t *grain,
                                uint32_t halvings);
/* Districts that fill a grid follow a course, and overlap so that they can mend a seam. With NULL
 * they run at once on a full grid, and neighbours share only their rim. */
void wfc_order_layout(wfc_district_layout *layout, const wfc_course *fill);
/* Moves the cuts of a layout that runs at once, so that they leave no trace. */
void wfc_shift_layout(wfc_district_layout *layout, wfc_random *random);
uint32_t wfc_district_count(const wfc_district_layout *layout);
/* Its place in the list of a layout that runs at once. */
uint32_t wfc_middle_district(const wfc_district_layout *layout);
/* Adds the cells that lie near a cut of a layout that is not shifted. */
void wfc_mark_seams(const wfc_district_layout *layout, uint64_t *cells);
/* By turn. */
void wfc_list_districts(const wfc_district_layout *layout, wfc_district *districts);

/* Makes `part` the district, as it stands in the whole grid. */
void wfc_copy_district_in(wfc_search *part, const wfc_district *district);
/* `part` is full. Returns how many cells of `whole` it has newly decided, but does not count them
 * there, nor propagate from them. */
uint32_t wfc_copy_district_out(const wfc_search *part, wfc_search *whole,
                               const wfc_district *district, uint32_t margin);

/* What is to be done in each district. These run on any thread, and must only read `whole`. */
typedef struct wfc_district_job {
    uint32_t tries;
    bool (*is_wanted)(const wfc_search *whole, const wfc_district *district); /* may be NULL */
    wfc_status (*begin)(wfc_search *part, uint32_t failures);
    void (*report)(const wfc_search *part, wfc_district *district); /* may be NULL */
} wfc_district_job;

/* A small search for each thread, all with the same room. */
typedef struct wfc_crew {
    wfc_district_layout layout;
    wfc_problem problem;
    wfc_search **parts; /* NULL if the grid is not worked on in districts */
} wfc_crew;

typedef struct wfc_districts {
    uint32_t halvings; /* of every length; 0 but in tests */
    wfc_crew small;    /* with the problem's constraints */
    wfc_crew large;    /* with room for the mix's largest blocks */
    const wfc_crew *crew;
    const wfc_district_job *job;
    wfc_district *items;
    size_t capacity;
    uint32_t count;
    uint32_t turn_begin; /* districts, like the next two */
    uint32_t turn_end;
    uint32_t next;
    uint32_t failures;    /* of the district that is being stepped through */
    wfc_search *stepping; /* the search that is at it, or NULL */
    /* Faces of the grid that links may cross. A district cannot tell what a new way out would cost,
     * so it treats them as its rim. */
    uint32_t open_faces;
    uint64_t *seams; /* a set of cells; NULL until it is needed */
    uint64_t budget; /* for each in this turn */
} wfc_districts;

/* Makes the small crew, if the problem is large and suits it. Failure shows in the pool. */
void wfc_districts_init(wfc_search *search, const wfc_problem *problem);
void wfc_districts_release(wfc_search *search);
/* NULL without memory. */
wfc_crew *wfc_large_crew(wfc_search *search, const uint32_t grain[WFC_AXES]);

/* Districts know nothing of placed tiles, and leave no trail for a snapshot. */
bool wfc_may_use_districts(const wfc_search *search);

void wfc_districts_begin(wfc_search *search, const wfc_crew *crew, const wfc_district_job *job);

/* Does some of the present turn. If that ends it, these are its districts, whose work has been
 * counted; else there are none. */
typedef struct wfc_turn {
    const wfc_district *districts;
    uint32_t count;
} wfc_turn;

wfc_turn wfc_districts_advance(wfc_search *search);
bool wfc_districts_ended(const wfc_search *search);

#endif
