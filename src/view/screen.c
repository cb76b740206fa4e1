/* Chooses the rows of default text, and shortens its remarks, so that it fits one screen. */
#include "view/build.h"

enum {
    MOST_LINES = 48,
    FIXED_LINES = 4, /* two for the table's heading, its footer, and the first line again */
    MOST_SITES = 10,
    WANTED_ROWS = 4, /* beside the pinned rows; the remarks get shorter for these */
    NOTABLE_COUNT = 10
};

static Amount movement(const Row *row) {
    return amount_magnitude(row->change->status == STATUS_UNKNOWN
                                ? row->change->after.committed
                                : change_shown(row->change).committed);
}

static int compare_movements(const void *left, const void *right) {
    const Row *a = *(const Row *const *)left;
    const Row *b = *(const Row *const *)right;
    const int order = COMPARE(movement(b), movement(a));
    return order != 0 ? order : row_compare(a, b);
}

/* Finds the rows that are not pinned and moved by 1% of the largest change. Returns how many. */
static size_t find_candidates(const View *view, Row **candidates) {
    Amount largest = 0;
    for (size_t i = 0; i < view->rows.count; i++) {
        largest = amount_max(largest, movement(view->rows.items[i]));
    }
    size_t count = 0;
    size_t sites = 0;
    for (size_t i = 0; i < view->rows.count; i++) {
        Row *row = view->rows.items[i];
        const bool is_large = movement(row) >= largest / 100 ||
                              (kind_is_count(row->kind) &&
                               amount_magnitude(change_shown(row->change).count) >= NOTABLE_COUNT);
        if (!row->is_pinned && is_large && (row->level != LEVEL_SITE || ++sites <= MOST_SITES)) {
            candidates[count++] = row;
        }
    }
    array_sort(candidates, count, sizeof(Row *), compare_movements);
    return count;
}

/* How many more rows fit beside the remarks and the pinned rows. It can be negative. */
static Amount free_lines(const View *view) {
    size_t used = view->remarks.count + FIXED_LINES;
    for (size_t i = 0; i < view->rows.count; i++) {
        used += view->rows.items[i]->is_pinned;
    }
    for (size_t i = 1; view->brevity == REMARKS_FULL && i < view->table_count; i++) {
        used += view->tables[i].rows.count > 0;
    }
    return MOST_LINES - (Amount)used;
}

static void keep_pinned_rows(View *view) {
    bool has_more = false;
    for (Table *table = view->tables; table < view->tables + view->table_count; table++) {
        size_t kept = 0;
        for (size_t i = 0; i < table->rows.count; i++) {
            if (table->rows.items[i].is_pinned) {
                table->rows.items[kept++] = table->rows.items[i];
            }
        }
        has_more |= kept < table->rows.count || table->footer != NULL;
        table->rows.count = kept;
        table->footer = NULL;
    }
    view->tables[view->table_count - 1].footer =
        has_more ? "Smaller rows are left out; -a -n all shows every row." : NULL;
}

void screen_fit(View *view) {
    Row **candidates = arena_reserve(view->arena, view->rows.count, sizeof(Row *));
    const size_t count = find_candidates(view, candidates);
    const size_t wanted = count < WANTED_ROWS ? count : WANTED_ROWS;
    while (view->brevity < REMARKS_LARGE_PARTS_ONLY && free_lines(view) < (Amount)wanted) {
        view->brevity++;
        view->remarks = remarks_write(view);
    }
    const Amount room = free_lines(view);
    for (size_t i = 0; i < count && (Amount)i < room; i++) {
        candidates[i]->is_pinned = true;
    }
    keep_pinned_rows(view);
}
