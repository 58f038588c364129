/* The search's tuning numbers, each with its reason. Work is in the units of wfc_counters; "for
 * each word" means for each 64-bit word of a domain. A change to any of them changes outputs. */
#ifndef WFC_SUPPORT_TUNING_H
#define WFC_SUPPORT_TUNING_H

/* Steps. */
enum {
    WFC_STEP_WORK = 1 << 13,   /* under a millisecond, so that a game can fit steps to a frame */
    WFC_POLL_WORK = 1 << 19,   /* between calls of `progress`: a few milliseconds */
    WFC_CLEAR_WORDS = 1 << 18, /* copied from the first wave in a step */
};

/* The first pass. */
enum {
    WFC_PATCH_CELLS = 128 * 128, /* a patch stays in the cache */
    WFC_RASTER_SIDE = 8,    /* too narrow to wall in a hole, yet wide enough for entropy to lead */
    WFC_FEWEST_RECENT = 64, /* choices on record: enough for the longest rewind */
    WFC_MOST_RECENT = 256,  /* so that the trail is seldom moved */
    WFC_QUEUE_HISTORY = WFC_PATCH_CELLS, /* revisions that can be taken back with no trail */
    WFC_REWINDS = 6,            /* conflicts in a row that take choices back; the last, 64 */
    WFC_CORRIDOR_WIDTH = 5,     /* room for a few lines to run along it */
    WFC_OPEN_RUN = 8,           /* undecided cells in a row: more than most holes have */
    WFC_LONGEST_CORRIDOR = 256, /* across a patch, and beyond */
    WFC_FIRST_WINDOW = 12,      /* cells erased: a conflict and two layers round it */

    /* Lookahead, in tiles. A cell with more left seldom bans anything. */
    WFC_FIRST_LOOKAHEAD = 11,
    WFC_SETTLED_LOOKAHEAD = 16,   /* conflicts raise it this far for good */
    WFC_LOOKAHEAD_STEP = 4,       /* more for each conflict in a row, and each new attempt */
    WFC_MOST_LOOKAHEAD_STEPS = 6, /* beyond that, the fault lies elsewhere */
    WFC_CLEAR_OF_TROUBLE = 32,    /* cells decided since a conflict, before it falls again */
    WFC_BLOCK_LOOKAHEAD = 64,     /* in a block of a full grid, whose rim bans far into it */

    /* A method is given up when its waste passes a multiple of its useful work plus a grace.
     * Patches that struggle draw rays, and so get little. The others are what is left to try. */
    WFC_PATCH_WASTE = 1,
    WFC_RASTER_WASTE = 8,
    WFC_BACKGROUND_WASTE = 10,
    WFC_PATCH_GRACE = 4000, /* for each word, like the next two */
    WFC_RASTER_GRACE = 8000,
    WFC_BACKGROUND_GRACE = 64000,
    WFC_STRUGGLE = 2, /* waste of over a half of the useful work casts doubt on the look */
    WFC_BORDER_STRUGGLE = 16,
    /* For each word and 3 more: till then, a restart is the cheapest cure. */
    WFC_EARLY_WORK = 100000,
    WFC_PATIENT_CELLS = 256 * 256, /* work in search of a better start grows no further */
    /* For each cell, up to the above: a raster is the best start for many tiles. */
    WFC_RASTER_WORK = 2000,
    WFC_BACKGROUND_WORK = 5000, /* likewise: several tries, as only the complete search is left */
    /* For every cell of a grid of WFC_PATIENT_CELLS or more, once a raster has got half way. More
     * rasters fail there, and blocks cannot enrich so much background. */
    WFC_HOPEFUL_WORK = 4000,
    /* Work by rows before columns get as much: most pictures are layered, and suit rows. */
    WFC_HEAD_START = 800 * WFC_PATCH_CELLS,
    WFC_ASSUMING_ROUNDS = 3, /* then the complete search drops assumptions that it cannot refute */
    WFC_MOST_DOUBLINGS = 20, /* of cutoffs; no budget lasts longer */
};

