#include "options/demands.h"

#include "support/demand_text.h"
#include "support/origin.h"
#include "support/text.h"

#include <string.h>

enum {
    PERCENT = 10000, /* a share is in millionths */
    WHOLE = 100 * PERCENT,
};

typedef struct assignment {
    char *name;
    char *value;
} assignment;

/* A tile's name may hold "=" itself, so `find` is strrchr when one is on the left. */
static wfc_status split(wfc_pool *pool, const char *form, const char *text,
                        char *(*find)(const char *, int), assignment *parts, wfc_error *error) {
    parts->name = wfc_textf(pool, "%s", text);
    if (parts->name == NULL) {
        return wfc_out_of_memory(error);
    }
    char *equals = find(parts->name, '=');
    if (equals == NULL || equals == parts->name || equals[1] == '\0') {
        return WFC_REFUSE(error, "expected %s, not \"%s\"", form, text);
    }
    *equals = '\0';
    parts->value = equals + 1;
    return WFC_OK;
}

static wfc_socket split_labels(wfc_pool *pool, char *text) {
    const char **labels = wfc_pool_array(pool, strlen(text) + 1, sizeof *labels);
    wfc_socket socket = {labels, 0, 1};
    while (labels != NULL && text != NULL) {
        labels[socket.columns++] = text;
        text = strchr(text, ',');
        if (text != NULL) {
            *text++ = '\0';
        }
    }
    return socket;
}

static wfc_socket show_all_over(const wfc_request_builder *builder, const char *label) {
    const wfc_socket form = builder->sources->all_over;
    const char **labels = wfc_pool_array(builder->pool, form.columns, sizeof *labels);
    for (uint32_t i = 0; labels != NULL && i < form.columns; i++) {
        labels[i] = form.labels[i] ? form.labels[i] : label;
    }
    return (wfc_socket){labels, form.columns, 1};
}

/* The mask of the sides that a list of FACE=VALUE names one by one. */
static uint8_t named_sides(const wfc_text_list *list) {
    uint32_t named = 0;
    for (size_t i = 0; i < list->count * WFC_MAX_FACES; i++) {
        const char *face = wfc_face_names(WFC_GRID_CUBE)[i % WFC_MAX_FACES];
        named |= (uint32_t)(strncmp(list->items[i / WFC_MAX_FACES], face, strlen(face)) == 0)
                 << i % WFC_MAX_FACES;
    }
    return (uint8_t)named;
}

/* `sides` has room for a demand on every face. "all" gives way to the `named` sides: with a tile,
 * along their edges too. */
static wfc_status add_side(const wfc_request_builder *builder, const char *text, bool by_socket,
                           uint8_t named, wfc_side_demand *sides, wfc_error *error) {
    wfc_request *request = builder->request;
    const char *option = by_socket ? request->called.side_socket : request->called.side;
    assignment parts;
    WFC_TRY(split(builder->pool, by_socket ? "--side-socket FACE=LABEL" : "--side FACE=NAME", text,
                  strchr, &parts, error));
    wfc_side_demand demand = {.tiles = parts.value};
    if (by_socket) {
        demand = (wfc_side_demand){.socket = split_labels(builder->pool, parts.value)};
    }
    if (demand.socket.columns == 1) {
        demand.socket = show_all_over(builder, parts.value);
    }
    if (request->grid.kind == WFC_GRID_GRAPH) {
        return WFC_REFUSE(error, "%s: a graph has no sides; use --cells", option);
    }
    const bool cube = request->grid.kind == WFC_GRID_CUBE;
    const bool all = strcmp(parts.name, "all") == 0;
    bool known = all;
    demand.except = all && !by_socket ? named : 0;
    for (demand.side = 0; demand.side < (cube ? WFC_MAX_FACES : WFC_FACE_POS_Z); demand.side++) {
        if (all ? !request->grid.periodic[demand.side / 2] && !(named >> demand.side & 1)
                : strcmp(parts.name, wfc_face_names(WFC_GRID_CUBE)[demand.side]) == 0) {
            sides[request->side_count++] = demand;
            known = true;
        }
    }
    return known ? WFC_OK
                 : WFC_REFUSE(error, "%s: \"%s\" is not one of +x, -x, +y, -y, %sall", option,
                              parts.name, cube ? "+z, -z, " : "");
}

/* An empty text leaves the number as it was. */
static bool parse_bound(const char *text, uint32_t *bound) {
    uint64_t number = *bound;
    const bool valid = (text[0] == '\0' || wfc_parse_number(text, &number)) && number <= UINT32_MAX;
    *bound = (uint32_t)number;
    return valid;
}

