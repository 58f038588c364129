/* Labelling the whole grid: reading each cell's wiring, and uniting the nodes at each joint. A
 * component's root is its least node, so the order of the joints does not change the result. */
#include "constraints/network.h"

#include <stdlib.h>

#include "rules/rules_internal.h"

/* One link through every face that may yet be open. */
static wfc_wiring hopeful_wiring(const wfc_network *network, uint32_t cell) {
    const wfc_constraint_scene *scene = network->scene;
    wfc_wiring wiring = 0;
    for (uint32_t face = 0; face < scene->rules->face_count; face++) {
        if (wfc_bits_meet(wfc_domain(scene->wave, cell), network->links->open[face],
                          scene->wave->words)) {
            wiring |= 1U << (4 * face) | 1U << 24;
        }
    }
    return wiring;
}

static void read_cells(const wfc_network *network, uint32_t first, uint32_t end, bool hopeful) {
    for (uint32_t cell = first; cell < end; cell++) {
        const wfc_tile_id tile = wfc_wave_tile(network->scene->wave, cell);
        if (tile < WFC_MAX_TILES) {
            network->wiring[cell] = network->tile_wiring[tile];
        } else {
            network->wiring[cell] = hopeful ? hopeful_wiring(network, cell) : 0;
        }
    }
}

static void part_nodes(const wfc_network *network, uint32_t first, uint32_t end) {
    for (uint32_t node = wfc_node(network, first, 0), stop = wfc_node(network, end, 0); node < stop;
         node++) {
        network->label[node] = node;
        network->parent[node] = node;
    }
}

void wfc_read_wiring(wfc_network *network, uint32_t first, uint32_t end, bool hopeful) {
    if (!network->labelled) {
        read_cells(network, first, end, hopeful);
        wfc_reset_labels(network, first, end);
    }
    network->scene->wave->counters.work += (uint64_t)(end - first) * network->scene->wave->words;
}

static void reset_totals(wfc_network *network, uint32_t end) {
    network->label_count = wfc_node(network, end, 0);
    network->components = 0;
    network->cycles = 0;
    network->closers.count = 0;
    network->cutting = NULL;
    network->anchor = WFC_NO_NODE;
    network->stray = WFC_NO_NODE;
}

void wfc_reset_labels(wfc_network *network, uint32_t first, uint32_t end) {
    part_nodes(network, first, end);
    reset_totals(network, end);
}

/* Joints are first listed and then made, so that neither loop branches on the tiles. */
typedef struct open_joint {
    uint32_t here; /* nodes */
    uint32_t there;
    uint32_t cell;
    uint32_t index; /* of the arc */
} open_joint;

enum {
    JOINT_BATCH = 256,
};

/* Two steps are nearly always enough, and are taken whether or not they are needed. */
static uint32_t find_soon(uint32_t *parent, uint32_t node) {
    return wfc_find(parent, parent[parent[node]]);
}

static void make_joints(wfc_network *network, const open_joint *joints, size_t count) {
    const wfc_wave *wave = network->scene->wave;
    uint32_t *parent = network->parent;
    const bool listing = network->acyclic;
    int64_t cycles = 0;
    for (const open_joint *joint = joints; joint != joints + count; joint++) {
        const uint32_t a = find_soon(parent, joint->here);
        const uint32_t b = find_soon(parent, joint->there);
        parent[a] = parent[b] = parent[joint->here] = parent[joint->there] = wfc_min(a, b);
        cycles += a == b;
        if (listing && a == b) {
            wfc_joints_add(&network->closers,
                           (wfc_joint){joint->cell, wfc_arc_of(wave, joint->cell, joint->index)},
                           wave->pool);
        }
    }
    network->cycles += cycles;
    network->components -= (int64_t)count - cycles;
}

/* Some cells' joints: those that lead into a span of cells, or else those that lead out of it. */
typedef struct joint_choice {
    uint32_t first;
    uint32_t end;
    wfc_permutation *order; /* of the cells; NULL for their own */
    uint32_t span_first;
    uint32_t span_length;
    bool outwards;
} joint_choice;