/* Districts. Sides are for two dimensions; in three, overlaps and margins are half as wide. */
enum {
    WFC_DIVIDED_CELLS = 1 << 18, /* a smaller grid has too few districts to share out */
    WFC_DISTRICT_SIDE = 64, /* a smaller wastes more on its margin; a larger, on idle threads */
    WFC_MIX_DISTRICT_SIDE = 200,  /* many times the usual block */
    WFC_WIDE_DISTRICT_SIDE = 256, /* likewise for the structures of many tiles */
    WFC_LEAST_DISTRICT_SIDE = 24, /* more than the overlap */
    WFC_DISTRICT_OVERLAP = 16,    /* room for most repairs of a seam */
    WFC_DISTRICT_MARGIN = 2,      /* enough to show that what is kept can go on */
    WFC_SLIVER_CELLS = 100,       /* an area of so few is part of the rim, which cannot change */
    WFC_SEAM_REACH = 1, /* cells: a stray that a rim has held can mostly be joined so near it */
    WFC_DISTRICT_LEEWAY = 2, /* doublings of its cutoff: one district's waste varies much */
    WFC_DISTRICT_TRIES = 4,  /* and then the rest of the grid is filled as one */
    WFC_DISTRICT_BATCH = 16, /* for each thread, between calls of `progress` */
};

/* The block solver, and repairs. */
enum {
    WFC_LARGEST_BLOCK = 1 << 16,  /* cells: bounds a step, and the trail */
    WFC_LONGEST_JUMP = 32,        /* levels: a longer jump undoes much that had no part in it */
    WFC_RECENT_CELLS = 256,       /* of conflicts, that are remembered */
    WFC_RECENT_CANDIDATES = 32,   /* of those, compared for the next choice */
    WFC_RESTART_CONFLICTS = 100,  /* the shortest run, as is usual in SAT solvers */
    WFC_RESTART_LEVELS = 20000,   /* a deeper search has too much to lose by a restart */
    WFC_FIRST_NOGOODS = 2000,     /* before any is dropped */
    WFC_NOGOOD_WORDS = 1 << 22,   /* 32 MB, after which the store stops growing */
    WFC_ERASING_WORK = 5000,      /* for each word: erasing cures most conflicts within it */
    WFC_REPAIR_CELLS = 32,        /* the first block; a smaller would have yielded to erasing */
    WFC_REPAIR_WORK = 100,        /* for each cell and word: a few dozen passes over the block */
    WFC_LAST_RESORT_CELLS = 4096, /* a block this large that rests on assumptions drops them */
    WFC_COMPLETE_WORK = 300,      /* for each cell and word: its least turn among the methods */
};

/* Constraints. */
enum {
    WFC_MOST_BOUNDS = 32,    /* each costs a scan of the grid */
    WFC_COST_OF_STRAND = 16, /* a loose piece of network, against a cell of it */
    /* A route that holds is searched afresh for this many changes of low effort; after that, for
     * one whenever so many times the search's cost has been spent on other things. */
    WFC_FREE_ROUTE_SEARCHES = 32,
    WFC_ROUTE_SEARCH_GAP = 16,
    WFC_IDLE_ROUTE_MOVES = 24, /* that gain nothing, in a round: each costs a search */
    /* Ways that may fail for a stray piece of a join, in a round: some, and more for each of its
     * members. That is about what it would cost to wear the piece away. */
    WFC_WAYS_PER_STRAY = 8,
    WFC_WAYS_PER_MEMBER = 1,
    WFC_CLEARING_GROWTH = 8, /* of the part of a stray that a move clears, after a failure */
    WFC_MOST_CLEARED = 64,   /* cells; more are seldom needed, and slow to solve again */
    WFC_WAY_LAYERS = 2,      /* round a way, at its first try: with fewer, most are refuted */
    WFC_EVEN_FLOOD = 3,      /* layers: a short way gains nothing by bends, and fails more often */
    WFC_LONGEST_DEAD_END = 128, /* steps that one move clears: more make too large a block */
    WFC_COUNT_SPARE = 16, /* a count aims a sixteenth over its least, which ways may then use up */
    WFC_EXTENSION = 12,   /* steps by which one move lengthens a route: longer ones often fail */
    WFC_EXTENSION_TRIES = 24,  /* in a row that fail, before other moves have their turn */
    WFC_MEANDER = 4,           /* one step in so many of an extension turns aside */
    WFC_FIRST_REACH = 16,      /* cells searched round a change, before it is thought to cut */
    WFC_MOST_REACH_EFFORT = 5, /* each doubles that */
    WFC_IDLE_ROUNDS = 4,       /* of moves without progress, before the next constraint's turn */
    WFC_PROGRESS_SHARE = 8,    /* a round makes progress if it takes an eighth off the violation */
    WFC_BRISK = 16,            /* a network's first round leaves under a sixteenth, or it crawls */
    WFC_STRAGGLERS = 2,        /* pieces, which are not a sign of crawling */
    WFC_MOVE_WORK = 16, /* for each cell and word: another move is cheaper than a long search */
    WFC_FIRST_CUTOFF = 1 << 13, /* work without progress for each word, and more for each cell */
    WFC_CUTOFF_PER_CELL = 16,
};

