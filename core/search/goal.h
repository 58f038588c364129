/* A goal of the improvement loop: it picks blocks, and evaluates their solutions. */
#ifndef WFC_SEARCH_GOAL_H
#define WFC_SEARCH_GOAL_H

#include "search/block.h"

typedef enum wfc_goal_state {
    WFC_GOAL_BLOCK, /* it has gathered a block, and made a plan for it */
    WFC_GOAL_BUSY,  /* it has done some other work; ask again */
    WFC_GOAL_MET,
    WFC_GOAL_CUT_OFF,
    WFC_GOAL_IMPOSSIBLE,
} wfc_goal_state;

typedef enum wfc_block_fate {
    WFC_KEEP,
    WFC_REJECT, /* and look for another solution */
    WFC_DROP,
} wfc_block_fate;

typedef struct wfc_goal {
    void (*begin)(wfc_search *search);
    /* The state of the search's block says how the last one ended. */
    wfc_goal_state (*next)(wfc_search *search, wfc_block_plan *plan);
    /* NULL to keep the first solution. */
    wfc_block_fate (*evaluate)(wfc_search *search, wfc_changes changes);
} wfc_goal;

extern const wfc_goal wfc_goal_fill;        /* make the first pass, in districts */
extern const wfc_goal wfc_goal_join;        /* meet the constraints within each district */
extern const wfc_goal wfc_goal_repair;      /* get the first pass past a conflict */
extern const wfc_goal wfc_goal_complete;    /* fill the rest of the grid as one block */
extern const wfc_goal wfc_goal_constraints; /* meet them */
extern const wfc_goal wfc_goal_last_check; /* see whether they are met, when the budget has ended */
extern const wfc_goal wfc_goal_mix;        /* bring the tiles' shares to their target everywhere */
extern const wfc_goal wfc_goal_save;       /* make the grid the incumbent */
extern const wfc_goal wfc_goal_edit;       /* put a tile down, and change little else */

/* Whether the mix goal has anything to look at. */
bool wfc_mix_is_in_doubt(const wfc_search *search);

/* Whether the tiles are few enough for small maps to show their mix. */
bool wfc_has_few_tiles(const wfc_search *search);

/* Applies the best way found. If there is none, it gives up with this cause. */
wfc_status wfc_end_edit(wfc_search *search, wfc_cause cause);

typedef enum wfc_mix_outcome {
    WFC_MIX_GOOD,
    WFC_MIX_UNTRIED, /* a poor start: see whether another method gives a better, before working on
                        it */
    WFC_MIX_POOR,    /* the other methods have a try each */
    WFC_MIX_FLOODED, /* still mostly background: they have a further round */
} wfc_mix_outcome;

typedef struct wfc_repair_goal {
    uint32_t tries;
    uint32_t cutoffs;
    bool last_resort;
    uint64_t deadline; /* in waste */
    uint64_t charged;  /* the work up to which the first pass has been told of the waste */
} wfc_repair_goal;

typedef struct wfc_constraints_goal {
    enum {
        WFC_EVALUATING,
        WFC_PROPOSING,
        WFC_MOVING,
        WFC_VERIFYING
    } doing;
    uint32_t pass;   /* over all constraints */
    size_t turn;     /* of the constraint being met, in this pass */
    uint32_t idle;   /* rounds of moves that have brought it no nearer */
    uint32_t effort; /* rises with those, and with the passes */
    uint64_t least;  /* violation, in this turn */
    uint64_t least_total;
    wfc_move move;
    uint32_t tries; /* at the move */
    uint32_t failures;
    bool made; /* the last move */
    uint64_t began;
    uint64_t deadline; /* moves on with each improvement */
} wfc_constraints_goal;

typedef struct wfc_edit_goal {
    uint32_t cell;
    wfc_tile_id tile;
    uint32_t limit; /* of the radius */
    uint32_t radius;
    uint32_t tries; /* at this radius */
    bool last;      /* this radius is the widest */
    bool widened;   /* since there was a way */
    bool last_resort;
    uint64_t *tiles;
    wfc_change *best;
    size_t best_count; /* 0 until there is a way */
    size_t best_capacity;
    wfc_numbers changed;
} wfc_edit_goal;

typedef struct wfc_goals {
    wfc_evaluation evaluation;
    size_t evaluated; /* constraints, by wfc_evaluate_all */
    bool tried;       /* the whole grid as one block */
    double score;     /* of the mix, when that goal ended */
    wfc_mix_outcome outcome;
    bool start_chosen; /* for the mix, from among the methods' grids */
    bool mixed;        /* in this attempt, with the constraints met */
    wfc_repair_goal repair;
    wfc_constraints_goal constraints;
    wfc_edit_goal edit;
    struct wfc_mixer *mix;
} wfc_goals;

#endif