/* Takes each joint from one side: on a lattice, that of its positive face. */
static void join_cells(wfc_network *network, joint_choice choice) {
    const wfc_wave *wave = network->scene->wave;
    const uint32_t step = wave->topology.first_arc == NULL ? 2 : 1;
    open_joint joints[JOINT_BATCH];
    size_t count = 0;
    int64_t links = 0;
    for (uint32_t i = 0; i < choice.end - choice.first; i++) {
        uint32_t offset = i;
        if (choice.order != NULL) {
            wfc_permutation_next(choice.order, &offset);
        }
        const uint32_t cell = choice.first + offset;
        const wfc_wiring wiring = network->wiring[cell];
        links += wfc_link_count(wiring);
        for (uint32_t k = 0, arcs = wfc_arc_count(wave, cell); k < arcs; k += step) {
            const wfc_arc arc = wfc_arc_of(wave, cell, k);
            const uint32_t here = wfc_link_at(wiring, arc.face);
            const uint32_t there = wfc_link_at(network->wiring[arc.cell], arc.back);
            const bool chosen =
                (arc.cell - choice.span_first >= choice.span_length) == choice.outwards &&
                (step == 2 || wfc_arc_leads(cell, arc));
            joints[count] = (open_joint){wfc_node(network, cell, here),
                                         wfc_node(network, arc.cell, there), cell, k};
            count += (size_t)chosen & ((here | there) != WFC_NO_NODE);
            if (count == JOINT_BATCH) {
                make_joints(network, joints, count);
                count = 0;
            }
        }
    }
    make_joints(network, joints, count);
    network->components += choice.outwards ? 0 : links;
}

void wfc_join_links(wfc_network *network, uint32_t first, uint32_t end, bool scattered) {
    wfc_permutation order =
        wfc_permutation_begin(end - first, WFC_PERMUTATION_LOCAL, network->scene->random);
    if (!network->labelled) {
        join_cells(network,
                   (joint_choice){first, end, scattered ? &order : NULL, 0, UINT32_MAX, false});
    } else if (scattered) {
        wfc_permutation_next_run(&order); /* so the random stream is the same either way */
    }
    network->labelled &= end < network->scene->wave->cell_count;
    network->scene->wave->counters.work += end - first;
}

typedef struct labelling {
    wfc_network *network;
    int32_t components[WFC_MAX_CELLS / WFC_SPAN]; /* by span, like the next */
    int32_t cycles[WFC_MAX_CELLS / WFC_SPAN];
} labelling;

static void read_span(void *data, uint32_t first, uint32_t end) {
    const labelling *self = data;
    read_cells(self->network, first, end, false);
    part_nodes(self->network, first, end);
}

static void join_span(void *data, uint32_t first, uint32_t end) {
    labelling *self = data;
    wfc_network own = *self->network;
    own.acyclic = false;
    join_cells(&own, (joint_choice){first, end, NULL, first, end - first, false});
    self->components[first / WFC_SPAN] = (int32_t)own.components;
    self->cycles[first / WFC_SPAN] = (int32_t)own.cycles;
}

/* A joint that leaves a span starts within so many cells of one of its ends. A step that is nearly
 * as long as the grid can only start near the grid's ends. */
static uint32_t longest_step(const wfc_topology *topology) {
    uint32_t longest = 0;
    for (uint32_t shape = 0; shape < WFC_SHAPES; shape++) {
        for (uint32_t face = 0; face < topology->face_count; face++) {
            const uint32_t step = (uint32_t)abs(topology->offsets[shape][face]);
            if (step < topology->cell_count) {
                longest = wfc_max(longest, wfc_min(step, topology->cell_count - step));
            }
        }
    }
    return longest;
}

void wfc_label_at_once(wfc_network *network) {
    const wfc_wave *wave = network->scene->wave;
    const uint32_t reach = longest_step(&wave->topology);
    labelling self = {.network = network};
    reset_totals(network, wave->cell_count);
    wfc_run_spans(network->scene->threads, read_span, &self, wave->cell_count);
    wfc_run_spans(network->scene->threads, join_span, &self, wave->cell_count);
    for (uint32_t first = 0; first < wave->cell_count; first += WFC_SPAN) {
        const uint32_t end = wfc_min(first + WFC_SPAN, wave->cell_count);
        const uint32_t head = wfc_min(first + reach, end);
        const uint32_t tail = end - wfc_min(reach, end - head);
        join_cells(network, (joint_choice){first, head, NULL, first, end - first, true});
        join_cells(network, (joint_choice){tail, end, NULL, first, end - first, true});
        network->components += self.components[first / WFC_SPAN];
        network->cycles += self.cycles[first / WFC_SPAN];
    }
    /* Which joints close the cycles does depend on the order. */
    network->labelled = !network->acyclic || network->cycles == 0;
}
