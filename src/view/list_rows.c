/* The rows of a list that is not from NMT, such as resident memory. */
#include "view/tables.h"

/* The total, then its addends by size, then the information. */
static int compare_rows(const void *left, const void *right) {
    const Row *a = left;
    const Row *b = right;
    const bool ranked =
        a->kind == b->kind || (kind_table[a->kind].adds_up && kind_table[b->kind].adds_up);
    return ranked ? row_compare(a, b) : row_compare_kinds(a, b);
}

/* The stacks of a group of threads, and the pages of a library, never stand quite still. */
static bool has_moved(const Row *row) {
    const Figures moved = change_shown(row->change);
    return row->leads || amount_magnitude(moved.committed) >= MIB / 4 ||
           (kind_is_count(row->kind) && amount_magnitude(moved.count) > 0);
}

static bool shows(const RowMaker *maker, const Row *row) {
    const KindInfo *kind = &kind_table[row->kind];
    if (kind->is_total || row->is_named) {
        return true;
    }
    if (!row_passes_min(maker, row->node) ||
        (kind->omits_zero && !figures_any(row->change->before) &&
         !figures_any(row->change->after))) {
        return false;
    }
    return !hides_unchanged(maker->options) || kind->shown == SHOWN_ALWAYS ||
           (kind->shown == SHOWN_IF_MOVED && row->change->status != STATUS_UNKNOWN &&
            has_moved(row));
}

static const char *drop_small_rows(const RowMaker *maker, List list, Rows *rows) {
    size_t kept = 0;
    size_t named[LIST_COUNT] = {0};
    for (size_t i = 0; i < rows->count; i++) {
        const List own = kind_table[rows->items[i].kind].list;
        if (rows->items[i].site[0] == '\0' || rows->items[i].is_named ||
            ++named[own] <= list_table[own].named_rows) {
            rows->items[kept++] = rows->items[i];
        }
    }
    const size_t dropped = rows->count - kept;
    rows->count = kept;
    return dropped > 0 ? arena_format(maker->tree->arena, "%zu more %s%s; --all lists them",
                                      dropped, list_table[list].noun, dropped == 1 ? "" : "s")
                       : NULL;
}

/* The node after this one in a table, which may join several lists. With NULL, the first. */
static const Node *next_node(const Tree *tree, List table, const Node *node) {
    if (node != NULL && node->next != NULL) {
        return node->next;
    }
    for (List list = node != NULL ? node->list + 1 : 0; list < LIST_COUNT; list++) {
        if (list_table[list].table == table && tree->lists[list] != NULL) {
            return tree->lists[list];
        }
    }
    return NULL;
}

bool list_rows_build(const RowMaker *maker, const bool *chosen, List list, Rows *rows,
                     const char **more) {
    const Tree *tree = maker->tree;
    size_t room = 0;
    for (const Node *node = NULL; (node = next_node(tree, list, node)) != NULL;) {
        room++;
    }
    *rows = (Rows){arena_reserve(tree->arena, room, sizeof(Row)), 0};
    if (rows->items == NULL) {
        return false;
    }
    for (const Node *node = NULL; (node = next_node(tree, list, node)) != NULL;) {
        if (is_chosen(chosen, node)) {
            rows->items[rows->count] = row_make(maker, node);
            rows->count += shows(maker, &rows->items[rows->count]);
        }
    }
    array_sort(rows->items, rows->count, sizeof(Row), compare_rows);
    *more = has_footers(maker->options) ? drop_small_rows(maker, list, rows) : NULL;
    return !tree->arena->failed;
}
