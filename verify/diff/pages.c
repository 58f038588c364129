/* A diff's findings for people: the causes first, then their effects. */
#include "diff/diff.h"

#include <math.h>

enum {
    MOST_ROWS = 16, /* of a table; --json has them all */
};

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static const char *item_at(const json_t *object, const char *key, size_t index) {
    return json_string_value(json_array_get(json_object_get(object, key), index));
}

static double number_at(const json_t *object, const char *key) {
    const json_t *number = json_object_get(object, key);
    return number ? json_number_value(number) : NAN;
}

static const char *show_number(wfc_pool *pool, double number) {
    return isnan(number) ? "-" : wfc_textf(pool, "%.4g", number);
}

/* `total` counts the rows that there would be with no limit. */
static void write_section(const wfc_page *page, const char *heading, wfc_text_table table,
                          size_t total) {
    const size_t columns = strlen(table.alignment);
    size_t rows = table.cells.count / columns - 1;
    rows = rows < MOST_ROWS ? rows : MOST_ROWS;
    table.cells.count = (rows + 1) * columns;
    if (rows > 0) {
        wfc_page_heading(page, heading);
        wfc_page_table(page, &table);
    }
    if (total > rows) {
        wfc_page_paragraph(page, wfc_textf(page->pool, "And %zu more.", total - rows));
    }
}

static const char *show_field(wfc_pool *pool, const json_t *tile, const char *key) {
    const double old = number_at(json_object_get(tile, "old"), key);
    const double now = number_at(json_object_get(tile, "new"), key);
    return isnan(old) || isnan(now) || old == now
               ? show_number(pool, isnan(old) ? now : old)
               : wfc_textf(pool, "%s to %s", show_number(pool, old), show_number(pool, now));
}

static void write_tiles(const wfc_page *page, const json_t *tiles) {
    wfc_text_table table = {.alignment = "llrrl"};
    WFC_ADD_ROW(page, table, "tile", "change", "weight", "variants", "accepted");
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const json_t *tile = json_array_get(tiles, i);
        WFC_ADD_ROW(page, table, text_at(tile, "name"), text_at(tile, "change"),
                    show_field(page->pool, tile, "weight"),
                    show_field(page->pool, tile, "variants"),
                    json_is_true(json_object_get(tile, "accepted")) ? "yes" : "-");
    }
    write_section(page, "Tiles", table, json_array_size(tiles));
}

static void write_pairs(const wfc_page *page, const json_t *pairs) {
    wfc_text_table table = {.alignment = "llrl"};
    WFC_ADD_ROW(page, table, "tiles", "change", "pairs", "for example");
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        const json_t *pair = json_array_get(pairs, i);
        WFC_ADD_ROW(page, table,
                    wfc_textf(page->pool, "%s with %s", item_at(pair, "tiles", 0),
                              item_at(pair, "tiles", 1)),
                    text_at(pair, "change"),
                    wfc_show_fixed(page->pool, number_at(pair, "count"), 0),
                    wfc_textf(page->pool, "\"%s\" at %s of \"%s\"", item_at(pair, "example", 2),
                              item_at(pair, "example", 1), item_at(pair, "example", 0)));
    }
    write_section(page, "Pairs of the tiles that both have", table, json_array_size(pairs));
}

static void write_holes(const wfc_page *page, const json_t *findings) {
    const json_t *holes = json_object_get(findings, "holes");
    wfc_text_table table = {.alignment = "ll"};
    WFC_ADD_ROW(page, table, "filled before by", "hole");
    for (size_t i = 0; i < json_array_size(holes); i++) {
        const char *filler = text_at(json_array_get(holes, i), "filled_by");
        WFC_ADD_ROW(page, table, filler ? filler : "(a neighbour is new)",
                    text_at(json_array_get(holes, i), "message"));
    }
    write_section(page, "New holes, those with the commonest neighbours first", table,
                  (size_t)number_at(findings, "hole_count"));
}

static void write_remarks(const wfc_page *page, const json_t *remarks) {
    wfc_text_table table = {.alignment = "ll"};
    WFC_ADD_ROW(page, table, "severity", "remark");
    for (size_t i = 0; i < json_array_size(remarks); i++) {
        WFC_ADD_ROW(page, table, text_at(json_array_get(remarks, i), "severity"),
                    text_at(json_array_get(remarks, i), "message"));
    }
    write_section(page, "Errors, and new warnings", table, json_array_size(remarks));
}