/* As 15% or 0.25%. An empty text leaves the share as it was. */
static bool parse_share(const char *text, uint32_t *share) {
    if (text[0] == '\0') {
        return true;
    }
    uint32_t value = 0;
    const char *rest = text;
    for (; *rest >= '0' && *rest <= '9' && value <= WHOLE; rest++) {
        value = 10 * value + (uint32_t)(*rest - '0') * PERCENT;
    }
    if (rest > text && *rest == '.') {
        rest++;
        for (uint32_t unit = PERCENT / 10; unit > 0 && *rest >= '0' && *rest <= '9'; unit /= 10) {
            value += (uint32_t)(*rest++ - '0') * unit;
        }
    }
    *share = value;
    return rest > text && strcmp(rest, "%") == 0 && value <= WHOLE;
}

/* Cuts MIN..MAX in two, and returns MAX. One number is both. */
static const char *split_range(char *text) {
    char *dots = strstr(text, "..");
    if (dots != NULL) {
        *dots = '\0';
    }
    return dots != NULL ? dots + 2 : text;
}

static wfc_status parse_count(wfc_pool *pool, const char *text, wfc_count_demand *count,
                              wfc_error *error) {
    assignment parts;
    WFC_TRY(split(pool, "--count NAME=MIN..MAX", text, strrchr, &parts, error));
    const bool shares = strchr(parts.value, '%') != NULL;
    *count = (wfc_count_demand){parts.name, 0, shares ? WHOLE : UINT32_MAX, shares ? WHOLE : 0};
    const char *most = split_range(parts.value);
    if (shares && !(parse_share(parts.value, &count->min) && parse_share(most, &count->max))) {
        return WFC_REFUSE(error,
                          "--count %s: expected shares from 0%% to 100%%, each with its sign and "
                          "at most four decimals, as 15%%..20%% or ..2.5%%",
                          text);
    }
    if (!shares && !(parse_bound(parts.value, &count->min) && parse_bound(most, &count->max))) {
        return WFC_REFUSE(error, "--count %s: expected whole numbers, as 2..4, 2.., ..4 or 3",
                          text);
    }
    return count->min <= count->max
               ? WFC_OK
               : WFC_REFUSE(error, "--count %s: the least is more than the most", text);
}

static wfc_status parse_spacing(wfc_pool *pool, const char *text, wfc_spacing_demand *spacing,
                                wfc_error *error) {
    assignment parts;
    WFC_TRY(split(pool, "--spacing NAME=D", text, strrchr, &parts, error));
    *spacing = (wfc_spacing_demand){parts.name, 0};
    return parse_bound(parts.value, &spacing->distance)
               ? WFC_OK
               : WFC_REFUSE(error, "--spacing %s: expected a whole number of steps", text);
}

/* Any letter that is no axis sets a bit that no grid admits. */
static uint32_t parse_axes(const char *text) {
    uint32_t axes = 0;
    for (; *text != '\0'; text++) {
        const char *found = strchr("xyzXYZ", *text);
        if (*text != ',') {
            axes |= 1U << (found != NULL ? (*found | ('a' - 'A')) - 'x' : WFC_AXES);
        }
    }
    return axes;
}

static wfc_status parse_level(wfc_pool *pool, const char *text, wfc_level_demand *level,
                              wfc_error *error) {
    const wfc_level_form *form = wfc_level_form_of(level->kind);
    if (form->value == WFC_VALUE_AXES) {
        level->axes = parse_axes(text);
        return WFC_OK;
    }
    assignment parts = {wfc_textf(pool, "%s", text), NULL};
    if (form->value != WFC_VALUE_NONE) {
        WFC_TRY(split(pool, form->usage, text, strrchr, &parts, error));
        const bool range = form->value == WFC_VALUE_RANGE;
        const char *most = range ? split_range(parts.value) : parts.value;
        level->max = UINT32_MAX;
        if (!parse_bound(most, &level->max) || (range && !parse_bound(parts.value, &level->min))) {
            return WFC_REFUSE(error, "%s %s: expected %s", form->option, text,
                              range ? "whole numbers, as 2..4, 2.., ..4 or 3" : "a whole number");
        }
        if (level->min > level->max) {
            return WFC_REFUSE(error, "%s %s: the least is more than the most", form->option, text);
        }
    }
    if (parts.name == NULL) {
        return wfc_out_of_memory(error);
    }
    for (uint32_t i = 0; i < form->sets; i++) {
        char *comma = form->sets > 1 ? strchr(parts.name, ',') : NULL;
        if ((comma != NULL) != (i + 1 < form->sets)) {
            return WFC_REFUSE(error, "expected %s, not \"%s\"", form->usage, text);
        }
        level->tiles[i] = parts.name;
        if (comma != NULL) {
            *comma = '\0';
            parts.name = comma + 1;
        }
    }
    return WFC_OK;
}

