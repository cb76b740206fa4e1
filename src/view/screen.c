#include "view/screen.h"

#include "view/remarks.h"

enum {
    MOST_LINES = 48,
    FIXED_LINES = 4, /* two for the table's heading, its footer, and the first line again */
    MOST_SITES = 10,
    WANTED_ROWS = 4, /* beside those that always stay; the remarks get shorter for these */
    NOTABLE_COUNT = 10
};

static Amount movement(const Row *row) {
    return amount_magnitude(row->change->status == STATUS_UNKNOWN
                                ? row->change->after.committed
                                : change_shown(row->change).committed);
}

static bool always_stays(const Row *row) {
    return row->level == LEVEL_CATEGORY || kind_table[row->kind].is_total || row->is_named;
}

static int compare_importance(const void *left, const void *right) {
    const Row *a = *(const Row *const *)left;
    const Row *b = *(const Row *const *)right;
    const int order = COMPARE(movement(b), movement(a));
    return order != 0 ? order : row_compare(a, b);
}

typedef struct {
    const Row **items;
    size_t count;
    size_t fixed_count; /* of the rows that always stay, which are not among the items */
} Candidates;

/* The rows that moved by 1% of the largest change, the largest first. */
static Candidates find_candidates(Arena *arena, const View *view) {
    Candidates found = {arena_reserve(arena, view->row_count, sizeof(Row *)), 0, 0};
    Amount largest = 0;
    const Row *row = NULL;
    for (size_t i = 0; (row = view_row(view, i)) != NULL; i++) {
        largest = amount_max(largest, movement(row));
    }
    size_t sites = 0;
    for (size_t i = 0; found.items != NULL && (row = view_row(view, i)) != NULL; i++) {
        const bool is_large = movement(row) >= largest / 100 ||
                              (kind_is_count(row->kind) &&
                               amount_magnitude(change_shown(row->change).count) >= NOTABLE_COUNT);
        if (always_stays(row)) {
            found.fixed_count++;
            sites += row->level == LEVEL_SITE;
        } else if (is_large && (row->level != LEVEL_SITE || sites++ < MOST_SITES)) {
            found.items[found.count++] = row;
        }
    }
    array_sort(found.items, found.count, sizeof(Row *), compare_importance);
    return found;
}

static bool is_among(const Row *row, const Candidates *candidates) {
    for (size_t i = 0; i < candidates->count; i++) {
        if (candidates->items[i] == row) {
            return true;
        }
    }
    return false;
}

static void keep_only(View *view, const Candidates *candidates) {
    bool has_more = false;
    view->row_count = 0;
    for (Table *table = view->tables; table < view->tables + view->table_count; table++) {
        size_t kept = 0;
        for (size_t i = 0; i < table->rows.count; i++) {
            if (always_stays(&table->rows.items[i]) ||
                is_among(&table->rows.items[i], candidates)) {
                table->rows.items[kept++] = table->rows.items[i];
            }
        }
        has_more |= kept < table->rows.count || table->more != NULL;
        table->rows.count = kept;
        table->more = NULL;
        view->row_count += kept;
    }
    view->tables[view->table_count - 1].more =
        has_more ? "Smaller rows are left out; -a -n all shows every row." : NULL;
}

static size_t count_blank_lines(const View *view) {
    size_t count = 0;
    for (size_t i = 1; view->has_blank_lines && i < view->table_count; i++) {
        count += view->tables[i].rows.count > 0;
    }
    return count;
}

static void write_remarks(View *view, RemarksLevel level) {
    view->remarks = remarks_write(view->series->tree->arena, &view->words, &view->limits, level);
    view->has_blank_lines = level == REMARKS_FULL;
}

static size_t lines_used(const View *view, const Candidates *candidates) {
    return view->remarks.count + FIXED_LINES + candidates->fixed_count + count_blank_lines(view);
}

bool screen_fit(View *view) {
    Arena *arena = view->series->tree->arena;
    if (!view->options->quiet) {
        write_remarks(view, REMARKS_FULL);
    }
    if (!is_plain_text(view->options)) {
        return !arena->failed;
    }
    Candidates candidates = find_candidates(arena, view);
    const size_t wanted = candidates.count < WANTED_ROWS ? candidates.count : WANTED_ROWS;
    for (RemarksLevel level = REMARKS_NO_BLANK_LINES;
         level <= REMARKS_LARGE_PARTS_ONLY && lines_used(view, &candidates) + wanted > MOST_LINES;
         level++) {
        write_remarks(view, level);
    }
    const size_t used = lines_used(view, &candidates);
    const size_t room = used < MOST_LINES ? MOST_LINES - used : 0;
    candidates.count = candidates.count < room ? candidates.count : room;
    keep_only(view, &candidates);
    return !arena->failed;
}
