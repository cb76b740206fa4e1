/* The rows of a list that is not from NMT, such as resident memory. */
#include "view/build.h"

/* The total, then its parts by size, then the info rows. */
static int compare_rows(const void *left, const void *right) {
    const Row *a = left;
    const Row *b = right;
    const bool ranked =
        a->kind == b->kind || (kind_table[a->kind].adds_up && kind_table[b->kind].adds_up);
    return ranked ? row_compare(a, b) : COMPARE(a->kind, b->kind);
}

/* Thread stacks and the pages of a library always change a little, so ignore small changes. */
static bool has_moved(const Row *row) {
    const Figures moved = change_shown(row->change);
    return row->leads || amount_magnitude(moved.committed) >= MIB / 4 ||
           (kind_is_count(row->kind) && amount_magnitude(moved.count) > 0);
}

static bool shows(const View *view, const Row *row) {
    const KindInfo *kind = &kind_table[row->kind];
    const Change *change = row->change;
    if (!passes_min(view, row->node) ||
        (kind->omits_zero && !figures_any(change->before) && !figures_any(change->after))) {
        return false;
    }
    return !hides_unchanged(view->options) || kind->shown == SHOWN_ALWAYS ||
           (kind->shown == SHOWN_IF_MOVED && change->status != STATUS_UNKNOWN && has_moved(row));
}

static void drop_small_rows(Arena *arena, Table *table) {
    size_t kept = 0;
    size_t named[LIST_COUNT] = {0};
    for (size_t i = 0; i < table->rows.count; i++) {
        const Row row = table->rows.items[i];
        const List list = kind_table[row.kind].list;
        if (row.site[0] == '\0' || row.is_pinned || ++named[list] <= list_table[list].named_rows) {
            table->rows.items[kept++] = row;
        }
    }
    const size_t dropped = table->rows.count - kept;
    table->rows.count = kept;
    if (dropped > 0) {
        table->footer = arena_format(arena, "%zu more %s%s; --all lists them", dropped,
                                     list_table[table->list].noun, dropped == 1 ? "" : "s");
    }
}

/* Several lists can share one table. */
Table list_rows_table(const View *view, List list) {
    Table table = {.list = list};
    for (List member = 0; member < LIST_COUNT; member++) {
        const Node *node = list_table[member].table == list ? view->tree->lists[member] : NULL;
        for (; node != NULL; node = node->next) {
            const Row row = row_make(view, node);
            if (is_chosen(view, node) && (row.is_pinned || shows(view, &row))) {
                ARRAY_PUSH(view->arena, table.rows, row);
            }
        }
    }
    array_sort(table.rows.items, table.rows.count, sizeof(Row), compare_rows);
    if (has_footers(view->options)) {
        drop_small_rows(view->arena, &table);
    }
    return table;
}