/* Edits. Work is for each word. */
enum {
    WFC_EDIT_WORK = 512,
    WFC_EDIT_WORK_PER_CELL = 24,
    WFC_EDIT_TRIES = 3,   /* at a radius: a wider block is mostly easier */
    WFC_LAST_TRIES = 24,  /* at the widest, where there is nothing else to try */
    WFC_BETTER_TRIES = 2, /* for a way that changes less, each with a share of the work */
    WFC_BETTER_SHARE = 4,
    WFC_EDIT_EFFORT = 5, /* how far a constraint looks, before it refuses a change */
};

/* The mix of tiles. */
enum {
    WFC_EVEN_CELLS = 16000,               /* a smaller grid is uneven by chance, whatever is done */
    WFC_EVEN_CONSTRAINED_CELLS = 32 * 32, /* but constraints can make a lump of any */
    WFC_DOUBTFUL_CELLS = 3000,            /* and all but small maps can have rings, or a flood */
    WFC_FEW_TILES = 144,        /* so few all fit in small maps, which then show their mix */
    WFC_PILOT_SIDE = 24,        /* the classic algorithm's usual size */
    WFC_FEWEST_PILOT_MAPS = 32, /* else as many cells as the grid has, up to */
    WFC_MOST_PILOT_MAPS = 256,
    WFC_PILOT_WORK = 500,      /* for each cell and word: a harder map is left out */
    WFC_AREA_BITS = 10,        /* 1,024 cells: what the eye takes in as one place */
    WFC_AREA_WORK = 12,        /* in a round, for each cell and word: about one new drawing */
    WFC_REDRAW_WORK = 30,      /* likewise for a block: another is cheaper than a long search */
    WFC_MIX_ROUNDS = 28,       /* twice as many while tiles are missing */
    WFC_HOOK_ROUNDS = 6,       /* with no target to tell, enough to leave no background */
    WFC_MATCHING_ROUNDS = 100, /* the caller has asked for the best that there is */
    /* For each cell, up to WFC_PATIENT_CELLS: while the target is far off. */
    WFC_DISTANT_WORK = 2400,
    WFC_BACKGROUND_MIX_WORK = 3600,    /* likewise from a background, which has further to go */
    WFC_LEAST_CREEPING_WORK = 1 << 21, /* a blink, in which a small network may grow by luck */
    WFC_ROUNDS_AHEAD = 4,       /* gains fall fast, so a few more tell where a mix will end */
    WFC_USUAL_BLOCK = 1000,     /* cells; larger ones pay only where structures are missing */
    WFC_LARGEST_REDRAW = 20000, /* more than a patch, for what spans one */
    WFC_STRIP_WIDTH = 12,       /* room for a line to wander from border to border */
    WFC_MISSES_PER_TILE = 4,    /* growing blocks that may fail, for each missing tile */
    WFC_MOST_MISSES = 100,      /* and in all: some tiles fit nowhere */
    WFC_CENTRE_TRIES = 16,      /* to find a cell on the network */
    WFC_SHAPE_MEMORY = 100000,  /* work over which the shapes' usual gain is taken */
};