static void add_change(const wfc_page *page, wfc_text_table *table, const json_t *change,
                       const char *(*show)(wfc_pool *pool, double number)) {
    const double old = number_at(change, "old");
    const double now = number_at(change, "new");
    const char *way = now > old ? "up" : "down";
    WFC_ADD_ROW(page, *table, text_at(change, "name"), show(page->pool, old), show(page->pool, now),
                json_is_true(json_object_get(change, "moved")) ? way : "-");
}

static void write_figures(const wfc_page *page, const json_t *findings) {
    const json_t *solving = json_object_get(findings, "solving");
    const json_t *look = json_object_get(findings, "look");
    wfc_text_table table = {.alignment = "lrrl"};
    WFC_ADD_ROW(page, table, "figure", "before", "after", "moved");
    add_change(page, &table, json_array_get(solving, 0), wfc_show_percent);
    add_change(page, &table, json_array_get(solving, 1), show_number);
    for (size_t i = 0; i < json_array_size(look); i++) {
        add_change(page, &table, json_array_get(look, i), show_number);
    }
    const json_t *size = json_object_get(findings, "size");
    double cells = 1;
    for (size_t axis = 0; axis < WFC_AXES; axis++) {
        cells *= json_number_value(json_array_get(size, axis));
    }
    write_section(page,
                  wfc_textf(page->pool, "The mean of %.0f maps of %.0f cells",
                            json_number_value(json_array_get(json_object_get(findings, "runs"), 1)),
                            cells),
                  table, 0);
}

static double gap_of(const json_t *share) {
    return json_is_true(json_object_get(share, "moved"))
               ? fabs(number_at(share, "new") - number_at(share, "old"))
               : 0;
}

/* Only those that moved, the furthest first. */
static void write_shares(const wfc_page *page, json_t *shares) {
    wfc_text_table table = {.alignment = "lrrl"};
    WFC_ADD_ROW(page, table, "tile", "before", "after", "moved");
    size_t moved = 0;
    for (;; moved++) {
        size_t furthest = 0;
        for (size_t i = 1; i < json_array_size(shares); i++) {
            furthest = gap_of(json_array_get(shares, i)) > gap_of(json_array_get(shares, furthest))
                           ? i
                           : furthest;
        }
        if (gap_of(json_array_get(shares, furthest)) == 0) {
            break;
        }
        add_change(page, &table, json_array_get(shares, furthest), wfc_show_percent);
        json_array_remove(shares, furthest);
    }
    write_section(page, "Shares of the cells", table, moved);
}

static void write_verdict(const wfc_page *page, const json_t *findings) {
    wfc_words reasons = {0};
    for (size_t i = 0; item_at(findings, "failures", i) != NULL; i++) {
        wfc_words_add(page->pool, &reasons, item_at(findings, "failures", i));
    }
    if (reasons.count > 0) {
        wfc_page_paragraph(
            page,
            wfc_textf(
                page->pool,
                "FAILED: %s. To accept a tile's new weight, give --accept NAME=WEIGHT, with 0 for "
                "a lost tile. --accept look accepts any move in the shares or the look.",
                wfc_join(page->pool, reasons, "; ")));
    } else {
        wfc_page_paragraph(page, json_is_true(json_object_get(findings, "accepted"))
                                     ? "Passed: the edit is accepted."
                                     : "Passed.");
    }
}

void wfc_page_diff(const wfc_page *page, const json_t *findings) {
    wfc_page_begin(page, wfc_textf(page->pool, "%s, against %s", text_at(findings, "new"),
                                   text_at(findings, "old")));
    write_tiles(page, json_object_get(findings, "tiles"));
    const json_t *patterns = json_object_get(findings, "patterns");
    if (patterns != NULL) {
        wfc_page_paragraph(page,
                           wfc_textf(page->pool, "Patterns: %.0f lost, %.0f gained.",
                                     number_at(patterns, "lost"), number_at(patterns, "gained")));
    }
    write_pairs(page, json_object_get(findings, "pairs"));
    write_holes(page, findings);
    write_remarks(page, json_object_get(findings, "remarks"));
    write_figures(page, findings);
    json_t *shares = json_copy(json_object_get(findings, "shares"));
    write_shares(page, shares);
    json_decref(shares);
    if (item_at(findings, "pictures", 1) != NULL) {
        wfc_page_before_and_after(page, wfc_path_name(item_at(findings, "pictures", 0)),
                                  wfc_path_name(item_at(findings, "pictures", 1)));
    }
    write_verdict(page, findings);
}
