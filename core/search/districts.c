/* Running districts: a turn at a time on the caller's threads or, when the caller takes steps, a
 * step of one district at a time. */
#include "search/search.h"

#include "rules/rules_internal.h"
#include "support/counters.h"

static wfc_search *part_for(const wfc_search *whole, const wfc_crew *crew, uint32_t thread) {
    if (crew->parts[thread] == NULL) {
        crew->parts[thread] = wfc_search_for_districts(whole, &crew->problem);
    }
    return crew->parts[thread];
}

static void make_small_part(void *data, uint32_t index, uint32_t thread) {
    (void)thread;
    const wfc_search *whole = data;
    part_for(whole, &whole->districts.small, index);
}

static void release(const wfc_search *search, wfc_crew *crew) {
    for (uint32_t i = 0; crew->parts != NULL && i < wfc_thread_count(&search->options.threads);
         i++) {
        wfc_search_destroy(crew->parts[i]);
    }
    crew->parts = NULL;
}

static void make_crew(wfc_search *search, wfc_crew *crew, wfc_district_layout layout) {
    crew->layout = layout;
    crew->problem = (wfc_problem){.rules = search->rules, .grid = layout.room};
    crew->parts = wfc_pool_zeroed(&search->pool, wfc_thread_count(&search->options.threads),
                                  sizeof(wfc_search *));
}

/* Hooks are called in order, on the caller's thread. Of the constraints, only those on links mean
 * the same in a part as in the whole. */
static bool suits_districts(const wfc_search *search, const wfc_problem *problem) {
    const wfc_options *options = &search->options;
    return (search->wave.cell_count >= WFC_DIVIDED_CELLS || search->districts.halvings > 0) &&
           problem->grid.kind != WFC_GRID_GRAPH && options->variant == WFC_VARIANT_FAST &&
           options->recovery == WFC_RECOVERY_AUTO && options->order != WFC_ORDER_SCANLINE &&
           !wfc_has_hooks(&search->drawer) &&
           problem->count_count + problem->spacing_count + problem->level_count == 0;
}

static uint32_t open_faces(const wfc_search *search, const wfc_problem *problem) {
    bool open = false;
    for (uint32_t i = 0; search->constraints.count > 0 && i < search->rules->network_count; i++) {
        const wfc_scene_network *network = &search->constraints.scene.networks[i];
        open |= !network->rules.closed && !network->loops;
    }
    uint32_t faces = 0;
    for (uint32_t axis = 0; open && axis < WFC_AXES; axis++) {
        faces |= (problem->grid.size[axis] > 1 && !problem->grid.periodic[axis] ? 3U : 0U)
                 << 2 * axis;
    }
    return faces;
}

/* The small crew's searches are all made now, as the problem may not last. */
void wfc_districts_init(wfc_search *search, const wfc_problem *problem) {
    wfc_crew *crew = &search->districts.small;
    if (!suits_districts(search, problem)) {
        return;
    }
    search->districts.open_faces = open_faces(search, problem);
    make_crew(search, crew,
              wfc_lay_out(&problem->grid, WFC_DISTRICT_SIDE, NULL, search->districts.halvings));
    crew->problem.links = problem->links;
    crew->problem.networks = problem->networks;
    crew->problem.network_count = problem->network_count;
    crew->problem.links.closed = true; /* a link that crosses the rim does not end there */
    const uint32_t count = crew->parts != NULL ? wfc_thread_count(&search->options.threads) : 0;
    wfc_run_tasks(&search->options.threads, make_small_part, search, count);
    for (uint32_t i = 0; i < count; i++) {
        search->pool.failed |= crew->parts[i] == NULL;
    }
    /* A coverage of nearly all may come to all in a district, which is then no count. */
    if (search->pool.failed || crew->parts[0]->constraints.count != search->constraints.count) {
        release(search, crew);
    }
}

wfc_crew *wfc_large_crew(wfc_search *search, const uint32_t grain[WFC_AXES]) {
    wfc_crew *crew = &search->districts.large;
    if (crew->parts == NULL) {
        const uint32_t side =
            wfc_has_few_tiles(search) ? WFC_MIX_DISTRICT_SIDE : WFC_WIDE_DISTRICT_SIDE;
        make_crew(
            search, crew,
            wfc_lay_out(&search->wave.topology.grid, side, grain, search->districts.halvings));
    }
    return crew->parts != NULL ? crew : NULL;
}

void wfc_districts_release(wfc_search *search) {
    release(search, &search->districts.small);
    release(search, &search->districts.large);
}

bool wfc_may_use_districts(const wfc_search *search) {
    return search->districts.small.parts != NULL && search->snapshot_count == 0 &&
           search->placed.cells.count == 0;
}

static void begin_turn(wfc_search *search) {
    wfc_districts *self = &search->districts;
    self->turn_begin = self->next = self->turn_end;
    while (self->turn_end < self->count &&
           self->items[self->turn_end].turn == self->items[self->turn_begin].turn) {
        self->turn_end++;
    }
    const uint64_t work = search->wave.counters.work;
    self->budget = (search->work_limit > work ? search->work_limit - work : 0) /
                   wfc_max(self->turn_end - self->turn_begin, 1);
}