/* Endless worlds. */
enum {
    WFC_WORLD_PITCH = 32, /* of blocks: an area of the mix, and half of a usual chunk */
    WFC_WORLD_BLOCK_CELLS =
        1 << 14, /* or the pitch is halved: a block is the least that a window costs */
    WFC_WORLD_BATCH =
        16, /* blocks for each thread: few threads wait, and cancelling is still prompt */
    WFC_WORLD_LAYERS = 2,        /* the background then shows only where their rims cross */
    WFC_WORLD_MARGIN_SHARE = 8,  /* of the pitch, at most: a deeper margin shows more background */
    WFC_WORLD_TOOTH = 4,         /* cells along a margin that share a depth */
    WFC_WORLD_BLOCK_WORK = 1000, /* for each cell and word: hard rules fail in few blocks */
    WFC_PART_MIX_WORK = 1 << 24, /* at most, for a block: more gains little, and holds up a game */
    WFC_PART_MIX_ROUNDS = 20,    /* whatever they gain: one area often has a round without luck */
    WFC_WORLD_CACHE_CELLS = 1 << 20,        /* for each layer: 2 MB, a thousand cells each way */
    WFC_WORLD_FEWEST_SLOTS = 6,             /* along an axis: with fewer, much is solved twice */
    WFC_WORLD_CELLS_PER_TILE = 500,         /* in small maps, to know a share within a twentieth */
    WFC_WORLD_FEWEST_SMALL_CELLS = 1 << 14, /* in all: large features make single maps differ */
    WFC_WORLD_MOST_SMALL_CELLS = 1 << 16,   /* more would delay the first window */
    WFC_TORUS_CELLS = 8192,                 /* a larger background delays the first window */
    WFC_SURE_PERIOD = 16,           /* tried for a background, however many cells that makes */
    WFC_TORUS_WORK = 1 << 20,       /* for each period, so that all of them take under a second */
    WFC_TORUS_WORK_PER_CELL = 2000, /* and more for each cell and word */
};

/* Distances are between sets of shares, less what chance gives. */
static const double WFC_EVEN = 0.02;        /* unevenness at 256 x 256 that cannot be seen */
static const double WFC_EVEN_LEEWAY = 0.06; /* more at half that side, where features span a part */
static const double WFC_EVENED = 0.005;     /* aiming below that keeps the pooled figure low too */
static const double WFC_LOPSIDED = 0.1;     /* rays or bands, which yield only slowly to blocks */
static const double WFC_AREA_TOLERANCE = 0.065; /* an area this near is left alone */
static const double WFC_PART_TOLERANCE = 0.045; /* in a world, where all areas may lean one way */
static const double WFC_OFF_TARGET = 0.2;       /* the whole grid has a different look */
static const double WFC_DISTANT = 0.3;          /* whole kinds of structure are lacking */
/* A share that is missing altogether, or one tile too much. */
static const double WFC_FLOODED = 0.25;
static const double WFC_MANY_MISSING = 0.05;    /* share of the tiles, that is worth large blocks */
static const double WFC_SHARE_OF_WEIGHTS = 0.1; /* in the target, for tiles that small maps lack */

static const double WFC_PROPORTION_MET = 0.01; /* under what chance gives a small map */
static const double WFC_PROPORTION_OFF = 0.03; /* worth large blocks */
/* For a proportion: more would only take longer to undo. */
static const double WFC_MOST_FACTOR = 32;

/* Scores run from 0 to 1: see wfc_shares_score. */
/* A poorer start is clutter, and worse than a plain one. */
static const double WFC_FAIR_START = 0.3;
static const double WFC_GOOD_START = 0.6; /* by patches: a raster is not likely to give a better */
/* Of many tiles: the first pass has found their structures. */
static const double WFC_GOOD_MIX = 0.85;
static const double WFC_BEST_MIX = 0.985; /* no background ends better */

/* Gains are in score for a round. */
static const double WFC_GOOD_GAIN = 0.01;         /* a greater says no more of the rounds to come */
static const double WFC_LEAST_GAIN = 0.002;       /* that can be seen */
static const double WFC_LEAST_SLOW_GAIN = 0.0003; /* when matching, or under constraints */

static const double WFC_ON_NETWORK = 0.7; /* share of blocks: elsewhere a link would be cut off */
static const double WFC_SHAPE_FADING = 0.97; /* of a shape's record, for each of its blocks */
static const double WFC_LEAST_MERIT = 0.1;   /* so that every shape is tried now and then */

#endif