static wfc_status add_levels(const wfc_request_builder *builder, const wfc_problem_flags *flags,
                             wfc_error *error) {
    wfc_request *request = builder->request;
    size_t total = 0;
    for (wfc_level_kind kind = 0; kind < WFC_LEVEL_KINDS; kind++) {
        total += flags->levels[kind].count;
    }
    wfc_level_demand *levels = wfc_pool_array(builder->pool, total, sizeof *levels);
    if (levels == NULL) {
        return wfc_out_of_memory(error);
    }
    for (wfc_level_kind kind = 0; kind < WFC_LEVEL_KINDS; kind++) {
        const wfc_text_list *list = &flags->levels[kind];
        request->called.levels[kind] = wfc_level_form_of(kind)->option;
        for (size_t i = 0; i < list->count; i++) {
            wfc_level_demand *level = &levels[request->level_count++];
            *level = (wfc_level_demand){.kind = kind};
            WFC_TRY(parse_level(builder->pool, list->items[i], level, error));
        }
    }
    request->levels = levels;
    return WFC_OK;
}

static wfc_status parse_network(wfc_pool *pool, wfc_link_option option, const char *text,
                                wfc_network_demand *demand, wfc_error *error) {
    double value = 1;
    demand->network = text;
    if (option == WFC_LINK_COVERAGE) {
        assignment parts;
        WFC_TRY(split(pool, "--coverage NETWORK=F", text, strrchr, &parts, error));
        if (!wfc_parse_real(parts.value, &value) || !(value >= 0 && value <= 1)) {
            return WFC_REFUSE(error, "--coverage %s: expected a number from 0 to 1", text);
        }
        demand->network = parts.name;
    }
    demand->links = wfc_link_option_rules(option, value);
    return WFC_OK;
}

static wfc_status add_networks(const wfc_request_builder *builder, const wfc_problem_flags *flags,
                               wfc_error *error) {
    wfc_request *request = builder->request;
    size_t total = 0;
    for (wfc_link_option option = 0; option < WFC_LINK_OPTIONS; option++) {
        total += flags->networks[option].count;
    }
    wfc_network_demand *demands = wfc_pool_array(builder->pool, total, sizeof *demands);
    if (demands == NULL) {
        return wfc_out_of_memory(error);
    }
    for (wfc_link_option option = 0; option < WFC_LINK_OPTIONS; option++) {
        for (size_t i = 0; i < flags->networks[option].count; i++) {
            WFC_TRY(parse_network(builder->pool, option, flags->networks[option].items[i],
                                  &demands[request->network_count++], error));
        }
    }
    request->networks = demands;
    return WFC_OK;
}

static wfc_status read_weights(const wfc_request_builder *builder, const char *text,
                               wfc_weight_demand *weights, wfc_error *error) {
    assignment parts;
    WFC_TRY(split(builder->pool, "--weights NAME=FILE", text, strchr, &parts, error));
    weights->tiles = parts.name;
    return builder->sources->read_weights(builder->sources->context, parts.value, builder->request,
                                          &weights->factors, error);
}

wfc_status wfc_add_demands(const wfc_request_builder *builder, const wfc_problem_flags *flags,
                           wfc_error *error) {
    wfc_pool *pool = builder->pool;
    wfc_request *request = builder->request;
    wfc_side_demand *sides = wfc_pool_array(
        pool, flags->sides.count + flags->side_sockets.count + 1, WFC_MAX_FACES * sizeof *sides);
    wfc_count_demand *counts = wfc_pool_array(pool, flags->counts.count, sizeof *counts);
    wfc_spacing_demand *spacings = wfc_pool_array(pool, flags->spacings.count, sizeof *spacings);
    wfc_weight_demand *weights = wfc_pool_array(pool, flags->weights.count, sizeof *weights);
    if (pool->failed) {
        return wfc_out_of_memory(error);
    }
    request->called = (wfc_demand_names){.size = flags->size ? "--size" : NULL,
                                         .side = "--side",
                                         .side_socket = "--side-socket",
                                         .count = "--count",
                                         .spacing = "--spacing",
                                         .weights = "--weights"};
    request->sides = sides;
    request->counts = counts;
    request->spacings = spacings;
    request->weights = weights;
    for (size_t i = 0; i < flags->sides.count; i++) {
        WFC_TRY(add_side(builder, flags->sides.items[i], false, named_sides(&flags->sides), sides,
                         error));
    }
    for (size_t i = 0; i < flags->side_sockets.count; i++) {
        WFC_TRY(add_side(builder, flags->side_sockets.items[i], true,
                         named_sides(&flags->side_sockets), sides, error));
    }
    if (builder->sources->side.tiles != NULL) {
        sides[request->side_count++] = builder->sources->side;
    }
    for (size_t i = 0; i < flags->counts.count; i++, request->count_count++) {
        WFC_TRY(parse_count(pool, flags->counts.items[i], &counts[i], error));
    }
    for (size_t i = 0; i < flags->spacings.count; i++, request->spacing_count++) {
        WFC_TRY(parse_spacing(pool, flags->spacings.items[i], &spacings[i], error));
    }
    WFC_TRY(add_levels(builder, flags, error));
    WFC_TRY(add_networks(builder, flags, error));
    for (size_t i = 0; i < flags->weights.count; i++, request->weight_count++) {
        WFC_TRY(read_weights(builder, flags->weights.items[i], &weights[i], error));
    }
    return pool->failed ? wfc_out_of_memory(error) : WFC_OK;
}