void wfc_districts_begin(wfc_search *search, const wfc_crew *crew, const wfc_district_job *job) {
    wfc_districts *self = &search->districts;
    const uint32_t count = wfc_district_count(&crew->layout);
    self->crew = crew;
    self->job = job;
    self->stepping = NULL;
    self->count = self->turn_end = 0;
    if (wfc_pool_reserve(&search->pool, &self->items, &self->capacity, count,
                         sizeof *self->items)) {
        self->count = count;
        wfc_list_districts(&crew->layout, self->items);
    }
    for (uint32_t i = 0; i < self->count; i++) {
        self->items[i].seed = wfc_random_bits(&search->random);
    }
    begin_turn(search);
}

bool wfc_districts_ended(const wfc_search *search) {
    return search->districts.turn_begin == search->districts.count ||
           !wfc_may_use_districts(search);
}

/* Coverage asks of a district its share. */
static void share_out_counts(wfc_search *part, const wfc_search *whole) {
    for (size_t i = 0; i < part->constraints.count; i++) {
        part->constraints.items[i].least = (uint32_t)(((uint64_t)whole->constraints.items[i].least *
                                                           part->constraints.scene.present +
                                                       whole->constraints.scene.present - 1) /
                                                      whole->constraints.scene.present);
    }
}

static void begin_try(wfc_search *part, const wfc_district *district, uint32_t failures) {
    const wfc_search *whole = part->whole;
    part->budget = whole->districts.budget;
    wfc_search_restart(part, district->seed + failures);
    part->method = whole->method;
    part->stage = WFC_STAGE_DRAW;
    part->first.uniform = whole->first.uniform;
    wfc_bits_copy(part->constraints.scene.usable, whole->constraints.scene.usable,
                  whole->wave.words);
    wfc_copy_district_in(part, district);
    share_out_counts(part, whole);
    part->status = whole->districts.job->begin(part, failures);
}

/* Whether the district is finished with, for better or worse. */
static bool end_try(const wfc_search *part, wfc_search *whole, wfc_district *district,
                    uint32_t failures) {
    const wfc_districts *self = &whole->districts;
    wfc_add_counters(&district->counters, &part->wave.counters);
    district->phases |= part->phases;
    district->starved = part->pool.failed;
    district->done = part->status == WFC_OK && !district->starved;
    if (!district->done) {
        district->wasted += part->wave.counters.work;
        return district->starved || failures + 1 == self->job->tries;
    }
    district->decided = wfc_copy_district_out(part, whole, district, self->crew->layout.margin);
    if (self->job->report != NULL) {
        self->job->report(part, district);
    }
    return true;
}

/* NULL if there is nothing to do in the district, or no memory to do it. */
static wfc_search *part_to_use(const wfc_search *whole, wfc_district *district, uint32_t thread) {
    const wfc_district_job *job = whole->districts.job;
    if (job->is_wanted != NULL && !job->is_wanted(whole, district)) {
        return NULL;
    }
    wfc_search *part = part_for(whole, whole->districts.crew, thread);
    district->starved = part == NULL;
    return part;
}

static void run_district(void *data, uint32_t index, uint32_t thread) {
    wfc_search *whole = data;
    wfc_district *district = &whole->districts.items[whole->districts.next + index];
    wfc_search *part = part_to_use(whole, district, thread);
    for (uint32_t failures = 0; part != NULL; failures++) {
        begin_try(part, district, failures);
        wfc_search_run(part, UINT64_MAX);
        part = end_try(part, whole, district, failures) ? NULL : part;
    }
}

static void step_district(wfc_search *whole) {
    wfc_districts *self = &whole->districts;
    wfc_district *district = &self->items[self->next];
    if (self->stepping == NULL) {
        self->failures = 0;
        self->stepping = part_to_use(whole, district, 0);
    } else if (wfc_search_run(self->stepping, 1) == WFC_RUNNING) {
        return;
    } else if (end_try(self->stepping, whole, district, self->failures++)) {
        self->stepping = NULL;
    }
    if (self->stepping != NULL) {
        begin_try(self->stepping, district, self->failures);
    } else {
        self->next++;
    }
}

/* Between batches, the caller hears of the progress, and may cancel. */
static void run_batch(wfc_search *search) {
    wfc_districts *self = &search->districts;
    const uint32_t threads = wfc_thread_count(&search->options.threads);
    const uint32_t count =
        wfc_min(self->turn_end - self->next, threads > 1 ? threads * WFC_DISTRICT_BATCH : 1);
    wfc_run_tasks(&search->options.threads, run_district, search, count);
    self->next += count;
    search->next_poll = 0;
}

wfc_turn wfc_districts_advance(wfc_search *search) {
    wfc_districts *self = &search->districts;
    const uint32_t began = self->next;
    if (self->stepping != NULL || !search->unbroken) {
        step_district(search);
    } else {
        run_batch(search);
    }
    for (uint32_t i = began; i < self->next; i++) {
        search->wave.undecided -= self->items[i].decided;
        search->pool.failed |= self->items[i].starved;
    }
    search->constraints.scene.step_end = 0;
    if (self->next < self->turn_end) {
        return (wfc_turn){NULL, 0};
    }
    const wfc_turn turn = {self->items + self->turn_begin, self->turn_end - self->turn_begin};
    for (uint32_t i = 0; i < turn.count; i++) {
        wfc_add_counters(&search->wave.counters, &turn.districts[i].counters);
        search->phases |= turn.districts[i].phases;
    }
    begin_turn(search);
    return turn;
}
